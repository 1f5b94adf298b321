"""`mmv-arcade solve`"""

import click

from mmv_arcade.api import save_of
from mmv_arcade.bots import power as bot
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.verification import unranked_attempt
from mmv_arcade.cli.game_files import check_outputs, open_game, record_option, write
from mmv_arcade.cli.output import files_of, refuse_overwriting
from mmv_arcade.cli.reports import json_option, print_report
from mmv_arcade.cli.tables import progress_bar
from mmv_arcade.content.shipped import find_level
from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.session import Session
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic
from mmv_arcade.saves.recordings import pack_replay
from mmv_arcade.sim.early_stop import early_stop
from mmv_arcade.sim.level import Level


@click.command()
@click.argument("name", metavar="LEVEL")
@record_option
@json_option
def solve(name: str, record: str | None, as_json: bool) -> None:
    """Let the bot play LEVEL, or a save, and print the report of its best run."""
    check_outputs([record], [name])
    if record:
        refuse_overwriting(record, files_of(find_level(name)))
    run_bot(name, save_of(open_game(name)).session, record, as_json)


def run_bot(
    name: str, game: Session, record: str | None, as_json: bool, challenge: Challenge | None = None
) -> None:
    if not isinstance(game.setup, Level):
        raise BadFile(Diagnostic(name, "this is a board game; the bots play one with board run"))
    if game.setup.rules.live_grid:
        raise BadFile(Diagnostic(name, "the bot does not play the live grid"))
    try:
        with progress_bar("Trying plans") as progress:
            solution = bot.solve(game, progress)
    except AmountOverflow as overflow:
        raise BadFile(Diagnostic(name, str(overflow))) from None
    if record:
        attempt = unranked_attempt(challenge, solution.session) if challenge else None
        write(record, pack_replay(solution.session, attempt))
    print_report(solution.session, as_json)
    if solution.won_at is None:
        raise BadFile(Diagnostic(name, str(early_stop(solution.session) or _why_no_win(game.setup))))


def _why_no_win(level: Level) -> str:
    if level.rules.script.zones:
        return "this is a town. The bot does not play towns: it builds only plants and cities"
    if not level.goal:
        return "it has no goal to win"
    if level.rules.script:
        return "the bot found no win, but it builds only plants and cities, and knows nothing of scripts"
    return "the bot found no win"
