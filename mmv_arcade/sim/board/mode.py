"""The board game as a mode: its set-up, systems, hash and report."""

from dataclasses import replace
from typing import Any

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.session import Mode, Session
from mmv_arcade.engine.tiles import Ground, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.dice import Dice
from mmv_arcade.sim.board.funds import funds, open_fund
from mmv_arcade.sim.board.makers.features import MAKERS
from mmv_arcade.sim.board.orders import Decline, Maintain, Move, Repair, Roll
from mmv_arcade.sim.board.record import RECORD
from mmv_arcade.sim.board.rules import Match, Stop, starting_money
from mmv_arcade.sim.board.scoring import DecidedBy, result
from mmv_arcade.sim.board.tasks import Owner, owners
from mmv_arcade.sim.board.turns import MovePawn, PassTurn, Phase, ThrowDice, Turn
from mmv_arcade.sim.board.visits import VisitStop, form_teams


def start_match(match: Match) -> Session:
    return Session(BOARD, match)


def is_over(world: World) -> bool:
    return world.resource(Turn).phase is Phase.OVER


def _create(world: World, match: Match) -> None:
    world.set_resources(match, match.board.ground, BinTable(), Dice(), Turn())
    for stop in match.board.stops:
        world.spawn(stop, stop.at, *([Owner()] if stop.facility else []))
    for seat in match.seat_numbers:
        open_fund(world, seat, starting_money(match.board, match.house, seat))
    if match.house.partner:
        form_teams(world, match.house.partner)


def _hash_state(world: World) -> dict[str, Any]:
    """The hashed state. Recordings depend on this exact shape. It omits the seed, so it reveals no roll."""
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


BOARD_GAME = Feature(
    create=_create,
    systems=(ThrowDice(), MovePawn(), VisitStop(), PassTurn()),  # from one answer to the next question
    orders=(Roll, Move, Repair, Maintain, Decline),
    records={"board": RECORD},
    derived=(Match, Ground, BinTable, Stop, Tile),
    hash_state=_hash_state,
    report=_report,
)
# Makers keeps the classic game's state, and runs its own turns.
TABLE = replace(BOARD_GAME, systems=(), orders=(Roll, Move))
BOARD = Mode(
    "board", lambda match: [TABLE, *MAKERS] if match.house.makers else [BOARD_GAME], checkpoint_ticks=20
)
