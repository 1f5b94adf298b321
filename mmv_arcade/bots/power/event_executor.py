"""A plan executor for levels with events. It stops when an event makes the plan stale."""

from mmv_arcade.bots.power.events import (
    EventPolicy,
    next_rise,
    stock_up_orders,
    upcoming_events,
    with_later_rules,
)
from mmv_arcade.bots.power.plan import LONGEST_WIN, Plan, opening
from mmv_arcade.bots.power.plan_executor import LONGEST_ATTEMPT, PlanExecutor
from mmv_arcade.bots.power.search import PlanSearch
from mmv_arcade.bots.power.target import target_of
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.economy.bulk_orders import auto_buy_all
from mmv_arcade.sim.routing.components import cities
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.scenario.level_events import LevelEvents


class EventAwareExecutor(PlanExecutor):
    def __init__(self, session: Session, policy: EventPolicy) -> None:
        super().__init__(session)
        self.is_stale, self._policy = False, policy
        self._upcoming, self._past = upcoming_events(self.world), self.world.resource(LevelEvents).past
        self._rise = next_rise(self.world) if policy is EventPolicy.STOCK_UP else None

    def play_segment(self) -> None:
        if self._policy is EventPolicy.STOCK_UP and self._outcome.held:
            self._hold_goal()
        if not (self.is_stale or self.is_decided()):
            self.play(self._plan())
        if self._upcoming:
            self._wait_for_event()

    def _hold_goal(self) -> None:
        """Only buy fuel while the goal holds. A new plan would price stock wrongly and might stop plants."""
        self._last_tick = self.session.tick + LONGEST_WIN
        for order in auto_buy_all(self.world, on=True):
            self._execute(order)
        while self._outcome.held and self._step():
            pass

    def _plan(self) -> Plan:
        world = with_later_rules(self.world) if self._policy is EventPolicy.BUILD_FOR_LATER else self.world
        target = target_of(world)
        if not world.resource(Rules).city.buildable and any(event.cities for event in self._upcoming):
            # Cities still to come cannot be lit yet, and a plan with no end would only chase income.
            target = target._replace(cities=min(target.cities, len(cities(world))))
        return PlanSearch(opening(world, target), target).run(quick=True)[0]

    def _wait_for_event(self) -> None:
        """Run on after a plan that did not win, since an event may still bring cities or money."""
        now = self.session.tick
        dawns = [event.dawn for event in self._upcoming if event.dawn <= now + LONGEST_WIN]
        self._last_tick = max([now, *dawns]) + LONGEST_ATTEMPT
        while not (self.is_stale or self.is_decided()) and self._step():
            pass

    def _step(self) -> bool:
        if self._rise and self.session.tick + 1 == self._rise.dawn:
            for order in stock_up_orders(self.world, self._rise):
                self._execute(order)
        going_on = super()._step()
        if (past := self.world.resource(LevelEvents).past) != self._past:
            self._past, self.is_stale = past, len(upcoming_events(self.world)) < len(self._upcoming)
        return going_on and not self.is_stale
