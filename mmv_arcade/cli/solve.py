"""`mmv-arcade solve`"""

import click

from mmv_arcade.api import save_of
from mmv_arcade.challenge.pars import par_run
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.verification import unranked_attempt
from mmv_arcade.cli.game_files import check_outputs, open_game, prepare_solver, record_option, write
from mmv_arcade.cli.options import with_option
from mmv_arcade.cli.output import files_of, refuse_overwriting
from mmv_arcade.cli.reports import json_option, print_report
from mmv_arcade.cli.tables import progress_bar
from mmv_arcade.content.shipped import find_level
from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.session import Session
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic
from mmv_arcade.saves.recordings import pack_replay
from mmv_arcade.sim.early_stop import early_stop
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.scenario.goal import Outcome


@click.command()
@click.argument("name", metavar="LEVEL")
@click.option(
    "--days",
    type=click.IntRange(0, limits.RUN_DAYS),
    metavar="N",
    help="Play the live grid for this many days, goal or no goal.",
)
@record_option
@with_option
@json_option
def solve(name: str, days: int | None, record: str | None, packs: tuple[str, ...], as_json: bool) -> None:
    """Let the bot play LEVEL, or a save, and print the report of its best run."""
    check_outputs([record], [name])
    if record:
        refuse_overwriting(record, files_of(find_level(name)))
    game = save_of(open_game(name, packs)).session
    if isinstance(game.setup, Level) and game.setup.rules.live_grid:
        _run_grid_bot(name, game, days, record, as_json)
    elif days is not None:
        raise click.UsageError("--days is for a level on the live grid.")
    else:
        run_bot(name, game, record, as_json)


def _run_grid_bot(name: str, game: Session, days: int | None, record: str | None, as_json: bool) -> None:
    from mmv_arcade.bots import grid  # a classic level does not need it

    assert isinstance(game.setup, Level)
    if days is None and not game.setup.can_be_won:
        raise BadFile(Diagnostic(name, "it has no goal to win; give --days to have the bot play it"))
    prepare_solver(game.setup)
    try:
        with progress_bar("Playing") as progress:
            if days is None:
                game = grid.solve(game, progress)
            else:
                grid.play(game, game.tick + days * TICKS_PER_DAY, progress=progress)
    except AmountOverflow as overflow:
        raise BadFile(Diagnostic(name, str(overflow))) from None
    if record:
        write(record, pack_replay(game))
    print_report(game, as_json)
    if days is None and game.world.resource(Outcome).won_at is None:
        raise BadFile(Diagnostic(name, "the bot found no win"))


def run_bot(
    name: str, game: Session, record: str | None, as_json: bool, challenge: Challenge | None = None
) -> None:
    if not isinstance(game.setup, Level):
        raise BadFile(Diagnostic(name, "this is a board game; the bots play one with board run"))
    prepare_solver(game.setup)
    try:
        with progress_bar("Trying plans") as progress:
            played = par_run(game, progress)
    except AmountOverflow as overflow:
        raise BadFile(Diagnostic(name, str(overflow))) from None
    if record:
        attempt = unranked_attempt(challenge, played) if challenge else None
        write(record, pack_replay(played, attempt))
    print_report(played, as_json)
    if played.world.resource(Outcome).won_at is None:
        raise BadFile(Diagnostic(name, str(early_stop(played) or _why_no_win(game.setup))))


def _why_no_win(level: Level) -> str:
    if level.rules.script.zones:
        return "this is a town. The bot does not play towns: it builds only plants and cities"
    if not level.can_be_won:
        return "it has no goal to win"
    if level.rules.script:
        return "the bot found no win, but it builds only plants and cities, and knows nothing of scripts"
    return "the bot found no win"
