"""Alliances that are offered and accepted."""

from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.funds import funds, gain
from mmv_arcade.sim.board.makers.draft import end_turn, mover
from mmv_arcade.sim.board.rules import Match
from mmv_arcade.sim.board.visits import join


def possible_allies(world: World, seat: int) -> list[int]:
    """Those to whom a seat may make an offer, from the next seat on."""
    free = [other for other, fund in funds(world).items() if not fund.pawn.ally]
    return sorted(set(free) - {seat}, key=lambda other: (other < seat, other)) if seat in free else []


def accept(world: World, seat: int) -> None:
    join(world, mover(world), seat)
    for member in (mover(world), seat):
        gain(world, member, money=world.resource(Match).board.alliance_bonus)
    end_turn(world)
