"""Saving and loading a board game's state."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Len

from mmv_arcade.engine.bins import Bins
from mmv_arcade.engine.feature import InvalidState, Record
from mmv_arcade.engine.fields import Amount, Count, Parts
from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.dice import Dice
from mmv_arcade.sim.board.funds import Pawn, funds
from mmv_arcade.sim.board.rules import FEWEST_PLAYERS, MAX_DICE, SEATS, Face, Match, SeatNumber
from mmv_arcade.sim.board.tasks import Owner, occupiers, owners
from mmv_arcade.sim.board.turns import CLASSIC_PHASES, MAKERS_PHASES, Phase, Turn, current_stop


@dataclass
class _SavedFund:
    tile: Amount
    money: Parts
    points: Parts
    ally: SeatNumber | None
    turns_to_miss: Amount


@dataclass
class _SavedMatch:
    round: Count
    seat: SeatNumber
    phase: Phase
    faces: Annotated[list[Face], Len(0, MAX_DICE)]
    thrown: Amount
    funds: Annotated[list[_SavedFund], Len(FEWEST_PLAYERS, len(SEATS))]
    owners: dict[str, SeatNumber]


def _save(world: World) -> Iterator[_SavedMatch]:
    turn, tasks = world.resource(Turn), {str(number): seat for number, seat in owners(world).items()}
    players = [
        _SavedFund(fund.pawn.stop, fund.money, fund.points, fund.pawn.ally, fund.pawn.turns_to_miss)
        for fund in funds(world).values()
    ]
    yield _SavedMatch(
        turn.round, turn.seat, turn.phase, [*turn.faces], world.resource(Dice).thrown, players, tasks
    )


def _load(world: World, records: Iterator[_SavedMatch]) -> None:
    tasks = {str(number): owner for number, owner in occupiers(world).items()}
    for saved in records:
        if not _fits(world.resource(Match), saved) or not saved.owners.keys() <= tasks.keys():
            raise InvalidState("this game could not have been played on its board")
        for fund, entry in zip(funds(world).values(), saved.funds, strict=True):
            pawn = fund.pawn
            pawn.stop, pawn.ally, pawn.turns_to_miss = entry.tile, entry.ally, entry.turns_to_miss
            fund.table.restore([fund.money_bin, fund.points_bin], [entry.money, entry.points])
        for number, seat in saved.owners.items():
            tasks[number].seat = seat
        world.set_resources(
            Turn(saved.round, saved.seat, saved.phase, tuple(saved.faces)), Dice(saved.thrown)
        )
        if saved.phase in CLASSIC_PHASES and not current_stop(world).facility:
            raise InvalidState("there is no task on this tile")


def _fits(match: Match, saved: _SavedMatch) -> bool:
    allies = {seat: entry.ally for seat, entry in zip(SEATS, saved.funds, strict=False) if entry.ally}
    return (
        saved.round <= match.rounds
        and len(saved.funds) == len(match.seats)
        and {saved.seat, *saved.owners.values()} <= {*match.seat_numbers}
        and saved.phase not in (CLASSIC_PHASES if match.house.makers else MAKERS_PHASES)
        and bool(saved.faces) == (saved.phase in (Phase.PICK, Phase.MOVING))
        and all(entry.tile < len(match.board.stops) for entry in saved.funds)
        and all(ally != seat and allies.get(ally) == seat for seat, ally in allies.items())
    )


RECORD = Record(_SavedMatch, _save, _load, (Turn, Dice, Pawn, Bins, Owner))
