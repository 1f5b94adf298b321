"""The board game's set-up, its schedule, what its hash covers, and its report."""

from typing import Any

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.session import Mode, Session
from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.alliances import form_teams
from mmv_arcade.sim.board.components import Kind, Owner
from mmv_arcade.sim.board.dice import Dice
from mmv_arcade.sim.board.funds import funds, open_fund
from mmv_arcade.sim.board.rules import SEATS, Match
from mmv_arcade.sim.board.scoring import DecidedBy, result
from mmv_arcade.sim.board.tasks import owners
from mmv_arcade.sim.board.turns import MovePawn, PassTurn, Phase, ThrowDice, Turn
from mmv_arcade.sim.board.visits import VisitStop

# A tick carries the game from one answer to the next question.
SCHEDULE = (ThrowDice(), MovePawn(), VisitStop(), PassTurn())


def start_match(match: Match) -> Session:
    return Session(BOARD, match)


def is_over(world: World) -> bool:
    return world.resource(Turn).phase is Phase.OVER


def _lay_out(match: Match) -> World:
    world = World(SCHEDULE)
    world.spawn(match, match.board.ground, BinTable(), Dice(), Turn())
    for stop in match.board.stops:
        world.spawn(stop, stop.at, Kind(stop.kind), *([Owner()] if stop.facility else []))
    for seat, money in zip(SEATS, match.board.money, strict=True):
        open_fund(world, seat, money)
    if match.house.partner:
        form_teams(world, match.house.partner)
    world.take_events()
    return world


def _facts(world: World) -> object:
    """Changing this list, or its order, changes every hash. It has no seed, so it gives no roll away."""
    turn = world.resource(Turn)
    return {
        "turn": [turn.round, turn.seat, turn.phase, turn.faces],
        "dice": world.resource(Dice).thrown,
        "funds": [
            [fund.pawn.stop, fund.money, fund.points, fund.pawn.ally, fund.pawn.turns_to_miss]
            for fund in funds(world).values()
        ],
        "owners": list(owners(world).items()),
    }


def _report(world: World) -> dict[str, Any]:
    ending = result(world) if is_over(world) else None
    return {
        "rounds": world.resource(Turn).round - (not ending),
        "players": [
            {
                "seat": seat,
                "tile": fund.pawn.stop,
                "money": fund.money,
                "points": fund.points,
                "ally": fund.pawn.ally,
            }
            for seat, fund in funds(world).items()
        ],
        "owners": {str(number): seat for number, seat in owners(world).items()},
        "winners": ending.winners if ending else [],
        "draw": ending is not None and ending.decided_by is DecidedBy.DRAW,
        "decided_by": ending.decided_by.value if ending else None,
    }


BOARD = Mode("board", _lay_out, _facts, _report, checkpoint_ticks=20)
