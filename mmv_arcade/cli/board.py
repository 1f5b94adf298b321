"""`mmv-arcade board`"""

import json
from pathlib import Path
from typing import Any

import click

from mmv_arcade.bots.board import BOTS, play_out
from mmv_arcade.bots.board.statistics import Tally
from mmv_arcade.cli.board_network import host, join
from mmv_arcade.cli.board_options import board_argument, board_named, bot_seats, house_rules, seating_options
from mmv_arcade.cli.game_files import check_outputs, record_option, write
from mmv_arcade.cli.reports import json_option, print_report
from mmv_arcade.cli.tables import print_table, progress_bar
from mmv_arcade.content.boards import load_faces
from mmv_arcade.content.shipped import find_level
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic
from mmv_arcade.saves.archive import Archive, is_archive
from mmv_arcade.saves.recordings import pack_replay, read_save
from mmv_arcade.sim.board.dice import OutOfDice
from mmv_arcade.sim.board.mode import start_match
from mmv_arcade.sim.board.rules import Match
from mmv_arcade.sim.board.turns import Turn
from mmv_arcade.ui.app.launch import launch

seed_option = click.option(
    "--seed", type=click.IntRange(-limits.NUMBER, limits.NUMBER), default=0, metavar="N"
)


@click.group()
def board() -> None:
    """The board game. BOARD is a file or a shipped board's id."""


@board.command()
@board_argument
def play(name: str | None) -> None:
    """Open the board game, or resume its save."""
    if name and is_archive(path := find_level(name)):
        save = read_save(Archive(path))
        launch(lambda window: window.resume(save))
    else:
        chosen = board_named(name)
        launch(lambda window: window.set_up_board(chosen))


@board.command()
@board_argument
@seed_option
@seating_options
@click.option("--dice", metavar="FILE", help="Faces to use, in order, for every roll.")
@record_option
@json_option
def run(
    name: str | None,
    seed: int,
    bots: tuple[str, ...],
    dice: str | None,
    record: str | None,
    as_json: bool,
    **house: Any,
) -> None:
    """Let bots (always, never or smart) play one game without a window."""
    check_outputs([record], [name, dice])
    faces = None if dice is None else load_faces(Path(dice))
    rules = house_rules(**house)
    session = start_match(Match(board_named(name), bot_seats(bots, rules), rules, seed, faces))
    try:
        play_out(session)
    except OutOfDice as error:
        turn = session.world.resource(Turn)
        raise BadFile(
            Diagnostic(str(dice), f"{error} in round {turn.round}, on seat {turn.seat}'s turn")
        ) from None
    if record:
        write(record, pack_replay(session))
    print_report(session, as_json)


@board.command()
@board_argument
@click.option("--games", required=True, type=click.IntRange(1, limits.NUMBER), metavar="N")
@seed_option
@seating_options
@json_option
def stats(
    name: str | None, games: int, seed: int, bots: tuple[str, ...], as_json: bool, **house: Any
) -> None:
    """Play many games, on the seeds from --seed up, and print how often each seat is among the winners."""
    rules = house_rules(**house)
    seats, chosen = bot_seats(bots, rules), board_named(name)
    tally = Tally([BOTS[str(seat.bot)] for seat in seats])
    with progress_bar("Playing") as progress:
        for game in range(games):
            tally.play(Match(chosen, seats, rules, seed + game))
            progress(game + 1, games)
    report = tally.report()
    if as_json:
        # The other presets' reports keep exactly the keys that scripts already read.
        click.echo(
            json.dumps(report if rules.makers else {key: report[key] for key in ("games", "win_rate")})
        )
        return
    headings = ["Seat", "Bot", f"Among the winners, of {games:,}"]
    rows = [
        [number, seat.bot, f"{rate:.1%}"]
        for number, (seat, rate) in enumerate(zip(seats, report["win_rate"], strict=True), 1)
    ]
    if rules.makers:
        headings.append("Choices")
        rows = [[*row, f"{choices:.1f}"] for row, choices in zip(rows, report["choices"], strict=True)]
    print_table(headings, rows)
    if rules.makers:
        click.echo(f"The leader at half-time won {report['half_time_leader_wins']:.1%} of the games.")


board.add_command(host)
board.add_command(join)
