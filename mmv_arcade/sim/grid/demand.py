"""How a city's demand follows the hour, the weekday and the temperature."""

from functools import cache
from typing import Annotated

import numpy as np

from mmv_arcade.engine.jit import ArrayType, Column, Kernel, Matrix
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.grid.components import Profile
from mmv_arcade.sim.weather.calendar import DAWN_HOUR, HOURS_PER_DAY
from mmv_arcade.sim.weather.weather import WeatherSpan

PROFILES = tuple(Profile)
_FLAT = PROFILES.index(Profile.FLAT)
HEATING_BELOW, HEATING = 140, 12  # tenths of a degree, and per mille more for each degree
COOLING_ABOVE, COOLING = 220, 25

# Percent, for each hour from midnight.
_HOMES = (
    *(70, 63, 60, 60, 61, 68, 88, 108, 106, 96, 91, 90),
    *(91, 89, 89, 96, 114, 140, 160, 158, 146, 128, 104, 84),
)
_WORKS = (
    *(42, 40, 40, 40, 42, 52, 80, 122, 152, 164, 168, 168),
    *(158, 164, 166, 160, 144, 114, 84, 68, 58, 52, 48, 44),
)
_HOMES_WEEKEND, _WORKS_WEEKEND = 106, 68  # percent of a weekday


def demand_factors(weather: WeatherSpan, shifting: int = 0) -> Ints:
    """By profile and by hour, a city's demand in per mille of its mean.

    `shifting` is the percent of the way that each hour moves toward the mean.
    """
    factors = np.empty((len(PROFILES), len(weather.temperature)), np.int64)
    fill_factors(factors, _shifted_weeks(shifting), weather.first, weather.temperature)
    return factors


@Kernel
def fill_factors(
    factors: Annotated[Ints, ArrayType(np.int64, 2)], weeks: Matrix, first: int, temperature: Column
) -> None:
    for hour in range(len(temperature)):
        cold, heat = max(HEATING_BELOW - temperature[hour], 0), max(temperature[hour] - COOLING_ABOVE, 0)
        by_weather, of_week = 10_000 + cold * HEATING + heat * COOLING, (first + hour) % weeks.shape[1]
        for profile in range(len(weeks)):
            factors[profile, hour] = weeks[profile, of_week] * by_weather // 10_000
        factors[_FLAT, hour] = 1000


@cache
def _shifted_weeks(percent: int) -> Ints:
    return 1000 + (_WEEKS - 1000) * (100 - min(percent, 100)) // 100


def _week(day: tuple[int, ...], weekend: int) -> Ints:
    """From dawn on Monday, scaled to a mean of 1,000."""
    hours = np.outer([100] * 5 + [weekend] * 2, np.roll(day, -DAWN_HOUR)).ravel()
    return np.asarray(hours * 1000 * 7 * HOURS_PER_DAY // hours.sum())


def _weeks() -> Ints:
    homes, works = _week(_HOMES, _HOMES_WEEKEND), _week(_WORKS, _WORKS_WEEKEND)
    weeks = {Profile.MIXED: (2 * homes + works) // 3, Profile.HOMES: homes, Profile.WORKS: works}
    return np.array([weeks.get(profile, homes) for profile in PROFILES], dtype=np.int64)


_WEEKS = _weeks()
