"""`mmv-arcade run`"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from mmv_arcade import Game
from mmv_arcade.api import challenge_named, save_of
from mmv_arcade.challenge.assisted import AssistedRun, saved_run
from mmv_arcade.challenge.splits import Splits
from mmv_arcade.cli.game_files import check_outputs, open_game, prepare_solver, record_option, write
from mmv_arcade.cli.options import with_option
from mmv_arcade.cli.output import check_out, files_of, write_file
from mmv_arcade.cli.reports import json_option, print_report
from mmv_arcade.cli.run_reports import attempt_data, challenge_data, print_run
from mmv_arcade.cli.tables import print_table
from mmv_arcade.content.shipped import find_level
from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, printable
from mmv_arcade.formats.json_lines import write_lines
from mmv_arcade.formats.orders import load_orders, order_data
from mmv_arcade.saves.archive import is_archive
from mmv_arcade.saves.recordings import pack_replay, pack_save
from mmv_arcade.sim.board.dice import OutOfDice
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.weather.calendar import TICKS_PER_HOUR


@click.command()
@click.argument("name", metavar="LEVEL|SAVE|CODE")
@click.option("--orders", metavar="FILE", help="Orders to obey, as JSON Lines.")
@click.option("--ticks", type=click.IntRange(min=0), metavar="N", help="Run this many ticks.")
@click.option("--days", type=click.IntRange(min=0), metavar="N", help="Run this many days, of 240 ticks.")
@click.option("--save", metavar="FILE", help="Save the game as it ends.")
@record_option
@click.option("--hours", metavar="FILE", help="Write the live grid's record of each hour, one a line.")
@click.option("--runner", metavar="NAME", help="The name on a run of a challenge's code.")
@with_option
@json_option
def run(
    name: str,
    orders: str | None,
    ticks: int | None,
    days: int | None,
    save: str | None,
    record: str | None,
    hours: str | None,
    runner: str | None,
    packs: tuple[str, ...],
    as_json: bool,
) -> None:
    """Run a level or a challenge's code, or go on with a save, without a window. Print the report."""
    if (ticks is None) == (days is None):
        raise click.UsageError("Give either --ticks or --days.")
    length = (ticks or 0) + (days or 0) * TICKS_PER_DAY
    if length > limits.RUN_DAYS * TICKS_PER_DAY:
        raise click.UsageError(f"That is above the limit of {limits.RUN_DAYS:,} days for a run.")
    check_outputs([record, hours], [name, orders])
    path = None if challenge_named(name) else find_level(name)
    check_out(hours, files_of(path) if path else ())
    # Only --save may overwrite the save that the run continues from.
    check_outputs([save, record, hours], [orders] if path and is_archive(path) else [name, orders])

    game = open_game(name, packs)
    session, end, refused = save_of(game).session, game.tick + length, []
    stamped = [] if orders is None else load_orders(Path(orders), session.mode, session.setup)
    if hours and not (isinstance(session.setup, Level) and session.setup.rules.live_grid):
        raise click.UsageError("--hours is for a level on the live grid.")
    if packs and runner is not None:
        raise click.UsageError(
            "--runner is for a challenge's run, and a game with a pack switched on is none."
        )
    assisted = None if packs else _assisted_run(name, runner)
    prepare_solver(session.setup)
    log: list[bytes] = []
    step = partial(_step_and_log, game, log) if hours else game.step
    if assisted:
        step = partial(_step_and_split, game, step, assisted.splits)
    try:
        for tick, order, line in stamped:
            if game.tick <= tick < end:
                step(tick - game.tick)
                if reason := game.order(order_data(order)):
                    refused.append((line, reason, reason.message))
        step(end - game.tick)
    except (AmountOverflow, OutOfDice) as error:
        raise BadFile(Diagnostic(name, f"at tick {game.tick}, {error}")) from None
    if hours:
        write_file(hours, b"".join(log))
    attempt = assisted.attempt() if assisted else None
    if save:
        write(save, pack_save(save_of(game), attempt=attempt))
    if record:
        write(record, pack_replay(session, attempt))

    more: dict[str, object] = {"refused": [{"line": line, "reason": reason} for line, reason, _ in refused]}
    if assisted and attempt:
        more |= {"challenge": challenge_data(assisted.challenge, attempt), "attempt": attempt_data(attempt)}
    print_report(session, as_json, **more)
    if not as_json:
        if assisted and attempt:
            print_run(assisted.challenge, attempt)
        print_table(("Refused line", "Reason", "Why"), refused)


def _assisted_run(name: str, runner: str | None) -> AssistedRun | None:
    challenge = challenge_named(name)
    assisted = AssistedRun(challenge) if challenge else saved_run(find_level(name))
    if runner is not None:
        if not assisted:
            raise click.UsageError("--runner is for a challenge's code.")
        if len(runner) > limits.RUNNER_NAME:
            raise click.UsageError(f"That name is above the limit of {limits.RUNNER_NAME} characters.")
        if printable(runner) != runner:
            raise click.UsageError("That name has a control character, or is not Unicode.")
        assisted.runner = runner
    return assisted


def _step_and_split(game: Game, step: Callable[[int], None], splits: Splits, ticks: int) -> None:
    for _ in range(ticks):
        step(1)
        splits.note(save_of(game).session)


def _step_and_log(game: Game, log: list[bytes], ticks: int) -> None:
    from mmv_arcade.sim.grid.report import hour_record  # a classic run does not need it

    for _ in range(ticks):
        game.step()
        if game.tick % TICKS_PER_HOUR == 1:
            log.append(write_lines([hour_record(save_of(game).session.world) or {}]))
