"""The bot's simplified model of the cities and plants. It is immutable, so plans can share one."""

from __future__ import annotations

from typing import NamedTuple

from mmv_arcade.bots.power.kinds import PlantSpec
from mmv_arcade.bots.power.map_analysis import MapAnalysis
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import Dam
from mmv_arcade.sim.economy.fuel import stock
from mmv_arcade.sim.economy.research import CARBON_CAPTURE, ENERGY_STORAGE, Technology, effect_of_steps
from mmv_arcade.sim.routing.components import cities, plants
from mmv_arcade.sim.routing.links import line_loss

Pair = tuple[int, int, int, int]  # steps, plant, city, loss; sorted, they are in routing order


class CityModel(NamedTuple):
    at: Tile
    tier: int


class PlantModel(NamedTuple):
    at: Tile
    kind: PlantSpec
    tier: int
    running: bool = True  # switched on, and kept in fuel
    dam: int | None = None  # the body of water that it claims


class Model(NamedTuple):
    analysis: MapAnalysis
    research: dict[str, int]
    towns: tuple[CityModel, ...] = ()
    stations: tuple[PlantModel, ...] = ()
    lines: tuple[Pair, ...] = ()  # every pair that could ever be linked directly

    @property
    def captured(self) -> int:
        """The effect of carbon capture, in percent. `stored` is the same for energy storage."""
        return effect_of_steps(self.analysis.rules, CARBON_CAPTURE, self.research[CARBON_CAPTURE])

    @property
    def stored(self) -> int:
        return effect_of_steps(self.analysis.rules, ENERGY_STORAGE, self.research[ENERGY_STORAGE])

    def output(self, kind: PlantSpec, tier: int, daylight: bool = True) -> int:
        return kind.rated(tier, self.stored, daylight)

    def with_town(self, town: CityModel) -> Model:
        grown = self._replace(towns=(*self.towns, town))
        return grown._wired([(station, len(self.towns)) for station in range(len(self.stations))])

    def with_station(self, station: PlantModel) -> Model:
        grown = self._replace(stations=(*self.stations, station))
        return grown._wired([(len(self.stations), town) for town in range(len(self.towns))])

    def with_town_changed(self, index: int, town: CityModel) -> Model:
        return self._replace(towns=(*self.towns[:index], town, *self.towns[index + 1 :]))

    def with_station_changed(self, index: int, station: PlantModel) -> Model:
        return self._replace(stations=(*self.stations[:index], station, *self.stations[index + 1 :]))

    def without_station(self, index: int) -> Model:
        lines = tuple(
            (steps, station - (station > index), town, loss)
            for steps, station, town, loss in self.lines
            if station != index
        )
        return self._replace(stations=self.stations[:index] + self.stations[index + 1 :], lines=lines)

    def _wired(self, pairs: list[tuple[int, int]]) -> Model:
        lines = list(self.lines)
        for station, town in pairs:
            at, kind = self.stations[station][:2]
            steps = self.analysis.steps(self.towns[town].at, at)
            if steps is not None and steps <= self._longest_line(kind):
                lines.append((steps, station, town, line_loss(steps, kind.lossless)))
        self.analysis.effort += 20 + 3 * len(pairs) + len(lines) // 3
        return self._replace(lines=tuple(sorted(lines)))

    def _longest_line(self, kind: PlantSpec) -> int:
        rules = self.analysis.rules
        if kind.lossless:
            return rules.direct_steps
        # Storage can raise output without limit; this allows for three times as much.
        return kind.output * rules.max_tier * (2 if kind.daylight else 1) * (3 if kind.storage else 1)


def model_of(world: World, prepaid: frozenset[str] = frozenset()) -> Model:
    towns = tuple(CityModel(city.at, city.tier) for city in cities(world))
    analysis, stations = MapAnalysis(world, prepaid), []
    for plant in plants(world):
        fuelled = plant.burner.auto_buy or stock(world, plant) >= plant.burn
        dam = world.find(plant.entity, Dam)
        running = plant.switch.on and fuelled
        stations.append(
            PlantModel(
                plant.at, analysis.plants[plant.kind.id], plant.tier, running, dam.body if dam else None
            )
        )
    model = Model(analysis, dict(world.resource(Technology).steps), towns, tuple(stations))
    return model._wired([(station, town) for station in range(len(stations)) for town in range(len(towns))])
