"""The table of travelling agents. A position follows from the path and the clock, so moving is free."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.glassbox.networks import Route
from mmv_arcade.sim.glassbox.script import Script

MAX_AGENTS = 200_000
MAX_STEPS = 10_000_000  # remaining, over all agents
NOWHERE = 0  # the sink of an agent that waits
ARRIVED = 2**63 - 1  # the due tick of one that has arrived

AGENT = np.dtype(
    [
        ("serial", np.int64),
        ("rule", np.int64),  # its rule, by its index in the script's `agent_orders`
        ("home", np.int64),  # an entity, like the sink
        ("sink", np.int64),
        ("left", np.int64),  # the tick in which it started on its path
        ("due", np.int64),  # the tick in which it arrives or, if it waits, retries
        ("path", np.int64),  # its offset in the array of steps
        ("length", np.int64),
    ]
)


@dataclass
class _Summary:
    """Cached, contiguous copies of what every tick reads from the records."""

    due: Ints
    steps: int  # the total length of all paths


class AgentTable:
    """All agents, as a record array. Arrivals are only marked, so that a tick need not copy the rest."""

    def __init__(self, script: Script) -> None:
        self._script = script
        orders = [rule.agent_order for rule in script.agent_orders if rule.agent_order]
        self.loads = np.array([order.load for order in orders], dtype=np.int64)
        self.paces = np.array([script.agents[order.agent].ticks_per_tile for order in orders], dtype=np.int64)
        self._records: NDArray[Any] = np.zeros(0, dtype=AGENT)  # with spare capacity at the end
        self._written = self.count = 0
        self._summary: _Summary | None = None
        self.sent = 0
        self._steps, self._used = np.zeros(256, dtype=np.int32), 0

    def __copy__(self) -> AgentTable:
        clone = AgentTable(self._script)
        clone.agents, clone.sent = self.agents.copy(), self.sent
        clone._steps, clone._used = self._steps[: self._used].copy(), self._used
        return clone

    @property
    def agents(self) -> NDArray[Any]:
        """The live records in order of serial, which the caller may change."""
        self._summary = None
        if self.count < self._written:
            records = self._records[: self._written]
            self.agents = records.compress(records["due"] != ARRIVED)
        return self._records[: self.count]

    @agents.setter
    def agents(self, agents: NDArray[Any]) -> None:
        self._records, self._summary = agents, None
        self._written = self.count = len(agents)

    def take_arrivals(self, tick: int) -> tuple[NDArray[Any], bool]:
        """Remove and return the agents that arrive, and whether any waiting agent is due to retry."""
        summary = self._summarised()
        due = np.flatnonzero(summary.due[: self._written] <= tick)
        arriving = due[self._records["sink"][due] != NOWHERE]
        arrivals = self._records.take(arriving)
        self._records["due"][arriving] = summary.due[arriving] = ARRIVED
        self.count, summary.steps = self.count - len(arriving), summary.steps - int(arrivals["length"].sum())
        return arrivals, len(arriving) < len(due)

    def send(self, order: int, tick: int, trips: Sequence[tuple[int, int, Route, int]]) -> None:
        """Add agents. Each trip is a home, a sink, a path, and how many agents take it."""
        homes, sinks, paths, counts = zip(*trips, strict=True)
        lengths = np.array([len(path) for path in paths])
        fresh = np.zeros(len(trips), dtype=AGENT)
        fresh["rule"], fresh["home"], fresh["sink"], fresh["left"] = order, homes, sinks, tick
        fresh["length"], fresh["due"] = lengths, tick + lengths * self.paces[order]
        fresh["path"] = self.keep(np.concatenate(paths)) + np.cumsum(lengths) - lengths
        fresh = fresh.repeat(counts)
        fresh["serial"] = np.arange(self.sent, self.sent + len(fresh))
        self._append(fresh)
        self.sent += len(fresh)

    def keep(self, cells: Sequence[int] | NDArray[Any]) -> int:
        """Store a path's cells, and return their offset."""
        if self._used + len(cells) > len(self._steps):
            self._compact(len(cells))
        self._steps[self._used : self._used + len(cells)] = cells
        self._used += len(cells)
        return self._used - len(cells)

    def step_of(self, agents: NDArray[Any], tick: int) -> Ints:
        steps: Ints = np.minimum((tick - agents["left"]) // self.paces[agents["rule"]], agents["length"] - 1)
        return steps

    def steps_to_spare(self, tick: int) -> int:
        """How many more steps MAX_STEPS allows. Only steps ahead count, since a save keeps no others."""
        return MAX_STEPS - int((self.agents["length"] - self.step_of(self.agents, tick)).sum())

    @property
    def min_steps_to_spare(self) -> int:
        """A quick lower bound on `steps_to_spare`."""
        return MAX_STEPS - self._summarised().steps

    def cell_at(self, agents: NDArray[Any], steps: Any) -> Ints:
        places: Ints = agents["path"] + np.minimum(steps, agents["length"] - 1)
        return self._steps[places].astype(np.int64)

    def paths(self, first: Any = 0) -> tuple[Ints, Ints]:
        """All agents' paths concatenated, each from its `first` step; and the agent of each cell."""
        lengths = self.agents["length"] - first
        owners = np.repeat(np.arange(len(lengths)), lengths)
        return self._steps[_spans(self.agents["path"] + first, lengths)].astype(np.int64), owners

    def _append(self, fresh: NDArray[Any]) -> None:
        if self._written + len(fresh) > len(self._records):
            self._records = _joined(self.agents, np.zeros(self.count // 2 + len(fresh), dtype=AGENT))
        summary, places = self._summarised(), slice(self._written, self._written + len(fresh))
        self._records[places], summary.due[places] = fresh, fresh["due"]
        summary.steps += int(fresh["length"].sum())
        self._written, self.count = self._written + len(fresh), self.count + len(fresh)

    def _summarised(self) -> _Summary:
        if self._summary is None:
            self._summary = _Summary(
                self._records["due"].copy(), int(self._records["length"][: self._written].sum())
            )
        return self._summary

    def _compact(self, wanted: int) -> None:
        """Drop unused paths, and make room for `wanted` more steps."""
        starts, first, shared = np.unique(self.agents["path"], return_index=True, return_inverse=True)
        lengths = self.agents["length"][first]
        self._used = int(lengths.sum())
        steps = np.zeros(2 * (self._used + wanted) + len(self.agents), dtype=np.int32)
        steps[: self._used] = self._steps[_spans(starts, lengths)]
        self._steps, self.agents["path"] = steps, (np.cumsum(lengths) - lengths)[shared]


def _spans(starts: Ints, lengths: Ints) -> Ints:
    indices: Ints = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
    return indices


def _joined(one: NDArray[Any], other: NDArray[Any]) -> NDArray[Any]:
    """Concatenate records as plain integers, since numpy would copy them field by field."""
    return np.concatenate([one.view(np.int64), other.view(np.int64)]).view(AGENT)
