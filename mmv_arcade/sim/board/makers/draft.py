"""The dice draft: a round's shared dice, and the order in which the players take them."""

from dataclasses import dataclass
from typing import Annotated

import esper
from annotated_types import Ge, Le, Len

from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.dice import roll
from mmv_arcade.sim.board.events import DiceLeft, Ordered, TurnBegan, emit
from mmv_arcade.sim.board.funds import funds
from mmv_arcade.sim.board.rules import FACES, MAX_DICE, SEATS, Face, Match, SeatNumber, Stop
from mmv_arcade.sim.board.turns import Phase, Turn


@dataclass
class DiceDraft:
    """A round's order of turns, and the shared dice that are still to be taken."""

    order: Annotated[tuple[SeatNumber, ...], Len(0, len(SEATS))]
    done: Annotated[int, Ge(0), Le(len(SEATS) - 1)] = 0  # turns of this round
    dice: Annotated[tuple[Face, ...], Len(0, MAX_DICE)] = ()


def mover(world: World) -> int:
    """The seat whose turn it is."""
    draft = world.resource(DiceDraft)
    return draft.order[draft.done]


def movers_stop(world: World) -> Stop:
    return world.resource(Match).board.stops[funds(world)[mover(world)].pawn.stop]


def last_to_first(world: World) -> tuple[int, ...]:
    """The standings, by points and then money. Players who are level on both keep this round's order."""
    by_seat = funds(world)
    return tuple(
        sorted(world.resource(DiceDraft).order, key=lambda seat: (by_seat[seat].points, by_seat[seat].money))
    )


def ask(world: World, seat: int, phase: Phase) -> None:
    turn = world.resource(Turn)
    turn.seat, turn.phase = seat, phase


def end_turn(world: World) -> None:
    ask(world, mover(world), Phase.DONE)


def offer_dice(world: World) -> None:
    """Ask the mover for a die. If all are alike, one is turned over, so that there is always a choice."""
    draft = world.resource(DiceDraft)
    if len(set(draft.dice)) == 1:
        draft.dice = (*draft.dice[1:], FACES + 1 - draft.dice[0])
        emit(world, DiceLeft(draft.dice))
    ask(world, mover(world), Phase.PICK)
    world.resource(Turn).faces = tuple(dict.fromkeys(draft.dice))


class ThrowSharedDice(esper.Processor):
    def process(self, world: World) -> None:
        turn = world.resource(Turn)
        if turn.phase is not Phase.ROLLING:
            return
        draft = world.resource(DiceDraft)
        draft.dice = roll(world, turn.seat, len(draft.order) + 1)
        emit(world, DiceLeft(draft.dice))
        if turn.round == 1:  # nobody is last yet, so the pips are counted round the table
            first = (sum(draft.dice) - 1) % len(draft.order)
            draft.order = draft.order[first:] + draft.order[:first]
            emit(world, Ordered(draft.order))
            emit(world, TurnBegan(mover(world), turn.round))
        offer_dice(world)


class TakeDie(esper.Processor):
    def process(self, world: World) -> None:
        turn = world.resource(Turn)
        if turn.phase is Phase.MOVING:
            draft = world.resource(DiceDraft)
            taken = draft.dice.index(turn.faces[0])
            draft.dice = draft.dice[:taken] + draft.dice[taken + 1 :]
            emit(world, DiceLeft(draft.dice))
