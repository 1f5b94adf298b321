"""A level's weather hour by hour, and its forecast. Both follow from the level and its events."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from annotated_types import Ge, Le
from numpy.lib.stride_tricks import sliding_window_view

from mmv_arcade.engine.fields import Amount
from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.engine.tiles import Ints, Mask
from mmv_arcade.sim.weather.calendar import (
    DAWN_HOUR,
    DAYS_PER_SEASON,
    HOURS_PER_DAY,
    HOURS_PER_SEASON,
    HOURS_PER_YEAR,
)
from mmv_arcade.sim.weather.climate import HOURS, Climate

FORECAST_HOURS = 48
EXACT_HOURS = 6  # of a forecast; its error then grows to the figures below
SUN_ERROR, WIND_ERROR, TEMPERATURE_ERROR = 400, 300, 30  # per mille of the sun, of rated output, and tenths
ERROR_KNOT_HOURS = 6
SEASON_STARTS = (59, 151, 243, 334)  # 1 March, June, September and December, as days of the year from 0
SEASON_DAYS = 90
RIVER_BY_SEASON = (140, 70, 90, 100)  # percent; each degree of rain adds as much again
DROUGHT_ODDS, DROUGHT_RIVER = 3, 15  # one year in so many has one, and the river's percent in it
DROUGHT = slice(9 * HOURS_PER_DAY, 17 * HOURS_PER_DAY)
STORM_WIND = 900  # per mille, with rain or snow


@dataclass(frozen=True)
class RepeatingWeather:
    """A level's own lists, one entry an hour, in the units of a Climate."""

    sun: tuple[int, ...] = (0,)
    wind: tuple[int, ...] = (0,)
    temperature: tuple[int, ...] = (180,)


class WeatherSpan(NamedTuple):
    """The weather of some hours in a row, in the units of a Climate."""

    first: int
    sun: Ints
    wind: Ints
    temperature: Ints
    cloud: Ints
    rain: Ints
    storm: Mask
    river: Ints  # percent of its usual flow

    def after(self, hours: int) -> WeatherSpan:
        first, sun, wind, temperature, cloud, rain, storm, river = self
        rest = slice(hours, None)
        return WeatherSpan(
            first + hours,
            sun[rest],
            wind[rest],
            temperature[rest],
            cloud[rest],
            rain[rest],
            storm[rest],
            river[rest],
        )


@dataclass(frozen=True)
class Spell:
    """Hours for which a level's event sets the weather, in the units of a Climate. None leaves a series."""

    first: Amount
    hours: Amount
    sun: Annotated[int, Ge(0), Le(1000)] | None = None
    wind: Annotated[int, Ge(0), Le(1000)] | None = None
    temperature: Annotated[int, Ge(-900), Le(700)] | None = None
    cloud: Annotated[int, Ge(0), Le(10)] | None = None
    rain: Annotated[int, Ge(0), Le(3)] | None = None
    storm: Annotated[int, Ge(0), Le(1)] | None = None
    river: Annotated[int, Ge(0), Le(1000)] | None = None

    def set_in(self, rows: Ints, first: int) -> None:
        """Write it into a table like that of `_year`, which begins with the hour `first`."""
        hours = slice(max(self.first - first, 0), max(self.first + self.hours - first, 0))
        series = self.sun, self.wind, self.temperature, self.cloud, self.rain, self.storm, self.river
        for row, value in enumerate(series):
            if value is not None:
                rows[row, hours] = value
                rows[len(series) + row : len(series) + row + 1, hours] = 0  # its forecast is exact


@dataclass(frozen=True)
class Weather:
    source: Climate | RepeatingWeather
    seed: int
    droughts: bool = False
    spells: tuple[Spell, ...] = ()  # a later one covers an earlier

    def actual(self, first: int, count: int) -> WeatherSpan:
        sun, wind, temperature, cloud, rain, storm, river, *_ = self.rows(first, count)
        return WeatherSpan(first, sun, wind, temperature, cloud, rain, storm > 0, river)

    def forecast(self, first: int, count: int = FORECAST_HOURS) -> WeatherSpan:
        """As it is known in the hour `first`. An hour's error shrinks as the hour comes nearer."""
        day, hour = divmod(first, HOURS_PER_DAY)
        return _forecasts(self, day, count)[hour]

    def rows(self, first: int, count: int) -> Ints:
        """Those of `_year`, for these hours."""
        year, start = divmod(first, HOURS_PER_YEAR)
        rows = _year(self.source, self.seed, self.droughts, year)[:, start : start + count]
        if self.spells:
            rows = rows.copy()
            for spell in self.spells:
                spell.set_in(rows, first)
        missing = count - rows.shape[1]
        return np.hstack([rows, self.rows(first + count - missing, missing)]) if missing else rows


@lru_cache(maxsize=8)
def _forecasts(weather: Weather, day: int, count: int) -> tuple[WeatherSpan, ...]:
    """That of each hour of a day. numpy takes little longer over them all than over one."""
    hours = range(day * HOURS_PER_DAY, (day + 1) * HOURS_PER_DAY)
    rows = sliding_window_view(weather.rows(hours.start, HOURS_PER_DAY + count - 1), count, axis=1)
    known = rows[7:] * _error_shares(count)[:, None] // 10**6
    known[0] = known[0] * rows[0] // 1000  # the sun's error is a share of the sun
    known += rows[:3]
    np.minimum(np.maximum(known[:2], 0), 1000, out=known[:2])
    storm = rows[5] > 0
    known.flags.writeable = storm.flags.writeable = False
    return tuple(map(WeatherSpan, hours, *known, rows[3], rows[4], storm, rows[6]))


@lru_cache(maxsize=8)
def _error_shares(count: int) -> Ints:
    share = np.clip((np.arange(count) - EXACT_HOURS + 1) * 1000 // (FORECAST_HOURS - EXACT_HOURS), 0, 1000)
    return np.outer([SUN_ERROR, WIND_ERROR, TEMPERATURE_ERROR], share)


@lru_cache(maxsize=16)
def _year(source: Climate | RepeatingWeather, seed: int, droughts: bool, year: int) -> Ints:
    """A row for each series of a WeatherSpan, and then three of the forecast's error, from -1000 to 1000."""
    if isinstance(source, Climate):
        hours = _climate_hours(source, RandomStream(seed, f"seasons {year}"))
        rows = [
            row[hours] for row in (source.sun, source.wind, source.temperature, source.cloud, source.rain)
        ]
    else:
        hours = np.arange(HOURS_PER_YEAR) + year * HOURS_PER_YEAR
        lists = source.sun, source.wind, source.temperature, (0,), (0,)
        rows = [np.array(values).take(hours % len(values)) for values in lists]
    storm, random = (rows[1] >= STORM_WIND) & (rows[4] > 0), RandomStream(seed, f"forecast {year}")
    river = np.repeat(RIVER_BY_SEASON, HOURS_PER_SEASON) * (1 + rows[4])
    if droughts and not RandomStream(seed, f"drought {year}").below(DROUGHT_ODDS):
        river[DROUGHT] = DROUGHT_RIVER
    table = np.array([*rows, storm, river, *(_smooth_noise(random) for _ in range(3))], dtype=np.int64)
    table.flags.writeable = False
    return table


def _climate_hours(climate: Climate, random: RandomStream) -> Ints:
    """Each season is seven days in a row of the real one."""
    starts = SEASON_STARTS if climate.latitude >= 0 else SEASON_STARTS[2:] + SEASON_STARTS[:2]
    days = [start + random.below(SEASON_DAYS - DAYS_PER_SEASON) for start in starts]
    firsts = np.array(days) * HOURS_PER_DAY + DAWN_HOUR
    hours: Ints = np.add.outer(firsts, np.arange(HOURS_PER_SEASON)).ravel() % HOURS
    return hours


def _smooth_noise(random: RandomStream) -> Ints:
    knots = np.array([random.between(-1000, 1000) for _ in range(HOURS_PER_YEAR // ERROR_KNOT_HOURS + 1)])
    knot, past = np.divmod(np.arange(HOURS_PER_YEAR), ERROR_KNOT_HOURS)
    noise: Ints = knots[knot] + (knots[knot + 1] - knots[knot]) * past // ERROR_KNOT_HOURS
    return noise
