"""What the `board` commands share: naming a board, its bots and its house rules."""

from collections.abc import Callable

import click

from mmv_arcade.bots.board import BOTS
from mmv_arcade.content.boards import load_board
from mmv_arcade.content.shipped import find_level, shipped_levels
from mmv_arcade.formats.diagnostics import unknown
from mmv_arcade.formats.schema import fold
from mmv_arcade.sim.board.rules import PRESETS, SEATS, Board, HouseRules, Seat

board_argument = click.argument("name", metavar="[BOARD]", required=False)


def _seats(ctx: click.Context, option: click.Parameter, text: str) -> tuple[Seat, ...]:
    names = [fold(name) for name in text.split(",")]
    if len(names) != len(SEATS):
        raise click.BadParameter(
            f"name {len(SEATS)} bots with commas between, as in smart,always,always,never."
        )
    for name in names:
        if name not in BOTS:
            raise click.BadParameter(unknown("bot", name, BOTS))
    return tuple(Seat(name.capitalize(), name) for name in names)


def seating_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--pair-the-rest", is_flag=True, help="The first alliance pairs the other two as well."),
        click.option("--two-dice", is_flag=True, help="Roll two dice, and move by either."),
        click.option(
            "--teams", type=click.IntRange(2, 4), metavar="SEAT", help="Seat 1's ally from the start."
        ),
        click.option("--preset", type=click.Choice(list(PRESETS), case_sensitive=False), default="classic"),
        click.option("--bots", default="always,always,always,always", callback=_seats, metavar="A,B,C,D"),
    ):
        command = option(command)
    return command


def board_named(name: str | None) -> Board:
    return load_board(shipped_levels("board")[0].path if name is None else find_level(name))


def house_rules(preset: str, two_dice: bool, pair_the_rest: bool, teams: int | None) -> HouseRules:
    defaults = PRESETS[preset]
    return HouseRules(defaults.two_dice or two_dice, defaults.pair_the_rest or pair_the_rest, teams)
