"""The planner's power: substations for every plot, plants for the peak, and lines that are not full."""

import numpy as np

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Scrap, Upgrade
from mmv_arcade.sim.grid.components import GridCity, GridPlant
from mmv_arcade.sim.grid.lines import line_between, lines, lines_at
from mmv_arcade.sim.grid.orders import Connect
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.kinds import SUBSTATION
from mmv_arcade.sim.rules import MILLI
from mmv_arcade.sim.town.substations import UNFED, feeders
from tools.town.zoning import FARMLAND, Zoning

KW_EACH = 4.6  # for each person, on a winter's evening


class Power:
    def __init__(self, zoning: Zoning, kw_each: float = KW_EACH) -> None:
        self.zoning, self.mayor, self._kw_each = zoning, zoning.mayor, kw_each

    def plan(self) -> None:
        self._add_plants()
        self._add_substations()
        self._strengthen_lines()

    def close_upwind_plants(self) -> None:
        """Scrap one plant among the homes, once the others can do without it."""
        for plant in self._firm_plants():
            if not self.zoning.downwind[self.mayor.grid.of(plant.at)]:
                self._add_plants(without=plant)
                if self._firm_kw(plant) >= self._wanted_kw():
                    ends = {
                        end
                        for line in lines_at(self.mayor.world, plant.at)
                        for end in (line.span.start, line.span.end)
                    }
                    self.mayor.order(Scrap(plant.at))
                    for end in sorted(ends - {plant.at}):
                        self._connect(end, "pylon")
                return

    def _firm_plants(self) -> list[GridPlant]:
        return [plant for plant in self.mayor.world.query(GridPlant) if not plant.unit.follows]

    def _firm_kw(self, without: GridPlant | None = None) -> int:
        return sum(
            p.rating.output * p.tier * MILLI for p in self._firm_plants() if not without or p.at != without.at
        )

    def _wanted_kw(self) -> float:
        peak = max((hour.demand for hour in self.mayor.world.resource(GridLog).summaries[-48:]), default=0)
        return max(self._kw_each * self.mayor.figure("Population"), 1.25 * peak) + 500

    def _add_plants(self, without: GridPlant | None = None) -> None:
        """Mostly coal once the town is large, with a third of gas, which follows the hours."""
        mayor = self.mayor
        while self._firm_kw(without) < self._wanted_kw():
            plants = [p for p in self._firm_plants() if self.zoning.downwind[mayor.grid.of(p.at)]]
            gas = sum(p.rating.output * p.tier * MILLI for p in plants if p.kind.id == "gas")
            kind = (
                "coal"
                if mayor.is_on_sale("coal") and gas > 10_000 and gas * 5 > self._firm_kw() * 2
                else "gas"
            )
            # No plant is let grow past a quarter of the whole, so that a fault is not a disaster.
            small = [
                p
                for p in plants
                if p.kind.id == kind and p.rating.output * (p.tier + 1) * 4 * MILLI <= self._firm_kw()
            ]
            if not any(mayor.order(Upgrade(plant.at)) for plant in small):
                if not (tile := self.zoning.build_in_works(kind)):
                    return
                self._connect(tile, "pole")

    def _add_substations(self) -> None:
        mayor = self.mayor
        for city in mayor.world.query(GridCity):
            if not lines_at(mayor.world, city.at):
                self._connect(city.at, "pole")
        for _ in range(4):
            wanting = np.any(
                [cells for name, cells in mayor.layers.zones.items() if name != FARMLAND], axis=0
            )
            wanting = (wanting | mayor.mask_of(mayor.cells_of("PoweredService"))) & (
                feeders(mayor.world) == UNFED
            )
            if not (cells := np.flatnonzero(wanting)).size or not self._firm_plants():
                return
            near = cells[mayor.distance(cells[0])[cells] <= 9]
            middle = mayor.grid.of(Tile(int(mayor.x[near].mean()), int(mayor.y[near].mean())))
            if not (tile := self.zoning.build_near(SUBSTATION, middle)) or not self._connect(tile, "pole"):
                return

    def _connect(self, tile: Tile, kind: str) -> bool:
        """Join a tile to its two nearest neighbours on the grid, so that one fallen line darkens nothing."""
        world = self.mayor.world
        others = [row.at for row in (*world.query(GridCity), *self._firm_plants()) if row.at != tile]
        others = [other for other in others if not line_between(world, tile, other)]
        others.sort(key=lambda other: abs(other.x - tile.x) + abs(other.y - tile.y))
        return any([self.mayor.order(Connect(kind, tile, other)) for other in others[:2]])  # noqa: C419

    def _strengthen_lines(self) -> None:
        mayor, hour = self.mayor, self.mayor.world.resource(GridLog).latest
        if not hour:
            return
        loaded = set(hour.lines.entity[abs(hour.lines.flow) * 10 > hour.lines.capacity * 6].tolist())
        for span in [line.span for line in lines(mayor.world) if line.entity in loaded]:
            if span.kind == "pole":
                mayor.order(Connect("pylon", span.start, span.end))
        short, spare = hour.cities.demand - hour.cities.served, hour.plants.available - hour.plants.output
        if short.any() and spare.size and spare.max() > MILLI:
            mayor.order(
                Connect(
                    "pylon",
                    hour.tile(hour.plants.node[spare.argmax()]),
                    hour.tile(hour.cities.node[short.argmax()]),
                )
            )
