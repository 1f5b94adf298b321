"""What the `board` commands share: naming a board, its bots and its house rules."""

from collections.abc import Callable

import click

from mmv_arcade.bots.board import BOTS
from mmv_arcade.content.boards import load_board
from mmv_arcade.content.shipped import find_level, shipped_levels
from mmv_arcade.formats.diagnostics import unknown
from mmv_arcade.formats.schema import fold
from mmv_arcade.sim.board.rules import FEWEST_PLAYERS, PRESETS, SEATS, Board, HouseRules, Seat

board_argument = click.argument("name", metavar="[BOARD]", required=False)


def _bot_names(ctx: click.Context, option: click.Parameter, text: str | None) -> tuple[str, ...]:
    names = tuple(fold(name) for name in text.split(",")) if text is not None else ()
    for name in names:
        if name not in BOTS:
            raise click.BadParameter(unknown("bot", name, BOTS))
    return names


def seating_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--pair-the-rest", is_flag=True, help="The first alliance pairs the other two as well."),
        click.option("--two-dice", is_flag=True, help="Roll two dice, and move by either."),
        click.option(
            "--teams", type=click.IntRange(2, 4), metavar="SEAT", help="Seat 1's ally from the start."
        ),
        click.option("--preset", type=click.Choice(list(PRESETS), case_sensitive=False), default="classic"),
        click.option(
            "--bots",
            callback=_bot_names,
            metavar="A,B,C,D",
            help="One for each seat: four, or two to four in makers. By default, four of always.",
        ),
    ):
        command = option(command)
    return command


def board_named(name: str | None) -> Board:
    return load_board(shipped_levels("board")[0].path if name is None else find_level(name))


def house_rules(preset: str, two_dice: bool, pair_the_rest: bool, teams: int | None) -> HouseRules:
    defaults = PRESETS[preset]
    house = defaults._replace(
        two_dice=defaults.two_dice or two_dice,
        pair_the_rest=defaults.pair_the_rest or pair_the_rest,
        partner=teams,
    )
    if not house.consistent:
        raise click.UsageError("--two-dice, --pair-the-rest and --teams do not go with --preset makers.")
    return house


def bot_seats(bots: tuple[str, ...], house: HouseRules) -> tuple[Seat, ...]:
    """The seats that `--bots` names, if the rules allow so many."""
    if bots and len(bots) not in house.table_sizes:
        how_many = f"{FEWEST_PLAYERS} to {len(SEATS)}" if house.makers else len(SEATS)
        raise click.BadParameter(
            f"name {how_many} bots with commas between, as in smart,always,always,never.",
            param_hint="'--bots'",
        )
    return tuple(Seat(name.capitalize(), name) for name in bots or ["always"] * len(SEATS))
