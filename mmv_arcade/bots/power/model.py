"""The bot's simplified model of the cities and plants. It is immutable, so plans can share one."""

from __future__ import annotations

from typing import NamedTuple

from mmv_arcade.bots.power.map_analysis import MapAnalysis, PlantSpec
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


class ValleyModel(NamedTuple):
    analysis: MapAnalysis
    research: dict[str, int]
    cities: tuple[CityModel, ...] = ()
    plants: tuple[PlantModel, ...] = ()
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

    def with_city(self, city: CityModel) -> ValleyModel:
        grown = self._replace(cities=(*self.cities, city))
        return grown._with_lines([(plant, len(self.cities)) for plant in range(len(self.plants))])

    def with_plant(self, plant: PlantModel) -> ValleyModel:
        grown = self._replace(plants=(*self.plants, plant))
        return grown._with_lines([(len(self.plants), city) for city in range(len(self.cities))])

    def with_city_changed(self, index: int, city: CityModel) -> ValleyModel:
        return self._replace(cities=(*self.cities[:index], city, *self.cities[index + 1 :]))

    def with_plant_changed(self, index: int, plant: PlantModel) -> ValleyModel:
        return self._replace(plants=(*self.plants[:index], plant, *self.plants[index + 1 :]))

    def without_plant(self, index: int) -> ValleyModel:
        lines = tuple(
            (steps, plant - (plant > index), city, loss)
            for steps, plant, city, loss in self.lines
            if plant != index
        )
        return self._replace(plants=self.plants[:index] + self.plants[index + 1 :], lines=lines)

    def _with_lines(self, pairs: list[tuple[int, int]]) -> ValleyModel:
        lines = list(self.lines)
        for plant, city in pairs:
            at, kind = self.plants[plant][:2]
            steps = self.analysis.steps(self.cities[city].at, at)
            if steps is not None and steps <= self._longest_line(kind):
                lines.append((steps, plant, city, line_loss(steps, kind.lossless)))
        self.analysis.effort += 20 + 3 * len(pairs) + len(lines) // 3
        return self._replace(lines=tuple(sorted(lines)))

    def _longest_line(self, kind: PlantSpec) -> int:
        rules = self.analysis.rules
        if kind.lossless:
            return rules.direct_steps
        # Storage can raise output without limit; this allows for three times as much.
        return kind.output * rules.max_tier * (2 if kind.daylight else 1) * (3 if kind.storage else 1)


def model_of(world: World, prepaid: frozenset[str] = frozenset()) -> ValleyModel:
    city_models = tuple(CityModel(city.at, city.tier) for city in cities(world))
    analysis, plant_models = MapAnalysis(world, prepaid), []
    for plant in plants(world):
        fuelled = plant.burner.auto_buy or stock(world, plant) >= plant.burn
        dam = world.find(plant.entity, Dam)
        running = plant.switch.on and fuelled
        plant_models.append(
            PlantModel(
                plant.at, analysis.plants[plant.kind.id], plant.tier, running, dam.body if dam else None
            )
        )
    model = ValleyModel(analysis, dict(world.resource(Technology).steps), city_models, tuple(plant_models))
    return model._with_lines(
        [(plant, city) for plant in range(len(plant_models)) for city in range(len(city_models))]
    )
