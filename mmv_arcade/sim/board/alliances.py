from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.dice import roll
from mmv_arcade.sim.board.events import Allied, emit
from mmv_arcade.sim.board.funds import funds, gain
from mmv_arcade.sim.board.rules import FACES, SEATS, Match


def cooperate(world: World, seat: int) -> None:
    if funds(world)[seat].pawn.ally:
        return
    match, lone = world.resource(Match), _lone_after(world, seat)
    ally = lone[(roll(world, seat)[0] - 1) * len(lone) // FACES] if len(lone) > 1 else lone[0]
    _join(world, seat, ally)
    for member in (seat, ally):
        gain(world, member, money=match.board.alliance_bonus)
    if match.house.pair_the_rest and (rest := _lone_after(world, seat)):
        _join(world, *rest)


def form_teams(world: World, partner: int) -> None:
    _join(world, SEATS[0], partner)
    _join(world, *_lone_after(world, SEATS[0]))


def _lone_after(world: World, seat: int) -> list[int]:
    """The other players who have no ally, from the next seat on."""
    return [other for other in (*SEATS[seat:], *SEATS[: seat - 1]) if not funds(world)[other].pawn.ally]


def _join(world: World, seat: int, ally: int) -> None:
    funds(world)[seat].pawn.ally, funds(world)[ally].pawn.ally = ally, seat
    emit(world, Allied(seat, ally))
