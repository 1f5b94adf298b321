"""Print the level seeds that generator 2 draws from: those whose first three weeks have ordinary weather.

python -m tools.fair_weather
"""

from dataclasses import replace

import numpy as np

from mmv_arcade.content.endless import Endless
from mmv_arcade.content.valleys import CLIMATES
from mmv_arcade.sim.grid.warnings import shock_of
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY
from mmv_arcade.sim.weather.weather import DROUGHT_RIVER, Weather

TRIED, KEPT = 2000, 32
DAYS = 10, 20  # the shortest par and the longest
USUAL = 25, 80  # percentiles of a climate's sun and wind over those days


def fair_seeds(climate: str) -> list[int]:
    """With usual sun and wind, no drought, and no shock to the price of gas or oil."""
    world = start(Endless("any", climate).level).world
    weather, means, is_calm = world.resource(Weather), [], []
    for seed in range(TRIED):
        world.set_resources(own := replace(weather, seed=seed))
        hours = own.actual(0, max(DAYS) * HOURS_PER_DAY)
        means.append([row[: days * HOURS_PER_DAY].mean() for row in (hours.sun, hours.wind) for days in DAYS])
        shocked = {shock.fuel for season in range(3) if (shock := shock_of(world, season))}
        is_calm.append(hours.river.min() > DROUGHT_RIVER and not shocked & {"gas", "oil"})
    low, high = np.percentile(means, USUAL, axis=0)
    return np.flatnonzero(((low <= means) & (means <= high)).all(axis=1) & is_calm)[:KEPT].tolist()


if __name__ == "__main__":
    for name in CLIMATES:
        print(name, *fair_seeds(name))
