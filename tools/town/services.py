"""The planner's services, bus stops, projects and landmarks."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.town.orders import RepairUnit
from tools.town.zoning import Zoning


class Need(NamedTuple):
    complaint: str
    wanted_from: int  # people
    kinds: tuple[str, ...]  # the smallest first


NEEDS = {
    "water": Need("noWater", 0, ("pump", "waterworks")),
    "garbage": Need("garbagePilesUp", 330, ("landfill", "incinerator")),
    "fire": Need("noFireCover", 700, ("firestation",)),
    "clinic": Need("noClinic", 1200, ("clinic", "hospital")),
    "school": Need("noSchool", 2000, ("school", "college")),
    "parks": Need("noPark", 2400, ("park",)),
    "police": Need("noPolice", 3200, ("policestation",)),
}
SETTLING_DAYS = 3  # that a new service gets to reach its homes
LARGE_FROM = 14_000  # people
PEOPLE_FOR_A_STOP = 900
PARK_SPACING, SUBURBS_FROM = 4, 22  # steps, and steps from the centre
TOWER_LAND = 66  # a land value that is nearly enough


class Services:
    def __init__(self, zoning: Zoning, ignored: Collection[str] = ()) -> None:
        self.zoning, self.mayor, self._ignored = zoning, zoning.mayor, ignored
        self._built_on = dict.fromkeys(NEEDS, -SETTLING_DAYS)

    def plan(self, day: int) -> None:
        mayor, people = self.mayor, self.mayor.figure("Population")
        for name, (complaint, wanted_from, kinds) in NEEDS.items():
            on_sale = [kind for kind in kinds if mayor.is_on_sale(kind)]
            if name in self._ignored or people < wanted_from or not on_sale:
                continue
            serves = sum(
                len(mayor.cells_of(kind)) * mayor.rules.script.units[kind].constants["serves"]
                for kind in kinds
            )
            unserved, homes = mayor.complaining(complaint), mayor.cells_of("Home")
            too_few = serves <= people * (1.2 if name == "water" else 1.04)
            too_far = len(unserved) * 14 > len(homes) and day >= self._built_on[name] + SETTLING_DAYS
            if too_few or (too_far and serves < people * 1.6 + 2000):
                kind = on_sale[-1 if too_few and people >= LARGE_FROM else 0]
                if self._build(name, kind, unserved if unserved.size else homes, mayor.cells_of(*kinds)):
                    self._built_on[name] = day

    def add_bus_stop(self) -> None:
        """In the thickest housing that has none."""
        mayor, stops = self.mayor, self.mayor.cells_of("BusStop")
        homes = np.concatenate(
            [mayor.cells_of("Home"), *[mayor.cells_of("Flats")] * 3, *[mayor.cells_of("Tower")] * 14]
        )
        for stop in stops.tolist():
            homes = homes[mayor.distance(stop)[homes] > 3]
        if (
            mayor.is_on_sale("busstop")
            and homes.size
            and len(stops) * PEOPLE_FOR_A_STOP < mayor.figure("Population")
        ):
            self.zoning.build_near("busstop", self._thickest(homes, 4))

    def grant_wishes(self) -> None:
        """Give a park to the best home that wants better land, and an avenue to one that wants that."""
        mayor, streets = self.mayor, self.zoning.streets
        value, green = mayor.layers.maps["landvalue"], mayor.layers.maps["greenery"] > 0
        homes = np.concatenate([mayor.complaining("wishForValue"), mayor.complaining("wishForCentre")])
        homes = homes[mayor.distance(mayor.grid.of(streets.centre))[homes] <= SUBURBS_FROM]
        for park in np.flatnonzero(green).tolist():
            homes = homes[mayor.distance(park)[homes] > PARK_SPACING]
        for home in homes[np.argsort(-value[homes], kind="stable")][:8].tolist():
            if self.zoning.build_near("park", home, mayor.distance(home) <= 2, on_credit=False):
                break
        flats = mayor.complaining("wishForAvenue")
        for home in flats[value[flats] >= TOWER_LAND][:1].tolist():
            street = streets.roads & streets.rows & (abs(mayor.y - mayor.y[home]) == 1)
            streets.lay("avenue", np.flatnonzero(street & (mayor.distance(home) <= 7)), on_credit=False)

    def repair(self) -> None:
        """Repair the cheapest broken project, on credit if need be."""
        mayor = self.mayor
        orders = [RepairUnit(mayor.grid.tile(cell)) for cell in mayor.cells_of("BrokenProject")]
        if orders:
            mayor.order(min(orders, key=lambda order: order.price(mayor.world)))

    def save_for_projects(self) -> None:
        """Build the cheapest that is wanting, with cash that is to spare."""
        mayor = self.mayor
        kinds = (kind.id for family in ("project", "landmark") for kind in mayor.rules.script.family(family))
        wanting = [kind for kind in kinds if mayor.is_on_sale(kind) and not mayor.cells_of(kind).size]
        for kind in sorted(wanting, key=lambda kind: mayor.rules.kind(kind).price(1))[:1]:
            if kind in ("sealeddump", "recycling", "heatplant"):
                if mayor.can_pay(mayor.rules.kind(kind).price(1), on_credit=False):
                    self.zoning.build_in_works(kind)
            else:
                self.zoning.build_near(kind, mayor.grid.of(self.zoning.streets.centre), on_credit=False)

    def _build(self, need: str, kind: str, homes: Ints, others: Ints) -> bool:
        mayor, streets = self.mayor, self.zoning.streets
        if need == "garbage":
            return bool(self.zoning.build_in_works(kind))
        for other in others.tolist():  # of the homes, those that are far from the last one come first
            if (far := homes[mayor.distance(other)[homes] > 6]).size:
                homes = far
        middle = self._thickest(homes, 8) if homes.size else mayor.grid.of(streets.centre)
        shore = streets.beside(streets.water | streets.beside(streets.water)) if need == "water" else None
        return bool(self.zoning.build_near(kind, middle, shore))

    def _thickest(self, cells: Ints, radius: int) -> int:
        """The one of these cells that has the most others within a radius."""
        some, x, y = cells[:: len(cells) // 200 + 1], self.mayor.x, self.mayor.y
        steps = abs(x[some, None] - x[cells]) + abs(y[some, None] - y[cells])
        return int(some[(steps <= radius).sum(axis=1).argmax()])
