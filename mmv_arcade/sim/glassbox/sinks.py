"""Finding the nearest sink that has room for a load."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.tiles import Ints, Mask
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.layers import Land
from mmv_arcade.sim.glassbox.networks import Doors, Network, Route
from mmv_arcade.sim.glassbox.script import Errand
from mmv_arcade.sim.glassbox.unit_table import NO_BIN, Roster
from mmv_arcade.sim.glassbox.work_budget import BY_HAND, IN_COLUMN, Meter

STEP_WORK = 40  # of tracing a path back by one cell


class Booking(NamedTuple):
    unit: int
    path: Route
    loads: int


class Frontage:
    """Where the units meet one network."""

    def __init__(self, network: Network, cells: Ints) -> None:
        self.network, self.table = network, network.doors(cells)
        self.doors: list[Doors] = [tuple(door for door in row if door >= 0) for row in self.table.tolist()]
        self.units_at: dict[int, list[int]] = defaultdict(list)  # in build order
        for unit, doors in enumerate(self.doors):
            for door in doors:
                self.units_at[door].append(unit)


class _Destination(NamedTuple):
    takes: Mask  # by unit
    open_at: Ints  # by cell: how many of its sinks beside it have room
    open_in: Counter[int]  # the same by region, so that a hopeless search is never begun


class Sinks:
    """An errand's sinks, with their room as it stood when this was made, less what has been booked since.

    Booking reserves nothing by itself: the caller does that, for the bookings that it keeps.
    """

    def __init__(self, world: World, errand: Errand, meter: Meter) -> None:
        roster, network = world.the(Roster), world.the(Land).networks[errand.network]
        self.frontage, self._load = _frontage(roster, network, errand.network), errand.load
        rows = roster.rows(errand.resource)
        meter.charge(20 * BY_HAND + 10 * IN_COLUMN * len(rows) + network.grid.size)
        self._meter, self._searched = meter, dict[Doors, int]()
        self.room = np.zeros(len(rows), dtype=np.int64)
        self.room[rows != NO_BIN] = world.the(BinTable).room(rows[rows != NO_BIN])
        self._destinations = []
        for name in errand.destinations:
            takes = np.zeros(len(rows), dtype=bool)
            takes[roster.taking(name, errand.resource)] = True
            doors = self.frontage.table[takes & (self.room >= errand.load)].ravel()
            doors = doors[doors >= 0]
            open_at = np.bincount(doors, minlength=network.grid.size)
            self._destinations.append(_Destination(takes, open_at, Counter(network.regions[doors].tolist())))

    @property
    def all_full(self) -> bool:
        return not any(any(destination.open_in.values()) for destination in self._destinations)

    def book(self, doors: Doors, loads: int, sender: int | None) -> list[Booking]:
        """Room for as many of the loads as there is, nearest first. None of it is the sender's own."""
        own = 0 if sender is None else max(0, int(self.room[sender]))
        if sender is not None and own:
            self.use(sender, own)
        bookings = []
        for destination in self._destinations:
            while loads and (booking := self._nearest(destination, doors, loads)):
                bookings.append(booking)
                loads -= booking.loads
                self.use(booking.unit, booking.loads * self._load)
        if sender is not None and own:
            self.use(sender, -own)
        return bookings

    def book_home(self, start: int, home: int) -> list[Booking]:
        """Room for one load in the unit that sent it, which need not be a sink."""
        regions, doors = self.frontage.network.regions, self.frontage.doors[home]
        if self.room[home] < self._load or all(regions[door] != regions[start] for door in doors):
            return []
        self.use(home, self._load)
        return [Booking(home, self._path((start,), lambda cells: np.isin(cells, doors)), 1)]

    def cancel(self, bookings: list[Booking]) -> None:
        for booking in bookings:
            self.use(booking.unit, -booking.loads * self._load)

    def use(self, unit: int, room: int) -> None:
        """Take up some of a unit's room or, below 0, give it back."""
        before = int(self.room[unit])
        self.room[unit] = before - room
        if opened := (before - room >= self._load) - (before >= self._load):
            for takes, open_at, open_in in self._destinations:
                for door in self.frontage.doors[unit] if takes[unit] else ():
                    open_at[door] += opened
                    open_in[int(self.frontage.network.regions[door])] += opened

    def _nearest(self, destination: _Destination, doors: Doors, loads: int) -> Booking | None:
        network, (takes, open_at, open_in) = self.frontage.network, destination
        if not any(open_in[int(network.regions[door])] for door in doors):
            return None
        path = self._path(doors, lambda cells: open_at.take(cells) > 0)
        beside = self.frontage.units_at[int(path[-1])]
        unit = next(unit for unit in beside if takes[unit] and self.room[unit] >= self._load)
        return Booking(unit, path, min(loads, int(self.room[unit]) // self._load))

    def _path(self, doors: Doors, wanted: Callable[[Route], Mask]) -> Route:
        path, nearer = self.frontage.network.path(doors, wanted)
        further = max(nearer - self._searched.get(doors, 0), 0)
        self._searched[doors] = self._searched.get(doors, 0) + further
        self._meter.charge(2 * BY_HAND + nearer + STEP_WORK * len(path), searched=further)
        return path


def _frontage(roster: Roster, network: Network, name: str) -> Frontage:
    latest: list[Frontage] = roster.kept(("frontage", name), list)
    if not latest or latest[0].network is not network:
        latest[:] = [Frontage(network, roster.cells)]
    return latest[0]
