"""`mmv-arcade challenge`"""

import click

from mmv_arcade.challenge.livesplit import splits_file
from mmv_arcade.challenge.seeds import (
    GENERATORS,
    Challenge,
    NewerGenerator,
    challenge_for,
    daily,
    is_mistyped_code,
    weekly,
)
from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.cli.game_files import check_outputs, record_option
from mmv_arcade.cli.output import check_out, out_option, print_or_write
from mmv_arcade.cli.rank import rank
from mmv_arcade.cli.reports import json_option
from mmv_arcade.cli.solve import run_bot
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic
from mmv_arcade.saves.archive import Archive
from mmv_arcade.sim.power_mode import start
from mmv_arcade.ui.app.launch import launch

# A seed may begin with a dash.
ANY_TEXT = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
seed_argument = click.argument("seed", required=False)
daily_option = click.option("--daily", "today", is_flag=True, help="Take today's date, in UTC, as the seed.")
weekly_option = click.option("--weekly", "this_week", is_flag=True, help="Take this ISO week as the seed.")
generator_option = click.option(
    "--generator",
    type=click.IntRange(1, max(GENERATORS)),
    help="1 for a classic level, the default, or 2 for the live grid. A code names its own.",
)


@click.group()
def challenge() -> None:
    """Timed runs. A SEED is any text, or a code that someone has shared."""


challenge.add_command(rank)


@challenge.command(context_settings=ANY_TEXT)
@seed_argument
@daily_option
@weekly_option
@generator_option
def play(seed: str | None, today: bool, this_week: bool, generator: int | None) -> None:
    """Start a timed run."""
    chosen = _challenge_from(seed, today, this_week, generator)
    launch(lambda window: window.race(chosen))


@challenge.command(context_settings=ANY_TEXT)
@seed_argument
@daily_option
@weekly_option
@generator_option
@out_option
def export(seed: str | None, today: bool, this_week: bool, generator: int | None, out: str | None) -> None:
    """Print the seed's level as TOML."""
    check_out(out)
    print_or_write(out, _challenge_from(seed, today, this_week, generator).text)


@challenge.command(context_settings=ANY_TEXT)
@seed_argument
@daily_option
@weekly_option
@generator_option
@record_option
@json_option
def solve(
    seed: str | None, today: bool, this_week: bool, generator: int | None, record: str | None, as_json: bool
) -> None:
    """Let the bot play the seed's level. Its time is par."""
    check_outputs([record])
    chosen = _challenge_from(seed, today, this_week, generator)
    run_bot(chosen.code, start(chosen.level), record, as_json, chosen)


@challenge.command()
@click.argument("names", metavar="REPLAY...", nargs=-1, required=True)
@out_option
def splits(names: tuple[str, ...], out: str | None) -> None:
    """Verify runs of one challenge, and print them as a LiveSplit .lss file."""
    check_out(out, names)
    first: Challenge | None = None
    attempts = []
    for name in names:
        _, played, attempt = verify_replay(Archive(name))
        if not (played and attempt):
            raise BadFile(Diagnostic(name, "this is not a run of a challenge, so it has no splits"))
        if played != (first := first or played):
            raise BadFile(
                Diagnostic(name, f"this is a run of {played.code}, but {names[0]} is of {first.code}")
            )
        attempts.append(attempt)
    assert first
    print_or_write(out, f"{splits_file(first, attempts)}\n")


def _challenge_from(seed: str | None, today: bool, this_week: bool, generator: int | None) -> Challenge:
    if (seed is not None) + today + this_week != 1:
        raise click.UsageError("Give either a SEED or --daily or --weekly.")
    if seed is None:
        return (daily if today else weekly)(version=generator or 1)
    try:
        if is_mistyped_code(seed):
            click.echo(
                "That looks like a code, but fails its check, so it is taken as a plain seed.", err=True
            )
        chosen = challenge_for(seed, generator or 1)
    except NewerGenerator as newer:
        raise BadFile(Diagnostic(seed, str(newer))) from None
    if generator not in (None, chosen.version):
        raise click.UsageError(f"That code is of generator {chosen.version}, but --generator is {generator}.")
    return chosen
