"""A plan executor for levels with events. It stops when an event makes the plan stale."""

from mmv_arcade.bots.power.events import EventPolicy, ahead, next_rise, stocking, with_later_rules
from mmv_arcade.bots.power.plan import LONGEST_WIN, Plan
from mmv_arcade.bots.power.plan_executor import LONGEST_ATTEMPT, PlanExecutor
from mmv_arcade.bots.power.search import PlanSearch
from mmv_arcade.bots.power.stage import opening
from mmv_arcade.bots.power.target import target_of
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.economy.bulk_orders import auto_buy_all
from mmv_arcade.sim.routing.components import cities
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.scenario.level_events import LevelEvents


class EventAwareExecutor(PlanExecutor):
    def __init__(self, session: Session, policy: EventPolicy) -> None:
        super().__init__(session)
        self.has_news, self._policy = False, policy
        self._ahead, self._past = ahead(self.world), self.world.resource(LevelEvents).past
        self._rise = next_rise(self.world) if policy is EventPolicy.STOCK_UP else None

    def play_a_leg(self) -> None:
        if self._policy is EventPolicy.STOCK_UP and self._outcome.held:
            self._sit_tight()
        if not (self.has_news or self.is_decided()):
            self.play(self._plan())
        if self._ahead:
            self._wait_for_news()

    def _sit_tight(self) -> None:
        """Only buy fuel while the goal holds. A new plan would price stock wrongly and might stop plants."""
        self._last_tick = self.session.tick + LONGEST_WIN
        for order in auto_buy_all(self.world, on=True):
            self._give(order)
        while self._outcome.held and self._step():
            pass

    def _plan(self) -> Plan:
        world = with_later_rules(self.world) if self._policy is EventPolicy.BUILD_FOR_LATER else self.world
        target = target_of(world)
        if not world.resource(Rules).city.buildable and any(event.cities for event in self._ahead):
            # Cities still to come cannot be lit yet, and a plan with no end would only chase income.
            target = target._replace(towns=min(target.towns, len(cities(world))))
        return PlanSearch(opening(world, target), target).run(hasty=True)[0]

    def _wait_for_news(self) -> None:
        """Run on after a plan that did not win, since an event may still bring cities or money."""
        now = self.session.tick
        dawns = [event.dawn for event in self._ahead if event.dawn <= now + LONGEST_WIN]
        self._last_tick = max([now, *dawns]) + LONGEST_ATTEMPT
        while not (self.has_news or self.is_decided()) and self._step():
            pass

    def _step(self) -> bool:
        if self._rise and self.session.tick + 1 == self._rise.dawn:
            for order in stocking(self.world, self._rise):
                self._give(order)
        going_on = super()._step()
        if (past := self.world.resource(LevelEvents).past) != self._past:
            self._past, self.has_news = past, len(ahead(self.world)) < len(self._ahead)
        return going_on and not self.has_news
