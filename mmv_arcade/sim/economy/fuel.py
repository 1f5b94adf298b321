"""Buying fuel, and burning it. Whether a plant is active is decided here."""

from dataclasses import dataclass

import esper
import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.tiles import Ints, Mask
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import Plant, plants
from mmv_arcade.sim.economy.market import Market, cheapest_fuel, fuel_price
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.treasury import money, pay


def stock(world: World, plant: Plant, fuel: str | None = None) -> int:
    """The 240ths that a plant holds of one fuel, or of all together."""
    table, bins = world.resource(BinTable), plant.stocks.named
    return table.parts(bins[fuel]) if fuel else sum(map(table.parts, plant.fuel_bins))


def tank_room(world: World, plant: Plant) -> int | None:
    """The whole units that still fit; None where tanks have no limit."""
    days = world.resource(Rules).tank_days
    if not days:
        return None
    on_its_way = sum(map(world.resource(BinTable).reserved, plant.fuel_bins))
    return max(0, (days * plant.burn * TICKS_PER_DAY - stock(world, plant)) // TICKS_PER_DAY - on_its_way)


def affordable_units(wanted: int, price: int, purse: int) -> int:
    return max(0, min(wanted, purse // price)) if price else wanted


def buy_fuel(world: World, plant: Plant, fuel: str, units: int) -> None:
    pay(world, units * fuel_price(world, fuel), receive={plant.stocks.named[fuel]: units * TICKS_PER_DAY})


def fuel_bill(world: World) -> int:
    """What a day's burn costs today: each plant's of the fuel that it is drawing on, or else would buy."""
    boilers, table = world.derived(_burner_columns), world.resource(BinTable)
    prices = boilers.least_price.copy()
    for users, rows, base in reversed(boilers.stocks):
        prices[users] = np.where(table.column(rows) > 0, base, prices[users])
    # As Python integers, since the largest burn at the largest price would not fit.
    return int((boilers.burn * boilers.active).astype(object) @ (prices + world.resource(Market).demand))


class BurnFuel(esper.Processor):
    def process(self, world: World) -> None:
        boilers, table = world.derived(_burner_columns), world.resource(BinTable)
        if not (boilers.steady and boilers.steady.burn_again(table)):
            self._burn(world, boilers, table)
        world.resource(Market).burned += boilers.burning

    def _burn(self, world: World, boilers: "_BurnerColumns", table: BinTable) -> None:
        draws, active = boilers.plan(table)
        if (short := boilers.auto_buy & ~active).any():
            for index in np.flatnonzero(short):
                _auto_buy(world, plants(world)[index])
            draws, active = boilers.plan(table)

        nothing = [np.zeros(0, dtype=np.int64)]
        rows = np.concatenate(nothing + [rows for _, rows, _ in boilers.stocks])
        parts = np.concatenate(
            nothing + [draw * active[s[0]] for s, draw in zip(boilers.stocks, draws, strict=True)]
        )
        table.withdraw(rows, parts)
        boilers.burning = int(boilers.burn @ active)
        # A plant that is waiting for the money to buy fuel must be looked at in every tick.
        boilers.steady = None if (boilers.auto_buy & ~active).any() else _SteadyDraw(table, rows, parts)

        if (changed := active != boilers.active).any():
            boilers.active = active
            world.resource(Supply).stale = True
            for index in np.flatnonzero(changed):
                plant = plants(world)[index]
                plant.generator.active = bool(active[index])
                if plant.dry:
                    world.emit(Event(EventName.RAN_DRY, plant.at))


def _auto_buy(world: World, plant: Plant) -> None:
    fuel = cheapest_fuel(world, plant.kind)
    buy_fuel(world, plant, fuel, affordable_units(plant.burn, fuel_price(world, fuel), money(world)))


class _SteadyDraw:
    """The last tick's draws. They hold until a stock runs low, or something else changes one."""

    def __init__(self, table: BinTable, rows: Ints, parts: Ints) -> None:
        self._rows, self._parts, self._left = rows, parts, table.column(rows)
        drawn = parts > 0
        self._ticks = int((self._left[drawn] // parts[drawn]).min(initial=2**62))

    def burn_again(self, table: BinTable) -> bool:
        if not self._ticks or (table.column(self._rows) != self._left).any():
            return False
        self._ticks -= 1
        self._left -= self._parts
        table.restore(self._rows, self._left)
        return True


@dataclass
class _BurnerColumns:
    """All the plants as columns, so that a quiet tick costs no Python for each plant."""

    burn: Ints
    on: Mask
    auto_buy: Mask
    active: Mask
    least_price: Ints  # before demand is added
    stocks: list[tuple[Ints, Ints, Ints]]  # for first fuels, then second ones...: plants, bins, prices
    burning: int = 0  # 240ths a tick, by all that are active
    steady: _SteadyDraw | None = None

    def plan(self, table: BinTable) -> tuple[list[Ints], Mask]:
        """What each stock would give this tick, and which plants that leaves active."""
        missing, draws = self.burn.copy(), []
        for users, rows, _ in self.stocks:
            draws.append(np.minimum(missing[users], table.column(rows)))
            missing[users] -= draws[-1]
        return draws, self.on & (missing == 0)


def _burner_columns(world: World) -> _BurnerColumns:
    every = plants(world)
    bins = [plant.fuel_bins for plant in every]
    prices = [[world.resource(Rules).fuel_prices[fuel] for fuel in plant.kind.fuels] for plant in every]
    stocks = []
    for place in range(max(map(len, bins), default=0)):
        users = [index for index, own in enumerate(bins) if place < len(own)]
        rows, base = [bins[user][place] for user in users], [prices[user][place] for user in users]
        stocks.append((np.array(users), np.array(rows), np.array(base)))
    return _BurnerColumns(
        burn=np.array([plant.burn for plant in every], dtype=np.int64),
        on=np.array([plant.generator.on for plant in every], dtype=bool),
        auto_buy=np.array([plant.generator.on and plant.generator.auto_buy for plant in every], dtype=bool),
        active=np.array([plant.generator.active for plant in every], dtype=bool),
        least_price=np.array([min(own, default=0) for own in prices], dtype=np.int64),
        stocks=stocks,
    )
