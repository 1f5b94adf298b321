"""Turns: whose turn it is, its phase, and the processors that advance it."""

from dataclasses import dataclass
from enum import StrEnum

import esper

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.board.dice import roll
from mmv_arcade.sim.board.events import Ended, Moved, TurnBegan, TurnMissed, emit
from mmv_arcade.sim.board.funds import funds
from mmv_arcade.sim.board.rules import SEATS, Match, Stop


class Phase(StrEnum):
    # The game waits for an order.
    ROLL = "roll"
    PICK = "pick"
    REPAIR = "repair"
    MAINTAIN = "maintain"
    BID = "bid"
    MEND = "mend"
    SHARE = "share"
    UPGRADE = "upgrade"
    OFFER = "offer"
    ACCEPT = "accept"
    # The next tick goes on by itself.
    ROLLING = "rolling"
    MOVING = "moving"
    LANDED = "landed"
    DONE = "done"

    OVER = "over"


CLASSIC_PHASES = Phase.REPAIR, Phase.MAINTAIN
MAKERS_PHASES = Phase.BID, Phase.MEND, Phase.SHARE, Phase.UPGRADE, Phase.OFFER, Phase.ACCEPT


@dataclass
class Turn:
    round: int = 1
    seat: int = 1  # that is asked; in Makers, that may be in another's turn
    phase: Phase = Phase.ROLL
    faces: tuple[int, ...] = ()  # that the pawn may move by


def current_stop(world: World) -> Stop:
    """The stop of the player whose turn it is."""
    return world.resource(Match).board.stops[funds(world)[world.resource(Turn).seat].pawn.stop]


def check_asked(world: World, seat: int, *phases: Phase) -> Refusal | None:
    """A refusal, unless the game is asking this seat one of these questions."""
    turn = world.resource(Turn)
    if turn.phase is Phase.OVER:
        return Refusal("over", N_("The game is over."))
    if seat != turn.seat:
        return Refusal("out_of_turn", N_("It is seat {seat}'s turn.", seat=turn.seat))
    if turn.phase not in phases:
        return Refusal("not_offered", N_("That is not on offer now."))
    return None


class ThrowDice(esper.Processor):
    def process(self, world: World) -> None:
        turn = world.resource(Turn)
        if turn.phase is Phase.ROLLING:
            turn.faces = roll(world, turn.seat, 2 if world.resource(Match).house.two_dice else 1)
            turn.phase = Phase.PICK if len(set(turn.faces)) > 1 else Phase.MOVING


class MovePawn(esper.Processor):
    def process(self, world: World) -> None:
        turn = world.resource(Turn)
        if turn.phase is Phase.MOVING:
            pawn, steps = funds(world)[turn.seat].pawn, turn.faces[0]
            emit(world, Moved(turn.seat, pawn.stop, steps))
            pawn.stop = world.resource(Match).board.ahead(pawn.stop, steps).number
            turn.phase, turn.faces = Phase.LANDED, ()


class PassTurn(esper.Processor):
    def process(self, world: World) -> None:
        turn = world.resource(Turn)
        while turn.phase is Phase.DONE:
            if (turn.round, turn.seat) == (world.resource(Match).board.rounds, SEATS[-1]):
                turn.phase = Phase.OVER
                emit(world, Ended(turn.round))
                return
            turn.round, turn.seat = turn.round + (turn.seat == SEATS[-1]), turn.seat % len(SEATS) + 1
            pawn = funds(world)[turn.seat].pawn
            if pawn.turns_to_miss:
                pawn.turns_to_miss -= 1
                emit(world, TurnMissed(turn.seat, turn.round))
            else:
                turn.phase = Phase.ROLL
                emit(world, TurnBegan(turn.seat, turn.round))
