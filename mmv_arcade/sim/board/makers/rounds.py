"""The course of a round: each landing, then wear, the new order of play, and income."""

import esper

from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.dice import roll
from mmv_arcade.sim.board.events import DiceLeft, Ended, IncomePaid, Ordered, TurnBegan, emit
from mmv_arcade.sim.board.funds import funds
from mmv_arcade.sim.board.makers.alliances import possible_allies
from mmv_arcade.sim.board.makers.auctions import open_auction
from mmv_arcade.sim.board.makers.draft import DiceDraft, ask, end_turn, last_to_first, mover, offer_dice
from mmv_arcade.sim.board.makers.facilities import site_at, sites, visit_facility, wear
from mmv_arcade.sim.board.makers.numbers import GRANT, common_income, feedback_card, rents, wears_after
from mmv_arcade.sim.board.rules import Match, StopKind
from mmv_arcade.sim.board.turns import Phase, Turn, current_stop
from mmv_arcade.sim.board.visits import apply_card


class ResolveLanding(esper.Processor):
    """Applies the stop on which a pawn has landed."""

    def process(self, world: World) -> None:
        turn = world.resource(Turn)
        if turn.phase is not Phase.LANDED:
            return
        board, stop, seat = world.resource(Match).board, current_stop(world), turn.seat
        end_turn(world)
        match stop.kind:
            case StopKind.TASK if (site := site_at(world, stop.number)).owner:
                visit_facility(world, seat, site)
            case StopKind.TASK:
                open_auction(world)
            case StopKind.EVENT | StopKind.RESOURCE:
                apply_card(world, seat, stop, board.cards[stop.kind][roll(world, seat)[0] - 1])
            case StopKind.FEEDBACK:
                points = {other: fund.points for other, fund in funds(world).items()}
                apply_card(world, seat, stop, feedback_card(board, points, seat))
            case StopKind.COOPERATION if possible_allies(world, seat):
                ask(world, seat, Phase.OFFER)


class NextTurn(esper.Processor):
    def process(self, world: World) -> None:
        turn = world.resource(Turn)
        if turn.phase is not Phase.DONE:
            return
        draft = world.resource(DiceDraft)
        if draft.done + 1 < len(draft.order):
            draft.done += 1
            emit(world, TurnBegan(mover(world), turn.round))
            offer_dice(world)
        elif turn.round == world.resource(Match).rounds:
            turn.phase = Phase.OVER
            emit(world, Ended(turn.round))
        else:
            if wears_after(turn.round, len(draft.order)):
                wear(world, draft.dice[0])
            turn.round, draft.order, draft.done, draft.dice = turn.round + 1, last_to_first(world), 0, ()
            emit(world, DiceLeft(()))
            emit(world, Ordered(draft.order))
            emit(world, TurnBegan(mover(world), turn.round))
            _pay_income(world)
            ask(world, mover(world), Phase.ROLL)


def _pay_income(world: World) -> None:
    by_seat, district, order = funds(world), sites(world).values(), world.resource(DiceDraft).order
    last = order[0] if by_seat[order[0]].points < by_seat[order[-1]].points else None
    common = common_income(district)
    amounts = tuple(common + rents(district, seat) + GRANT * (seat == last) for seat in by_seat)
    for fund, amount in zip(by_seat.values(), amounts, strict=True):
        fund.table.transact({fund.money_bin: amount})
    emit(world, IncomePaid(amounts, last))
