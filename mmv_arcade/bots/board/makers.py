"""The smart bot in Makers: it values each answer in points, with a look at where its next turn could lead.

Money counts for the points that it could still buy, and a rival's gain counts against it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.funds import funds
from mmv_arcade.sim.board.makers.auctions import Auction
from mmv_arcade.sim.board.makers.draft import DiceDraft, mover
from mmv_arcade.sim.board.makers.facilities import sites
from mmv_arcade.sim.board.makers.numbers import (
    BID_STEP,
    RENT_DIVISOR,
    TOP_LEVEL,
    TaskSite,
    common_income,
    feedback_card,
    rents,
    wears_after,
)
from mmv_arcade.sim.board.makers.orders import AcceptAlliance, Bid, Mend, Offer, Share, UpgradeFacility
from mmv_arcade.sim.board.orders import Answer, Move
from mmv_arcade.sim.board.rules import FACES, Board, Match, Stop, StopKind
from mmv_arcade.sim.board.turns import Turn

SPENDING_SHARE = 0.8  # of a mean job: about what a player could spend well in a turn
COIN_WORTH = 1.2  # against the points that it buys at a task's price: a job also brings rent
RIVAL_SHARE = 0.6  # how much the rivals' gains count against us, all together
SOUND_SHARE = 0.5  # of the rounds to come in which a facility pays its rent
VISITS = 0.02  # the fees that a facility takes in a round, from each rival
ALLY_POINTS = 0.1  # in each round to come
NEXT_TURN = 0.7  # the weight of where the next turn could lead
TIE_BREAK = 1e-4  # the points that a coin is worth when it can buy nothing


class TableView(NamedTuple):
    """What a player can see. It has no seed, so a bot cannot know the dice to come."""

    board: Board
    rounds_left: int  # after this one
    wears: bool  # the die that is left this round will
    seat: int
    mover: int
    stop: int  # the mover's
    dice: tuple[int, ...]
    money: dict[int, int]
    points: dict[int, int]
    allies: dict[int, int | None]
    sites: dict[int, TaskSite]
    bidder: int | None


def table_view(world: World) -> TableView:
    match, turn, by_seat = world.resource(Match), world.resource(Turn), funds(world)
    return TableView(
        match.board,
        match.rounds - turn.round,
        wears_after(turn.round, len(by_seat)),
        turn.seat,
        mover(world),
        by_seat[mover(world)].pawn.stop,
        world.resource(DiceDraft).dice,
        {seat: fund.money for seat, fund in by_seat.items()},
        {seat: fund.points for seat, fund in by_seat.items()},
        {seat: fund.pawn.ally for seat, fund in by_seat.items()},
        sites(world),
        world.resource(Auction).bidder,
    )


def best_makers_answer(view: TableView, answers: Sequence[Answer]) -> Answer:
    return max(answers, key=_Evaluator(view).worth_of)


class _Evaluator:
    def __init__(self, view: TableView) -> None:
        self._view, self._money, district = view, view.money[view.seat], view.sites.values()
        cost = max(1, sum(site.facility.cost for site in district))
        spendable = cost / max(1, len(district)) * SPENDING_SHARE * view.rounds_left
        income = common_income(district) + rents(district, view.seat)
        scarcity = min(1, spendable / max(1, self._money + income * view.rounds_left))
        points_per_coin = sum(site.facility.points for site in district) / cost
        self._coin = points_per_coin * COIN_WORTH * scarcity**2 + TIE_BREAK
        self._rival = RIVAL_SHARE / (len(view.money) - 1)
        self._landings: dict[int, float] = {}

    def worth_of(self, answer: Answer) -> float:
        """An answer's value, against passing."""
        view = self._view
        match answer:
            case Move(_, steps):
                return self._move(steps)
            case Bid(_, amount):
                return self._bid(view.sites[view.stop], amount)
            case Mend() | UpgradeFacility():
                return self._job(view.sites[view.stop])
            case Share():
                site = view.sites[view.stop]
                return (self._title(site) - site.share * self._coin) * (1 + self._rival)
            case Offer(_, other):
                return self._alliance(other)
            case AcceptAlliance():
                return self._alliance(view.mover)
        return 0

    def _move(self, steps: int) -> float:
        view = self._view
        stop = view.board.ahead(view.stop, steps)
        worth = self._landing(stop)
        if view.rounds_left:
            ahead = sorted(self._landing(view.board.ahead(stop.number, n)) for n in range(1, FACES + 1))
            # The better of two dice is the kth worst face in 2k - 1 throws of 36.
            worth += NEXT_TURN * sum(one * (2 * rank + 1) for rank, one in enumerate(ahead)) / FACES**2
            if view.wears and len(view.dice) == 2:
                worth += self._wear(sum(view.dice) - steps)
        return worth

    def _landing(self, stop: Stop) -> float:
        if stop.number not in self._landings:
            self._landings[stop.number] = self._task(stop) if stop.facility else self._other_stop(stop)
        return self._landings[stop.number]

    def _other_stop(self, stop: Stop) -> float:
        view = self._view
        if cards := view.board.cards.get(stop.kind):
            return sum(card.points + card.money * self._coin for card in cards) / len(cards)
        if stop.kind is StopKind.FEEDBACK:
            return feedback_card(view.board, view.points, view.seat).points
        if stop.kind is StopKind.COOPERATION and not view.allies[view.seat]:
            free = (other for other, ally in view.allies.items() if not ally and other != view.seat)
            return max([0, *map(self._alliance, free)]) / 2  # the offer may be refused
        return 0

    def _task(self, stop: Stop) -> float:
        view = self._view
        site = view.sites[stop.number]
        cost = site.facility.cost
        if site.owner and not site.worn and site.owner not in (view.seat, view.allies[view.seat]):
            return -min(site.facility.fee, self._money) * self._coin * (1 + self._rival)
        if self._money < cost or (site.level == TOP_LEVEL and not site.worn):
            return 0
        if site.owner:
            return max(0, self._job(site))
        rivals = [money for seat, money in view.money.items() if seat != view.seat and money >= cost]
        price = min(max(rivals, default=cost), cost + BID_STEP * len(rivals))
        return max(0, self._repair(site) - price * self._coin) if price <= self._money else 0

    def _bid(self, site: TaskSite, amount: int) -> float:
        view, prize = self._view, self._repair(site)
        worth = prize - amount * self._coin
        if view.seat == view.mover:
            return worth + self._rival * worth * bool(view.bidder)
        if view.money[view.mover] >= amount and worth > 0:  # the mover will match it, and only pay more
            return self._rival * (amount - site.facility.cost + 1) * self._coin
        return worth + self._rival * (prize - site.facility.cost * self._coin)

    def _repair(self, site: TaskSite) -> float:
        return site.facility.points + self._title(site._replace(level=1))

    def _job(self, site: TaskSite) -> float:
        """The value of mending a worn facility, or of upgrading a sound one."""
        view = self._view
        worth = site.facility.points - site.facility.cost * self._coin
        rent = self._rent(site) * (site.level if site.worn else 1)
        if site.owner == view.seat:
            return worth + rent
        if not site.worn:
            return worth - rent * self._rival
        if site.owner and view.money[site.owner] < site.share:
            return worth + self._title(site) * (1 + self._rival)
        return worth + site.share * self._coin * (1 + self._rival) - rent * self._rival

    def _rent(self, site: TaskSite) -> float:
        """The value of one level's rent, to the end of the game."""
        return site.facility.fee / RENT_DIVISOR * self._view.rounds_left * SOUND_SHARE * self._coin

    def _title(self, site: TaskSite) -> float:
        """The value of owning a facility: its rent, its fees, and the chance to upgrade it."""
        view = self._view
        fees = site.facility.fee * (len(view.money) - 1) * self._coin
        upgrades = max(0, site.facility.points - site.facility.cost * self._coin) * (site.level < TOP_LEVEL)
        return self._rent(site) * site.level + (fees + upgrades) * VISITS * view.rounds_left

    def _wear(self, face: int) -> float:
        """The value of leaving this die to wear the district."""
        view = self._view
        return sum(
            self._rent(site) * site.level / 2 * (-1 if site.owner == view.seat else self._rival)
            for site in view.sites.values()
            if site.wears_on == face
        )

    def _alliance(self, other: int) -> float:
        """An ally gains as much as we do, which matters more the further ahead they are."""
        view = self._view
        gain = view.board.alliance_bonus * self._coin + ALLY_POINTS * view.rounds_left
        lead = (view.points[other] - view.points[view.seat]) / (view.rounds_left + 1)
        return gain * (1 - self._rival - lead)
