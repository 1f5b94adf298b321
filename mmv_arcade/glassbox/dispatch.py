"""The agents that one rule sends in one pass. Room that the pass itself frees counts from the next."""

import numpy as np

from mmv_arcade.core.clock import Clock
from mmv_arcade.glassbox.agents import MOST_AGENTS, MOST_STEPS, Fleet
from mmv_arcade.glassbox.meter import BY_HAND
from mmv_arcade.glassbox.reading import Reader
from mmv_arcade.glassbox.script import Rule, Scope
from mmv_arcade.glassbox.sinks import Booking, Sinks


class Dispatch:
    def __init__(self, reader: Reader, rule: Rule) -> None:
        assert rule.errand
        self._reader, self._rule, self._errand = reader, rule, rule.errand
        self.sinks = Sinks(reader.world, rule.errand)
        self._booked: list[tuple[int, Booking]] = []
        agents = reader.world.the(Fleet).agents
        self._agents_left, self._steps_left = (
            MOST_AGENTS - len(agents),
            MOST_STEPS - int(agents["length"].sum()),
        )
        # A sender may be a sink too, and fill with its own rule the bin that the others are booking.
        own = rule.changes.get((Scope.LOCAL, rule.errand.resource))
        self._kept_back = max(own.net, 0) if own else 0
        reader.meter.charge(8 * (len(self.sinks.room) + reader.land.grid.size) + len(agents))

    def send(self, unit: int, most: int) -> int:
        """Returns how many could be sent. If that is fewer than the rule's least, none is."""
        sinks = self.sinks
        if self._kept_back:
            most = min(most, max(int(sinks.room[unit]), 0) // self._kept_back)
        bookings = sinks.book(sinks.frontage.doors[unit], min(most, self._agents_left), unit)
        count, steps = sum(b.loads for b in bookings), sum(b.loads * len(b.path) for b in bookings)
        self._reader.meter.charge(sum(BY_HAND + 100 * len(booking.path) for booking in bookings))
        if count < self._rule.least or steps > self._steps_left:
            sinks.cancel(bookings)
            return 0
        if self._kept_back:
            sinks.use(unit, count * self._kept_back)
        self._booked += [(unit, booking) for booking in bookings]
        self._agents_left, self._steps_left = self._agents_left - count, self._steps_left - steps
        return count

    def set_out(self) -> None:
        if not self._booked:
            return
        reader, entities = self._reader, self._reader.roster.entities
        units, loads = np.array([(booking.unit, booking.loads) for _, booking in self._booked]).T
        reader.table.reserve(reader.roster.rows(self._errand.resource)[units], loads * self._errand.load)
        trips = [(entities[home], entities[b.unit], b.path, b.loads) for home, b in self._booked]
        number = [rule.name for rule in reader.script.errands].index(self._rule.name)
        reader.world.the(Fleet).send(number, reader.world.the(Clock).tick, trips)
