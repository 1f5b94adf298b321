"""Traffic in a save and in the hash."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Ge, Le

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.feature import InvalidState, Record
from mmv_arcade.engine.fields import Parts
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.agents import MAX_AGENTS
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.traffic.booking import attach
from mmv_arcade.sim.glassbox.traffic.driving import follow_networks
from mmv_arcade.sim.glassbox.traffic.queues import MAX_STEPS, STRANDED, LinkQueues, Traffic
from mmv_arcade.sim.glassbox.traffic.tables import AGENT, LINK, MOST_DELAY, SAVED_FIELDS, Listing, Steps
from mmv_arcade.sim.glassbox.travel import agent_order
from mmv_arcade.sim.glassbox.unit_table import NO_BIN, UnitTable

ROWS_PER_LINE, STEPS_PER_LINE = 8192, 1 << 20
Value = Annotated[int, Ge(0), Le(2**31 - 1)]
Tables = dict[str, dict[str, Ints]]

_COLUMNS = {
    "links": ("place", *(LINK.names or ())),
    "agents": ("place", "outside", *SAVED_FIELDS),
    "stranded": STRANDED.names or (),
}


@dataclass
class _Part:
    """Some rows of one of a network's tables, or some of its steps as digits."""

    network: str
    table: str
    columns: dict[str, list[Value]]
    steps: str


@dataclass
class _Totals:
    trips: Parts


def traffic_hash(world: World) -> dict[str, object]:
    digests = {}
    for name, queues in world.resource(Traffic).networks.items():
        tables, steps = _tables(queues)
        digest = hashlib.sha256(steps.data)
        for columns in tables.values():
            for column in columns.values():
                digest.update(np.ascontiguousarray(np.append(column, len(column)), dtype="<i4").data)
        digests[name] = digest.hexdigest()
    return {"traffic": [world.resource(Traffic).trips, digests]}


def _tables(queues: LinkQueues) -> tuple[Tables, Steps]:
    (agents, places, outside), steps = queues.packed()
    used = np.flatnonzero(queues.links != np.zeros(1, LINK))
    return {
        "links": {"place": queues.graph.places_of(used)}
        | {name: queues.links[name][used] for name in _COLUMNS["links"][1:]},
        "agents": {"place": places, "outside": outside * 1} | {name: agents[name] for name in SAVED_FIELDS},
        "stranded": {name: queues.stranded[name] for name in _COLUMNS["stranded"]},
    }, steps


def _save(world: World) -> Iterator[_Part]:
    for network, queues in world.resource(Traffic).networks.items():
        tables, steps = _tables(queues)
        for table, columns in tables.items():
            for first in range(0, len(columns[_COLUMNS[table][0]]), ROWS_PER_LINE):
                rows = {
                    name: column[first : first + ROWS_PER_LINE].tolist() for name, column in columns.items()
                }
                yield _Part(network, table, rows, "")
        for first in range(0, len(steps), STEPS_PER_LINE):
            yield _Part(
                network, "steps", {}, (steps[first : first + STEPS_PER_LINE] + ord("0")).tobytes().decode()
            )


def _load_totals(world: World, records: Iterator[_Totals]) -> None:
    follow_networks(world)
    for saved in records:
        world.resource(Traffic).trips = saved.trips


def _load(world: World, records: Iterator[_Part]) -> None:
    traffic, parts = world.resource(Traffic), defaultdict[str, list[_Part]](list)
    for part in records:
        lengths, names = set(map(len, part.columns.values())), {**_COLUMNS, "steps": ()}.get(part.table)
        if part.network not in traffic.networks or tuple(part.columns) != names or len(lengths) > 1:
            raise InvalidState("this is no part of the level's traffic")
        parts[part.network].append(part)
    if traffic.count:
        raise InvalidState("the traffic is not all together")
    follow_networks(world)
    for network, own in parts.items():
        tables = {
            table: {
                name: np.array(
                    [v for part in own if part.table == table for v in part.columns[name]], np.int64
                )
                for name in names
            }
            for table, names in _COLUMNS.items()
        }
        steps = np.frombuffer("".join(part.steps for part in own).encode("ascii", "replace"), np.uint8) - ord(
            "0"
        )
        _load_links(traffic.networks[network], tables["links"])
        _load_agents(world, network, tables["agents"], steps.astype(np.uint8))
        _load_stranded(world, network, tables["stranded"])
    _require(traffic.count <= MAX_AGENTS, "the agents are above the limit on their number")


def _load_links(queues: LinkQueues, columns: dict[str, Ints]) -> None:
    links = _links_at(queues, columns.pop("place"))
    _require((columns["delay"] <= MOST_DELAY).all(), "no link can have such a delay")
    for name, column in columns.items():
        _require((column <= 2**30).all(), "no link can be in such a state")
        queues.links[name][links] = column


def _load_agents(world: World, network: str, columns: dict[str, Ints], steps: Steps) -> None:
    """The kernels check no bounds, so every path is followed to its sink first."""
    queues, units = world.resource(Traffic).networks[network], world.resource(UnitTable)
    places, step, last_step = columns["place"], columns["step"], columns["last_step"]
    agents = np.zeros(len(places), AGENT)
    for name in SAVED_FIELDS:
        agents[name] = columns[name]
    _links_at(queues, places)
    _check_rules(world, network, columns)
    ends = np.unique(np.append(last_step, -1))
    apart = (step <= last_step) & (step > ends[ends.searchsorted(last_step) - 1]) & (last_step < len(steps))
    cause = "no agent could have such a path"
    _require(apart.all() and (steps < 4).all() and (last_step - step + 1).sum() <= MAX_STEPS, cause)
    listing = Listing(agents, places, columns["outside"] > 0)
    last_links = queues.last_links(listing, steps)
    _require((last_links >= 0).all() and (steps[step] == places % 4).all(), cause)
    _require(np.isin(agents["sink"], units.entities).all(), "there is no such sink")
    sinks = units.index_of(agents["sink"])
    _require((queues.graph.exits[last_links] == units.cells[sinks]).all(), cause)
    for number in np.unique(agents["rule"]).tolist():
        order, own = agent_order(world, number), agents["rule"] == number
        _require((units.rows(order.resource)[sinks[own]] != NO_BIN).all(), "there is no such sink")
        attach(world, attached := agents[own], order)
        agents[own] = attached
    queues.replace(listing, steps)


def _load_stranded(world: World, network: str, columns: dict[str, Ints]) -> None:
    queues = world.resource(Traffic).networks[network]
    _check_rules(world, network, columns)
    _require((columns["cell"] < queues.graph.network.grid.size).all(), "this agent is off the map")
    queues.stranded = np.zeros(len(columns["cell"]), STRANDED)
    for name, column in columns.items():
        queues.stranded[name] = column


def _links_at(queues: LinkQueues, places: Ints) -> Ints:
    _require((places < 4 * queues.graph.network.grid.size).all(), "this traffic is off the map")
    links = queues.graph.links_at(places)
    _require((links >= 0).all(), "this traffic is off its network")
    return links


def _check_rules(world: World, network: str, columns: dict[str, Ints]) -> None:
    numbers = range(len(world.resource(Script).agent_orders))
    own = [number for number in numbers if agent_order(world, number).network == network]
    _require(np.isin(columns["rule"], own).all(), "no such agent could have been sent")
    _require((columns["left"] <= world.resource(Clock).tick).all(), "this agent has not left yet")


def _require(holds: object, cause: str) -> None:
    if not holds:
        raise InvalidState(cause)


RECORDS = {
    "traffic": Record(
        _Totals, lambda world: [_Totals(world.resource(Traffic).trips)], _load_totals, (Traffic,)
    ),
    "queues": Record(_Part, _save, _load),
}
