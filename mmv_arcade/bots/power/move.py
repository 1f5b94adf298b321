"""A move: a few orders that belong together, with their price and the resulting model."""

from __future__ import annotations

from typing import NamedTuple

from mmv_arcade.bots.power.map_analysis import PlantSpec
from mmv_arcade.bots.power.model import CityModel, PlantModel, ValleyModel
from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.components import Site
from mmv_arcade.sim.buildings.orders import Build, Scrap, Switch, Upgrade
from mmv_arcade.sim.economy.fuel import AutoBuy
from mmv_arcade.sim.economy.research import Research
from mmv_arcade.sim.kinds import CITY


class PlanMove(NamedTuple):
    """An immutable builder: `PlanMove(model)` is empty, and each method returns a longer move."""

    model: ValleyModel
    orders: tuple[Order, ...] = ()
    price: int = 0

    def build(self, kind: PlantSpec, tier: int, at: Tile) -> PlanMove:
        move = self._cleared(at)
        dam = _water_to_dam(move.model, at) if kind.site is Site.SHORE else None
        model = move.model.with_plant(PlantModel(at, kind, tier, dam=dam))
        return move._then(model, kind.price(tier), Build(kind.id, at, tier), *_fuelling(kind, at))

    def upgrade(self, index: int, tier: int) -> PlanMove:
        move = self.start(index)
        plant = move.model.plants[index]
        prices = [plant.kind.upgrade_price(below) for below in range(plant.tier, tier)]
        model = move.model.with_plant_changed(index, plant._replace(tier=tier))
        return move._then(model, sum(prices), *(Upgrade(plant.at) for _ in prices))

    def start(self, index: int) -> PlanMove:
        plant = self.model.plants[index]
        if plant.running:
            return self
        model = self.model.with_plant_changed(index, plant._replace(running=True))
        return self._then(model, 0, Switch(plant.at, True), *_fuelling(plant.kind, plant.at))

    def stop(self, *indexes: int) -> PlanMove:
        plants = list(self.model.plants)
        for index in indexes:
            plants[index] = plants[index]._replace(running=False)
        orders = [Switch(plants[index].at, False) for index in indexes]
        self.model.analysis.effort += 8 * len(indexes)
        return self._then(self.model._replace(plants=tuple(plants)), 0, *orders)

    def found_city(self, tier: int, at: Tile) -> PlanMove:
        move = self._cleared(at)
        price = self.model.analysis.city.price(tier)
        return move._then(move.model.with_city(CityModel(at, tier)), price, Build(CITY, at, tier))

    def upgrade_city(self, index: int) -> PlanMove:
        at, tier = self.model.cities[index]
        price = self.model.analysis.city.upgrade_price(tier)
        return self._then(self.model.with_city_changed(index, CityModel(at, tier + 1)), price, Upgrade(at))

    def can_research(self, tech: str) -> bool:
        offer = self.model.analysis.rules.techs[tech]
        return offer.percent > 0 and not 0 < offer.steps <= self.model.research[tech]

    def research(self, tech: str) -> PlanMove:
        step = self.model.research[tech] + 1
        model = self.model._replace(research={**self.model.research, tech: step})
        return self._then(model, self.model.analysis.rules.techs[tech].cost * step, Research(tech))

    def _cleared(self, at: Tile) -> PlanMove:
        for index, plant in enumerate(self.model.plants):
            if plant.at == at:
                return self._then(self.model.without_plant(index), 0, Scrap(at))
        return self

    def _then(self, model: ValleyModel, price: int, *orders: Order) -> PlanMove:
        return PlanMove(model, self.orders + orders, self.price + price)


def _water_to_dam(model: ValleyModel, at: Tile) -> int | None:
    dammed = {plant.dam for plant in model.plants}
    return next(body for body in model.analysis.waters_beside(at) if body not in dammed)


def _fuelling(kind: PlantSpec, at: Tile) -> list[Order]:
    return [AutoBuy(at, True)] if kind.burn else []
