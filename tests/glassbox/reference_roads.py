"""The reference engine's networks and agents, with no caching."""

from collections import Counter
from dataclasses import dataclass

RETRY_TICKS = 20


def beside(tile):
    x, y = tile
    return [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]


def reading_order(tile):
    return tile[1], tile[0]


@dataclass(eq=False)
class Agent:
    rule: object
    home: object
    pace: int
    sink: object = None  # while it waits
    path: list | None = None
    left: int = 0
    due: int = 0

    def ahead(self, tick):
        return self.path[min((tick - self.left) // self.pace, len(self.path) - 1) :]

    def set_out(self, tick, sink, path):
        self.sink, self.path, self.left, self.due = sink, path, tick, tick + len(path) * self.pace
        self.reserve(1)

    def reserve(self, sign):
        self.sink.bins[self.rule.trip.resource].reserved += sign * self.rule.trip.load


class Roads:
    def __init__(self, design, units):
        self.design, self.units, self.agents = design, units, []
        self.laid = {name: set() for name in design.networks}
        self.happened = Counter()  # so that a test can tell what its games have tried

    def send(self, tick, rule, home):
        if way := self.way_to_sink(rule.trip, beside(home.at), home):
            self.agents.append(agent := Agent(rule, home, self.design.paces[rule.trip.agent]))
            agent.set_out(tick, *way)
        return bool(way)

    def recall(self, count):
        """Undo the sending of all but the first so many."""
        while len(self.agents) > count:
            self.agents.pop().reserve(-1)
            self.happened["recalled"] += 1

    def way_to_sink(self, trip, starts, home):
        for destination in trip.destinations:
            sinks = [u for u in self.units if (destination, trip.resource) in u.kind.sinks and u is not home]
            if way := self.way_to(trip, starts, sinks):
                self.happened["second choice"] += destination != trip.destinations[0]
                return way
        return None

    def way_to(self, trip, starts, units):
        """The nearest of them that has room, and the path there."""
        roomy = [
            unit
            for unit in units
            if trip.resource in unit.bins and unit.bins[trip.resource].room >= trip.load
        ]
        paths = [[tile] for tile in starts if tile in self.laid[trip.network]] if roomy else []
        seen = {path[0] for path in paths}
        doors = {tile: unit for unit in reversed(roomy) for tile in beside(unit.at)}
        for path in paths:
            if path[-1] in doors:
                return doors[path[-1]], path
            for tile in beside(path[-1]):
                if tile in self.laid[trip.network] and tile not in seen:
                    seen.add(tile)
                    paths.append([*path, tile])
        return None

    def clear(self, tick, tiles):
        self.laid = {name: laid - tiles for name, laid in self.laid.items()}
        self.halt(tick, lambda agent: agent.sink and tiles.intersection(agent.ahead(tick)))

    def halt(self, tick, is_stopped):
        for agent in filter(is_stopped, self.agents):
            agent.reserve(-1)
            agent.sink, agent.path, agent.due = None, agent.ahead(tick)[:1], tick + 1

    def move(self, tick):
        for agent in [agent for agent in self.agents if agent.sink and agent.due == tick]:
            agent.reserve(-1)
            agent.sink.bins[agent.rule.trip.resource].amount += agent.rule.trip.load
            self.agents.remove(agent)
            self.happened["arrived"] += 1
        for rule in self.design.rules.values():
            for agent in self.agents:
                if agent.rule is rule and agent.due == tick:
                    self.happened[self.retry(tick, agent)] += 1

    def retry(self, tick, agent):
        trip, (x, y) = agent.rule.trip, agent.path[0]
        starts = sorted(
            self.laid[trip.network], key=lambda t: (abs(t[0] - x) + abs(t[1] - y), reading_order(t))
        )[:1]
        if way := self.way_to_sink(trip, starts, agent.home):
            agent.set_out(tick, *way)
            return "found another"
        if agent.home in self.units and (way := self.way_to(trip, starts, [agent.home])):
            agent.set_out(tick, *way)
            return "went home"
        agent.due = tick + RETRY_TICKS
        return "waited"
