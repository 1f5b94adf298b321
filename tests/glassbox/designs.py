"""A script as plain data. The game reads it as text, and the reference engine directly."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Store(NamedTuple):
    """A global, a map or a unit's bin."""

    capacity: int | None
    start: int = 0
    diffuse: int = 0
    spill: bool = False
    forest: int | None = None

    def __str__(self):
        numbers = {
            "capacity": self.capacity,
            "start": self.start,
            "diffuse": self.diffuse or None,
            "forest": self.forest,
        }
        return " ".join(f"{key} {n}" for key, n in numbers.items() if n is not None) + " spill" * self.spill


class Trip(NamedTuple):
    resource: str
    load: int
    destinations: list[str]
    agent: str
    network: str


@dataclass
class Rule:
    name: str
    block: str
    lines: list[tuple[str, str, str, int]] = field(default_factory=list)  # scope, resource, verb, amount
    rate: int = 1
    time_of_day: str | None = None
    least: int = 1
    most: int = 1
    sample: int | None = None
    creates: str | None = None
    trip: Trip | None = None
    chains: dict[str, str] = field(default_factory=dict)  # by onFail and onSuccess

    def written(self):
        yield f"{self.block} {self.name}"
        yield f"timeTrigger Day {self.time_of_day}" if self.time_of_day else f"rate {self.rate}"
        yield f"applyCount {self.least} {self.most}"
        yield from (" ".join(map(str, line)) for line in self.lines)
        if self.sample:
            yield f"sample random -count {self.sample}"
        if self.creates:
            yield f"createUnit -id {self.creates}"
        if trip := self.trip:
            yield f"options -sendTo {' -or '.join(trip.destinations)} -via {trip.agent} -using {trip.network}"
            yield f"agent {trip.resource} out {trip.load}"
        yield from (f"{keyword} {name}" for keyword, name in self.chains.items())
        yield from (f"successEvent effect {self.name}", f"failEvent alert {self.name}", "end")


@dataclass
class Kind:
    heading: str
    bins: dict[str, Store]
    rules: list[str]
    sinks: list[tuple[str, str]]
    radius: int = 0
    extras: tuple[str, ...] = ()

    def written(self):
        yield self.heading
        yield from (f"bin {name} {store}" for name, store in self.bins.items())
        yield from (f"rules {name}" for name in self.rules)
        yield from (f"sink {destination} {resource}" for destination, resource in self.sinks)
        yield from (f"radius {self.radius}", *self.extras, "end")


@dataclass
class Design:
    globals: dict[str, Store]
    maps: dict[str, Store]
    networks: list[str]
    paces: dict[str, int]  # by agent
    kinds: dict[str, Kind]
    zones: dict[str, list[str]]
    rules: dict[str, Rule]

    def written(self):
        for rule in self.rules.values():
            yield from rule.written()
        for kind in self.kinds.values():
            yield from kind.written()
        for name, rules in self.zones.items():
            yield from (f"zone {name}", *(f"rules {rule}" for rule in rules), "end")
        yield from (f"global {name} {store}" for name, store in self.globals.items())
        yield from (f"map {name} {store}" for name, store in self.maps.items())
        yield from (f"network {name} cost 0" for name in self.networks)
        yield from (f"agent {name} ticksPerTile {pace}" for name, pace in self.paces.items())
