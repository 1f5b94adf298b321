"""What a stop does to the pawn that lands on it, including forming alliances."""

import esper

from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.board.dice import roll
from mmv_arcade.sim.board.events import Allied, Drew, emit
from mmv_arcade.sim.board.funds import funds, gain
from mmv_arcade.sim.board.rules import FACES, SEATS, Card, Feedback, Match, Stop, StopKind
from mmv_arcade.sim.board.tasks import visit_task
from mmv_arcade.sim.board.turns import Phase, Turn, current_stop


class VisitStop(esper.Processor):
    def process(self, world: World) -> None:
        turn = world.resource(Turn)
        if turn.phase is not Phase.LANDED:
            return
        board, stop, seat = world.resource(Match).board, current_stop(world), turn.seat
        turn.phase = Phase.DONE
        match stop.kind:
            case StopKind.TASK:
                turn.phase = visit_task(world, seat, stop)
            case StopKind.EVENT | StopKind.RESOURCE:
                apply_card(world, seat, stop, board.cards[stop.kind][roll(world, seat)[0] - 1])
            case StopKind.FEEDBACK:
                apply_card(world, seat, stop, feedback_for(board.feedback, funds(world)[seat].points))
            case StopKind.COOPERATION:
                cooperate(world, seat)


def feedback_for(feedback: Feedback, points: int) -> Card:
    if points >= feedback.threshold:
        return Card(N_("High Expectations"), 0, -feedback.loss)
    return Card(N_("Encouragement"), 0, feedback.gain)


def apply_card(world: World, seat: int, stop: Stop, card: Card) -> None:
    emit(world, Drew(seat, stop, card))
    gain(world, seat, money=card.money, points=card.points)


def cooperate(world: World, seat: int) -> None:
    if funds(world)[seat].pawn.ally:
        return
    match, unallied = world.resource(Match), _unallied_after(world, seat)
    ally = unallied[(roll(world, seat)[0] - 1) * len(unallied) // FACES] if len(unallied) > 1 else unallied[0]
    join(world, seat, ally)
    for member in (seat, ally):
        gain(world, member, money=match.board.alliance_bonus)
    if match.house.pair_the_rest and (rest := _unallied_after(world, seat)):
        join(world, *rest)


def form_teams(world: World, partner: int) -> None:
    join(world, SEATS[0], partner)
    join(world, *_unallied_after(world, SEATS[0]))


def _unallied_after(world: World, seat: int) -> list[int]:
    """The other players who have no ally, from the next seat on."""
    return [other for other in (*SEATS[seat:], *SEATS[: seat - 1]) if not funds(world)[other].pawn.ally]


def join(world: World, seat: int, ally: int) -> None:
    funds(world)[seat].pawn.ally, funds(world)[ally].pawn.ally = ally, seat
    emit(world, Allied(seat, ally))
