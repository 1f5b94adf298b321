"""Finding the nearest sink that has room for a load."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.tiles import Ints, Mask
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.networks import Entrances, Network, Route
from mmv_arcade.sim.glassbox.script import AgentOrder
from mmv_arcade.sim.glassbox.unit_table import NO_BIN, UnitTable
from mmv_arcade.sim.glassbox.work_budget import PYTHON_WORK, VECTOR_WORK, WorkBudget

STEP_WORK = 40  # of tracing a path back by one cell


class Booking(NamedTuple):
    unit: int
    path: Route
    loads: int


class NetworkAccess:
    """The entrances of every unit to one network."""

    def __init__(self, network: Network, cells: Ints) -> None:
        self.network, self.table = network, network.entrances(cells)
        self.entrances: list[Entrances] = [
            tuple(entrance for entrance in row if entrance >= 0) for row in self.table.tolist()
        ]
        self.units_at: dict[int, list[int]] = defaultdict(list)  # in build order
        for unit, entrances in enumerate(self.entrances):
            for entrance in entrances:
                self.units_at[entrance].append(unit)


class _Destination(NamedTuple):
    takes: Mask  # by unit
    open_at: Ints  # by cell: how many of its sinks beside it have room
    open_in: Counter[int]  # the same by region, so that a hopeless search is never begun


class Sinks:
    """The sinks of an agent order, with a snapshot of their room, less what has been booked since.

    Booking reserves nothing by itself: the caller does that, for the bookings that it keeps.
    """

    def __init__(self, world: World, order: AgentOrder, budget: WorkBudget) -> None:
        unit_table, network = world.resource(UnitTable), world.resource(Layers).networks[order.network]
        self.access, self._load = _network_access(unit_table, network, order.network), order.load
        rows = unit_table.rows(order.resource)
        budget.charge(20 * PYTHON_WORK + 10 * VECTOR_WORK * len(rows) + network.grid.size)
        self._budget, self._searched = budget, dict[Entrances, int]()
        self.room = np.zeros(len(rows), dtype=np.int64)
        self.room[rows != NO_BIN] = world.resource(BinTable).room(rows[rows != NO_BIN])
        self._destinations = []
        for name in order.destinations:
            takes = np.zeros(len(rows), dtype=bool)
            takes[unit_table.taking(name, order.resource)] = True
            entrances = self.access.table[takes & (self.room >= order.load)].ravel()
            entrances = entrances[entrances >= 0]
            open_at = np.bincount(entrances, minlength=network.grid.size)
            self._destinations.append(
                _Destination(takes, open_at, Counter(network.regions[entrances].tolist()))
            )

    @property
    def all_full(self) -> bool:
        return not any(any(destination.open_in.values()) for destination in self._destinations)

    def book(self, entrances: Entrances, loads: int, sender: int | None) -> list[Booking]:
        """Book room for as many loads as fit, nearest first, and never in the sender."""
        own = 0 if sender is None else max(0, int(self.room[sender]))
        if sender is not None and own:
            self.use(sender, own)
        bookings = []
        for destination in self._destinations:
            while loads and (booking := self._nearest(destination, entrances, loads)):
                bookings.append(booking)
                loads -= booking.loads
                self.use(booking.unit, booking.loads * self._load)
        if sender is not None and own:
            self.use(sender, -own)
        return bookings

    def book_home(self, start: int, home: int) -> list[Booking]:
        """Book room for one load in the unit that sent it, which need not be a sink."""
        regions, entrances = self.access.network.regions, self.access.entrances[home]
        if self.room[home] < self._load or all(regions[entrance] != regions[start] for entrance in entrances):
            return []
        self.use(home, self._load)
        return [Booking(home, self._path((start,), lambda cells: np.isin(cells, entrances)), 1)]

    def cancel(self, bookings: list[Booking]) -> None:
        for booking in bookings:
            self.use(booking.unit, -booking.loads * self._load)

    def use(self, unit: int, room: int) -> None:
        """Use up some of a unit's room; a negative amount gives it back."""
        before = int(self.room[unit])
        self.room[unit] = before - room
        if opened := (before - room >= self._load) - (before >= self._load):
            for takes, open_at, open_in in self._destinations:
                for entrance in self.access.entrances[unit] if takes[unit] else ():
                    open_at[entrance] += opened
                    open_in[int(self.access.network.regions[entrance])] += opened

    def _nearest(self, destination: _Destination, entrances: Entrances, loads: int) -> Booking | None:
        network, (takes, open_at, open_in) = self.access.network, destination
        if not any(open_in[int(network.regions[entrance])] for entrance in entrances):
            return None
        path = self._path(entrances, lambda cells: open_at.take(cells) > 0)
        beside = self.access.units_at[int(path[-1])]
        unit = next(unit for unit in beside if takes[unit] and self.room[unit] >= self._load)
        return Booking(unit, path, min(loads, int(self.room[unit]) // self._load))

    def _path(self, entrances: Entrances, wanted: Callable[[Route], Mask]) -> Route:
        path, nearer = self.access.network.path(entrances, wanted)
        further = max(nearer - self._searched.get(entrances, 0), 0)
        self._searched[entrances] = self._searched.get(entrances, 0) + further
        self._budget.charge(2 * PYTHON_WORK + nearer + STEP_WORK * len(path), searched=further)
        return path


def _network_access(unit_table: UnitTable, network: Network, name: str) -> NetworkAccess:
    latest: list[NetworkAccess] = unit_table.cached(("access", name), list)
    if not latest or latest[0].network is not network:
        latest[:] = [NetworkAccess(network, unit_table.cells)]
    return latest[0]
