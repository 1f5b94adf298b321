"""The reference rule engine, written as the manual reads: one unit, application and agent at a time."""

import operator
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor, inf

from mmv_arcade.engine.random_stream import RandomStream
from tests.glassbox.reference_roads import Roads, beside, reading_order

TESTS = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "greater": operator.gt,
    "less": operator.lt,
    "is": operator.eq,
}


@dataclass(eq=False)
class Bin:
    amount: int | Fraction
    capacity: float = inf
    reserved: int = 0

    @property
    def room(self):
        return self.capacity - self.amount - self.reserved


@dataclass(eq=False)
class Unit:
    kind: object
    at: tuple[int, int] | None
    bins: dict[str, Bin] = field(default_factory=dict)


class ReferenceEngine:
    """The game's own bins, such as Money and Powered, are set from outside before each tick."""

    def __init__(self, design, rows, seed):
        terrain = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
        self.design, self.seed, self.tick, self.tiles = design, seed, 0, list(terrain)
        self.open_land = {tile for tile in terrain if terrain[tile] in ".:"}
        self.globals = {name: _bin(store) for name, store in design.globals.items()}
        self.maps = {
            name: {tile: _bin(store, store.forest if terrain[tile] == "T" else None) for tile in terrain}
            for name, store in design.maps.items()
        }
        self.units, self.zones, self.events = [], {}, Counter()
        self.roads = Roads(design, self.units)

    def build(self, kind, tile):
        kind = self.design.kinds[kind]
        own = {"tier": Bin(1), "active": Bin(1), "powered": Bin("power 1" not in kind.extras)}
        self.units.append(Unit(kind, tile, own | {name: _bin(store) for name, store in kind.bins.items()}))

    def scrap(self, tile):
        (unit,) = (unit for unit in self.units if unit.at == tile)
        self.units.remove(unit)
        self.roads.halt(self.tick, lambda agent: agent.sink is unit)

    def lay(self, network, tiles):
        self.roads.laid[network] |= tiles & self.open_land - {unit.at for unit in self.units}

    def zone(self, name, tiles):
        self.zones |= dict.fromkeys(tiles & self.open_land, name)

    def clear(self, tiles):
        self.zones = {tile: name for tile, name in self.zones.items() if tile not in tiles}
        self.roads.clear(self.tick, tiles)

    def step(self):
        self.tick += 1
        for rule in self.design.rules.values():
            if self.is_due(rule):
                self.run(rule, self.targets(rule))
        if self.tick % 10 == 0:
            for name, store in self.design.maps.items():
                _diffuse(self.maps[name], store.diffuse)
        self.roads.move(self.tick)

    def is_due(self, rule):
        if rule.time_of_day is None:
            return self.tick % rule.rate == 0
        begins = (Fraction(1, 4) + Fraction(self.tick - 1, 240)) % 1  # the first tick begins at 06:00
        return begins <= Fraction(rule.time_of_day) < begins + Fraction(1, 240)

    def is_free(self, tile):
        taken = any(unit.at == tile for unit in self.units) or any(
            tile in way for way in self.roads.laid.values()
        )
        return tile in self.open_land and not taken

    def targets(self, rule):
        """A tile, or the game as a whole, is taken for a unit of no kind."""
        if rule.block == "unitRule":
            return [unit for unit in self.units if rule.name in unit.kind.rules]
        if rule.block == "globalRule":
            return [Unit(None, None)]
        if rule.block == "mapRule":
            return [Unit(None, tile) for tile in self.sample(rule, "", self.tiles)]
        picked = []
        for zone in (zone for zone, rules in self.design.zones.items() if rule.name in rules):
            picked += self.sample(
                rule, zone, [t for t in self.tiles if self.zones.get(t) == zone and self.is_free(t)]
            )
        return [Unit(None, tile) for tile in sorted(picked, key=reading_order)]

    def sample(self, rule, zone, tiles):
        if not rule.sample or rule.sample >= len(tiles):
            return tiles
        stream = RandomStream(self.seed, f"sample {rule.name} {zone}", self.tick)
        return [tiles[index] for index in stream.sample(len(tiles), rule.sample)]

    def run(self, rule, targets):
        outcomes = [(target, self.apply(rule, target)) for target in targets]
        for success, event, chain in ((False, "alert", "onFail"), (True, "effect", "onSuccess")):
            these = [target for target, outcome in outcomes if outcome == success]
            self.events[f"{event} {rule.name}"] += len(these)
            if chain in rule.chains:
                self.run(self.design.rules[rule.chains[chain]], these)

    def apply(self, rule, target):
        for scope, name, verb, amount in rule.lines:
            if verb in TESTS and not TESTS[verb](_held(self.bins(scope, name, target)), amount):
                return False
        if rule.creates and not self.is_free(target.at):
            return False
        before = [
            (one, one.amount) for scope, name, *_ in rule.lines for one in self.bins(scope, name, target)
        ]
        times, agent_count = 0, len(self.roads.agents)
        while times < rule.most and self.apply_once(rule, target):
            times += 1
        if times < rule.least:
            for one, amount in before:
                one.amount = amount
            self.roads.recall(agent_count)
        return times >= rule.least

    def apply_once(self, rule, target):
        taken, given = Counter(), Counter()
        for scope, name, verb, amount in rule.lines:
            if verb not in TESTS:
                (taken if verb == "in" else given)[scope, name] += amount
        changed = {key: self.bins(*key, target) for key in (*taken, *given)}
        for (scope, name), bins in changed.items():
            gain, spills = (
                given[scope, name] - taken[scope, name],
                scope == "map" and self.design.maps[name].spill,
            )
            if taken[scope, name] > max(_held(bins), 0) or (
                gain > max(sum(b.room for b in bins), 0) and not spills
            ):
                return False
        if rule.creates and not self.is_free(target.at):
            return False
        if rule.trip and not self.roads.send(self.tick, rule, target):
            return False
        for key, bins in changed.items():
            if key[0] == "map":
                _nearest_first(bins, taken[key], given[key])
            else:
                bins[0].amount += given[key] - taken[key]
        if rule.creates:
            self.build(rule.creates, target.at)
        return True

    def bins(self, scope, name, target):
        if scope == "beside":
            return [Bin(1) for tile in beside(target.at) if tile in self.roads.laid[name]]
        if scope != "map":
            return [(self.globals if scope == "global" else target.bins)[name]]
        (x, y), radius = target.at, target.kind.radius if target.kind else 0
        span = range(-radius, radius + 1)
        near = sorted((abs(dx) + abs(dy), y + dy, x + dx) for dx in span for dy in span)
        return [
            self.maps[name][x, y] for steps, y, x in near if steps <= radius and (x, y) in self.maps[name]
        ]


def _bin(store, start=None):
    return Bin(store.start if start is None else start, inf if store.capacity is None else store.capacity)


def _held(bins):
    return floor(sum(one.amount for one in bins))


def _nearest_first(bins, taken, given):
    for one in bins:
        part = min(taken, one.amount)
        one.amount, taken = one.amount - part, taken - part
    for one in bins:
        part = min(given, one.room)
        one.amount, given = one.amount + part, given - part


def _diffuse(bins, percent):
    before = {tile: one.amount for tile, one in bins.items()}
    for tile, amount in before.items():
        for other in beside(tile):
            if before.get(other, inf) < amount:
                share = (amount - before[other]) * percent // 100
                bins[tile].amount -= share
                bins[other].amount += share
