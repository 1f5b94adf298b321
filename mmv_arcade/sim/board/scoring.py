"""Scoring: who has won, and how that was decided."""

from enum import StrEnum
from typing import NamedTuple

from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.funds import funds
from mmv_arcade.sim.board.makers.draft import last_to_first
from mmv_arcade.sim.board.rules import Match


class Side(NamedTuple):
    points: int
    money: int
    seats: tuple[int, ...]


class DecidedBy(StrEnum):
    POINTS = "points"
    MONEY = "money"
    DRAW = "draw"
    ORDER = "order"  # in Makers, which has no draw: who was ahead as the last round began


class MatchResult(NamedTuple):
    sides: list[Side]  # the best first
    winners: list[int]
    decided_by: DecidedBy


def result(world: World) -> MatchResult:
    """The result if the game ended now."""
    by_seat = funds(world)
    if world.resource(Match).house.makers:
        return _one_winner(world)
    teams = sorted({tuple(sorted({seat, fund.pawn.ally or seat})) for seat, fund in by_seat.items()})
    sides = [
        Side(sum(by_seat[seat].points for seat in team), sum(by_seat[seat].money for seat in team), team)
        for team in teams
    ]
    sides.sort(key=lambda side: (-side.points, -side.money))
    first, second = sides[:2]
    tied = [side for side in sides if (side.points, side.money) == (first.points, first.money)]
    if first.points > second.points:
        decided_by = DecidedBy.POINTS
    else:
        decided_by = DecidedBy.DRAW if len(tied) > 1 else DecidedBy.MONEY
    return MatchResult(sides, sorted(seat for side in tied for seat in side.seats), decided_by)


def _one_winner(world: World) -> MatchResult:
    """The result when allies are scored apart."""
    by_seat = funds(world)
    sides = [Side(by_seat[seat].points, by_seat[seat].money, (seat,)) for seat in last_to_first(world)[::-1]]
    first, second = sides[:2]
    if first.points > second.points:
        decided_by = DecidedBy.POINTS
    else:
        decided_by = DecidedBy.MONEY if first.money > second.money else DecidedBy.ORDER
    return MatchResult(sides, [*first.seats], decided_by)
