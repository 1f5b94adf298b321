"""`mmv-arcade challenge rank`"""

import json
import os
from pathlib import Path
from typing import Any

import click

from mmv_arcade.challenge import leaderboard
from mmv_arcade.challenge.bot_match import bot_orders
from mmv_arcade.challenge.leaderboard import HEADINGS, UNPROVEN, Leaderboard, Ranking
from mmv_arcade.challenge.leaderboard_page import leaderboard_page
from mmv_arcade.challenge.names import plain_text
from mmv_arcade.challenge.splits import game_milliseconds
from mmv_arcade.cli.output import check_out, write_file
from mmv_arcade.cli.reports import json_option
from mmv_arcade.cli.run_reports import attempt_data, match_data, no_bot_option
from mmv_arcade.cli.tables import print_table, progress_bar


@click.command()
@click.argument("folder")
@click.option("--html", metavar="FILE", help="Also write the leaderboards as one web page.")
@no_bot_option
@json_option
def rank(folder: str, html: str | None, no_bot: bool, as_json: bool) -> None:
    """Verify the replays in FOLDER, and print a leaderboard for each code."""
    check_out(html)
    files = leaderboard.files_in(Path(folder))
    if html:  # the page of an earlier call may be in the folder
        files = [path for path in files if os.path.realpath(path) != os.path.realpath(html)]
    with progress_bar("Verifying") as progress:
        ranking = leaderboard.rank(Path(folder), files, (lambda _: None) if no_bot else bot_orders, progress)
    if html:
        write_file(html, leaderboard_page(ranking).encode())
    if as_json:
        boards = [_board_data(board) for board in ranking.leaderboards]
        refused = [one._asdict() for one in ranking.refused]
        click.echo(json.dumps({"leaderboards": boards, "refused": refused, "unproven": UNPROVEN}))
    else:
        _print_ranking(ranking)


def _board_data(board: Leaderboard) -> dict[str, Any]:
    challenge = board.challenge
    runs = [
        {
            "place": entry.place,
            "file": entry.file,
            "ranked": entry.attempt.ranked,
            "ticks": entry.ticks,
            "game_time": game_milliseconds(entry.ticks, challenge.level),
            "splits": entry.attempt.splits,
            **attempt_data(entry.attempt),
            "bot_match": match_data(entry.bot_match),
        }
        for entry in board.entries
    ]
    return {"code": challenge.code, "fingerprint": challenge.fingerprint, "runs": runs}


def _print_ranking(ranking: Ranking) -> None:
    for board in ranking.leaderboards:
        click.echo(plain_text(board.title))
        print_table(HEADINGS, board.rows())
    if not ranking.leaderboards:
        click.echo("There is no finished run in this folder.")
    print_table(("Refused", "Why"), [[*map(plain_text, one)] for one in ranking.refused])
    if ranking.leaderboards:
        click.echo(f"Not proven: {UNPROVEN}.")
