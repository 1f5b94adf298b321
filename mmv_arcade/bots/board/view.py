from typing import NamedTuple

from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.funds import funds
from mmv_arcade.sim.board.rules import Board, Match
from mmv_arcade.sim.board.tasks import owners
from mmv_arcade.sim.board.turns import Turn


class PlayerView(NamedTuple):
    board: Board
    two_dice: bool
    turns_left: int  # after this one
    seat: int
    ally: int | None
    stop: int
    money: int
    points: int
    owners: dict[int, int]


def view_of(world: World) -> PlayerView:
    match, turn = world.resource(Match), world.resource(Turn)
    fund, turns_left = funds(world)[turn.seat], match.board.rounds - turn.round
    own = turn.seat, fund.pawn.ally, fund.pawn.stop, fund.money, fund.points
    return PlayerView(match.board, match.house.two_dice, turns_left, *own, owners(world))
