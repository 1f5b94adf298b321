"""A few orders that belong together, with their price and the valley that they leave."""

from __future__ import annotations

from typing import NamedTuple

from mmv_arcade.bots.power.model import Station, Town, Valley
from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import AutoBuy, Build, Research, Scrap, Switch, Upgrade
from mmv_arcade.sim.rules import CITY, PlantKind, Site, upgrade_price


class Move(NamedTuple):
    """`Move(valley)` does nothing. Each method gives a move that goes one thing further."""

    valley: Valley
    orders: tuple[Order, ...] = ()
    price: int = 0

    def build(self, kind: PlantKind, tier: int, at: Tile) -> Move:
        move = self._cleared(at)
        dam = _water_to_dam(move.valley, at) if kind.site is Site.SHORE else None
        valley = move.valley.with_station(Station(at, kind, tier, dam=dam))
        return move._then(valley, kind.price(tier), Build(kind.id, at, tier), *_fuelling(kind, at))

    def upgrade(self, index: int, tier: int) -> Move:
        move = self.start(index)
        station = move.valley.stations[index]
        prices = [upgrade_price(station.kind, below) for below in range(station.tier, tier)]
        valley = move.valley.with_station_changed(index, station._replace(tier=tier))
        return move._then(valley, sum(prices), *(Upgrade(station.at) for _ in prices))

    def start(self, index: int) -> Move:
        station = self.valley.stations[index]
        if station.running:
            return self
        valley = self.valley.with_station_changed(index, station._replace(running=True))
        return self._then(valley, 0, Switch(station.at, True), *_fuelling(station.kind, station.at))

    def stop(self, *indexes: int) -> Move:
        stations = list(self.valley.stations)
        for index in indexes:
            stations[index] = stations[index]._replace(running=False)
        orders = [Switch(stations[index].at, False) for index in indexes]
        self.valley.atlas.effort += 8 * len(indexes)
        return self._then(self.valley._replace(stations=tuple(stations)), 0, *orders)

    def found_town(self, tier: int, at: Tile) -> Move:
        move = self._cleared(at)
        price = self.valley.atlas.rules.city.price(tier)
        return move._then(move.valley.with_town(Town(at, tier)), price, Build(CITY, at, tier))

    def enlarge_town(self, index: int) -> Move:
        at, tier = self.valley.towns[index]
        price = upgrade_price(self.valley.atlas.rules.city, tier)
        return self._then(self.valley.with_town_changed(index, Town(at, tier + 1)), price, Upgrade(at))

    def can_research(self, tech: str) -> bool:
        offer = self.valley.atlas.rules.techs[tech]
        return offer.percent > 0 and not 0 < offer.steps <= self.valley.research[tech]

    def research(self, tech: str) -> Move:
        step = self.valley.research[tech] + 1
        valley = self.valley._replace(research={**self.valley.research, tech: step})
        return self._then(valley, self.valley.atlas.rules.techs[tech].cost * step, Research(tech))

    def _cleared(self, at: Tile) -> Move:
        for index, station in enumerate(self.valley.stations):
            if station.at == at:
                return self._then(self.valley.without_station(index), 0, Scrap(at))
        return self

    def _then(self, valley: Valley, price: int, *orders: Order) -> Move:
        return Move(valley, self.orders + orders, self.price + price)


def _water_to_dam(valley: Valley, at: Tile) -> int | None:
    dammed = {station.dam for station in valley.stations}
    return next(body for body in valley.atlas.waters_beside(at) if body not in dammed)


def _fuelling(kind: PlantKind, at: Tile) -> list[Order]:
    return [AutoBuy(at, True)] if kind.burn else []
