"""The smart bot: an expectimax search over this turn and the next, scored in points.

It assumes that the other players do not move, and values money by the points that it could still buy.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.funds import funds
from mmv_arcade.sim.board.orders import Answer, Maintain, Move, Repair
from mmv_arcade.sim.board.rules import FACES, Board, Card, Facility, Match, Stop, StopKind
from mmv_arcade.sim.board.tasks import owners
from mmv_arcade.sim.board.turns import Turn
from mmv_arcade.sim.board.visits import feedback_for

DEPTH = 1  # turns after this one; a second wins barely more, at four times the cost
SPENDING_SHARE = 0.35  # of a mean repair: about what a player finds to spend in a turn
COIN_DISCOUNT = 0.6  # money may never get spent
ALLY_POINTS = 1.0
TURN_POINTS = 0.9  # about what a turn brings, and so what missing one costs
RIVAL_SHARE = 0.5  # how much a rival's gain counts against us
TIE_BREAK = 1e-4  # the points that a coin is worth when it can buy nothing


class PlayerView(NamedTuple):
    """What a player can see. It has no seed, so a bot cannot know the dice to come."""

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


class Gain(NamedTuple):
    points: float
    money: int


def best_answer(view: PlayerView, answers: Sequence[Answer]) -> Answer:
    return max(answers, key=_Evaluator(view).worth_of)


class _Evaluator:
    def __init__(self, view: PlayerView) -> None:
        self._view, self._board = view, view.board
        facilities = [stop.facility for stop in view.board.stops if stop.facility]
        cost = max(1, sum(facility.cost for facility in facilities))
        self._points_per_coin = sum(facility.points for facility in facilities) / cost
        self._spent_per_turn = cost / max(1, len(facilities)) * SPENDING_SHARE
        self._depth = min(DEPTH, view.turns_left)
        self._future = cache(self._expected)

    def worth_of(self, answer: Answer) -> float:
        view, here = self._view, self._board.stops[self._view.stop]
        outcome = Gain(0, 0)
        if isinstance(answer, Move):
            return self._landing(self._board.ahead(view.stop, answer.steps), view.money, self._depth)
        if isinstance(answer, Repair | Maintain) and here.facility:
            outcome = (
                self._repair(here.facility) if isinstance(answer, Repair) else self._upkeep(here.facility)
            )
        return self._after(outcome, here, view.money, self._depth)

    def _landing(self, stop: Stop, money: int, turns: int) -> float:
        """The value of landing on a stop: the mean over its cards, or the best of the player's choices."""
        if cards := self._board.cards.get(stop.kind):
            return sum(self._after(self._card(card), stop, money, turns) for card in cards) / len(cards)
        return max(self._after(outcome, stop, money, turns) for outcome in self._choices(stop, money))

    def _after(self, outcome: Gain, stop: Stop, money: int, turns: int) -> float:
        return outcome.points + self._future(stop.number, max(0, money + outcome.money), turns)

    def _expected(self, number: int, money: int, turns: int) -> float:
        if not turns:
            spendable = self._spent_per_turn * (self._view.turns_left - self._depth)
            return min(money, spendable) * self._points_per_coin * COIN_DISCOUNT + money * TIE_BREAK
        ahead = (self._board.ahead(number, face) for face in range(1, FACES + 1))
        worths = sorted(self._landing(stop, money, turns - 1) for stop in ahead)
        if not self._view.two_dice:
            return sum(worths) / FACES
        # The better of two dice is the kth worst face in 2k - 1 throws of 36.
        return sum(worth * (2 * rank + 1) for rank, worth in enumerate(worths)) / FACES**2

    def _choices(self, stop: Stop, money: int) -> Iterator[Gain]:
        view, board = self._view, self._board
        if stop.facility:
            yield from self._task(stop.facility, view.owners.get(stop.number), money)
        elif stop.kind is StopKind.FEEDBACK:
            yield self._card(feedback_for(board.feedback, view.points))
        elif stop.kind is StopKind.COOPERATION and not view.ally:
            yield Gain(ALLY_POINTS, board.alliance_bonus)
        else:
            yield Gain(0, 0)

    def _task(self, facility: Facility, owner: int | None, money: int) -> Iterator[Gain]:
        view, shortfall = self._view, self._board.shortfall
        if owner is None and money < facility.cost:
            missed = min(shortfall.turns, view.turns_left) * TURN_POINTS
            yield Gain(-min(shortfall.points, view.points) - missed, -shortfall.money)
        elif owner not in (None, view.seat):
            their_gain = min(money, facility.fee) * self._points_per_coin * RIVAL_SHARE * COIN_DISCOUNT
            yield Gain(their_gain if owner == view.ally else -their_gain, -facility.fee)
        else:
            yield Gain(0, 0)
            if owner is None:
                yield self._repair(facility)
            elif money >= facility.fee:
                yield self._upkeep(facility)

    def _repair(self, facility: Facility) -> Gain:
        """The value of a repair, including the points denied to rivals and the expected fees."""
        visits = self._view.turns_left * 2 / len(self._board.stops)
        fees = visits * facility.fee * self._points_per_coin * COIN_DISCOUNT
        return Gain(facility.points * (1 + RIVAL_SHARE * min(1, visits)) + fees, -facility.cost)

    def _upkeep(self, facility: Facility) -> Gain:
        return Gain(self._board.maintenance_points, -facility.fee)

    def _card(self, card: Card) -> Gain:
        return Gain(max(card.points, -self._view.points), card.money)
