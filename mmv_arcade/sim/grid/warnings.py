"""What is known to be coming in the next two days, and the fuel shocks, which come from the seed."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import esper

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.engine.world import World
from mmv_arcade.sim.economy.market import FuelShocks
from mmv_arcade.sim.grid.plant_figures import carbon_price
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.weather.calendar import (
    HOURS_PER_DAY,
    HOURS_PER_SEASON,
    HOURS_PER_YEAR,
    TICKS_PER_HOUR,
    current_hour,
)
from mmv_arcade.sim.weather.weather import DROUGHT_RIVER, FORECAST_HOURS, Weather

HEAT, COLD = 340, -100  # tenths of a degree
SHOCK_ODDS = 4  # one season in so many has a fuel shock, but for the first
SHOCK_DAYS = 4
CARBON_NOTICE = HOURS_PER_SEASON


class Notice(NamedTuple):
    kind: str  # storm, heat, cold, drought, fuel or carbon
    hour: int  # when it begins; the current hour or earlier if it has
    fuel: str = ""
    amount: int = 0  # a shock's percent, or the coming price of carbon


def warnings(world: World) -> Iterator[Notice]:
    now, rules = current_hour(world), world.resource(Rules)
    coming = world.resource(Weather).forecast(now)
    for kind, hours in (
        ("storm", coming.storm & rules.incidents),
        ("heat", coming.temperature >= HEAT),
        ("cold", coming.temperature <= COLD),
        ("drought", coming.river <= DROUGHT_RIVER),
    ):
        if hours.any():
            yield Notice(kind, now + int(hours.argmax()))
    for season in dict.fromkeys((now // HOURS_PER_SEASON, (now + FORECAST_HOURS) // HOURS_PER_SEASON)):
        shock = shock_of(world, season)
        if shock and -FORECAST_HOURS <= now - shock.hour < SHOCK_DAYS * HOURS_PER_DAY:
            yield shock
    year = now // HOURS_PER_YEAR + 1
    if rules.carbon_rise and year * HOURS_PER_YEAR - now <= CARBON_NOTICE:
        yield Notice("carbon", year * HOURS_PER_YEAR, amount=carbon_price(world, 1))


def shock_of(world: World, season: int) -> Notice | None:
    """Of the season with this number, counted from the start of the game. It ends within the season."""
    rules = world.resource(Rules)
    if not (rules.incidents and season and rules.fuel_prices):
        return None
    return _draw_shock(world.resource(Weather).seed, season, tuple(rules.fuel_prices))


@lru_cache(maxsize=8)
def _draw_shock(seed: int, season: int, fuels: tuple[str, ...]) -> Notice | None:
    random = RandomStream(seed, f"shock {season}")
    if random.below(SHOCK_ODDS):
        return None
    hour = season * HOURS_PER_SEASON + random.below(3) * HOURS_PER_DAY
    return Notice("fuel", hour, random.pick(sorted(fuels)), random.between(6, 12) * 10)


class ApplyShocks(esper.Processor):
    def process(self, world: World) -> None:
        if (tick := world.resource(Clock).tick) % TICKS_PER_DAY == 0:
            hour = tick // TICKS_PER_HOUR
            shock = shock_of(world, hour // HOURS_PER_SEASON)
            lasts = shock and 0 <= hour - shock.hour < SHOCK_DAYS * HOURS_PER_DAY
            world.resource(FuelShocks).percents = {shock.fuel: shock.amount} if shock and lasts else {}


WARNINGS = Feature(
    create=lambda world, _: world.set_resources(FuelShocks()),
    systems=(ApplyShocks(),),
    resources={"fuel_shocks": FuelShocks},
    report=lambda world: {"warnings": [notice._asdict() for notice in warnings(world)]},
)
