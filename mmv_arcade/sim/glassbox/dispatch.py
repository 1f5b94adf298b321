"""Dispatching the agents that one rule sends in one pass over its units."""

from functools import cached_property

import numpy as np

from mmv_arcade.engine.clock import Clock
from mmv_arcade.sim.glassbox.agents import MAX_AGENTS, AgentTable
from mmv_arcade.sim.glassbox.rule_context import RuleContext
from mmv_arcade.sim.glassbox.script import Rule, Scope
from mmv_arcade.sim.glassbox.sinks import Booking, Sinks
from mmv_arcade.sim.glassbox.traffic.queues import Traffic
from mmv_arcade.sim.glassbox.work_budget import VECTOR_WORK


class Dispatch:
    def __init__(self, context: RuleContext, rule: Rule) -> None:
        assert rule.agent_order
        self._context, self._rule, self._agent_order = context, rule, rule.agent_order
        self._agent_table, self._tick = context.world.resource(AgentTable), context.world.resource(Clock).tick
        self.sinks = Sinks(context.world, rule.agent_order, context.budget)
        self._booked: list[tuple[int, Booking]] = []
        self._agents_left = MAX_AGENTS - self._agent_table.count
        if context.script.has_traffic:
            self._agents_left -= context.world.resource(Traffic).count
        self._steps = 0  # in the paths booked so far
        # A sender may also be a sink, so this rule may fill or drain a bin that others are booking.
        own = rule.changes.get((Scope.LOCAL, rule.agent_order.resource))
        self._own_gain = own.net if own else 0

    @cached_property
    def _min_steps_to_spare(self) -> int:
        self._context.budget.charge(
            2 * VECTOR_WORK * self._agent_table.count
        )  # charged as if the exact count were needed too
        return self._agent_table.min_steps_to_spare

    @cached_property
    def _steps_to_spare(self) -> int:
        return self._agent_table.steps_to_spare(self._tick)

    def send(self, unit: int, most: int) -> int:
        """Book up to `most` agents from a unit. Returns how many: 0 if fewer than the rule's minimum."""
        sinks = self.sinks
        if self._own_gain > 0:
            most = min(most, max(int(sinks.room[unit]), 0) // self._own_gain)
        bookings = sinks.book(sinks.access.entrances[unit], min(most, self._agents_left), unit)
        count, steps = sum(b.loads for b in bookings), sum(b.loads * len(b.path) for b in bookings)
        total = self._steps + steps
        if count < self._rule.least or (
            steps and total > self._min_steps_to_spare and total > self._steps_to_spare
        ):
            sinks.cancel(bookings)
            return 0
        sinks.use(unit, count * self._own_gain)
        self._booked += [(unit, booking) for booking in bookings]
        self._agents_left, self._steps = self._agents_left - count, total
        return count

    def commit(self) -> None:
        if not self._booked:
            return
        context, entities = self._context, self._context.unit_table.entities
        units, loads = np.array([(booking.unit, booking.loads) for _, booking in self._booked]).T
        context.table.reserve(
            context.unit_table.rows(self._agent_order.resource)[units], loads * self._agent_order.load
        )
        trips = [(entities[home], entities[b.unit], b.path, b.loads) for home, b in self._booked]
        self._agent_table.send(context.script.agent_order_numbers[self._rule.name], self._tick, trips)
