"""Representative days: a few that stand for the last year and the forecast, since running all is slow."""

from typing import Any, NamedTuple

import numpy as np

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.engine.world import World
from mmv_arcade.sim.grid.demand import PROFILES, demand_factors
from mmv_arcade.sim.grid.model import grid_model
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, HOURS_PER_YEAR, next_hour
from mmv_arcade.sim.weather.weather import Weather

FORECAST_WEIGHT = 2  # of a forecast day, against a past one
SAMPLES = 7  # at most


class KnownDays(NamedTuple):
    """The whole days of the last year, and then the forecast's, in the game's units."""

    series: Ints  # demand, sun, wind and river, each by day and by hour
    weights: Any  # by day, adding up to 1
    storm_hours: float  # a day


class SampleDay(NamedTuple):
    """A known day that is run in place of those like it."""

    day: int
    stands_for: Ints  # days


def known_days(world: World) -> KnownDays:
    model, weather, now = grid_model(world), world.resource(Weather), next_hour(world.resource(Clock).tick)
    past = min(now, HOURS_PER_YEAR) // HOURS_PER_DAY * HOURS_PER_DAY
    spans = weather.actual(now - past, past), weather.forecast(now)
    means = np.zeros(len(PROFILES), np.int64)
    np.add.at(means, model.cities.profile, model.cities.mean * model.connected)
    series = np.hstack(
        [
            [means @ demand_factors(span, model.shifting) // 1000, span.sun, span.wind, span.river]
            for span in spans
        ]
    ).reshape(4, -1, HOURS_PER_DAY)
    weights = np.ones(series.shape[1])
    weights[past // HOURS_PER_DAY :] = FORECAST_WEIGHT
    storm_hours = sum(int(span.storm.sum()) for span in spans) / len(weights)
    return KnownDays(series, weights / weights.sum(), storm_hours)


def choose_samples(days: KnownDays, sun: float, wind: float) -> list[SampleDay]:
    """The hardest first, for a grid with so many MW of sun and wind. The harder, the fewer it stands for."""
    demand, sunshine, breeze, _ = days.series
    left = demand - sun * sunshine - wind * breeze
    hardest = np.argsort(-(left.max(axis=1) + left.mean(axis=1)), kind="stable")
    count = min(len(hardest), SAMPLES)
    cuts = [n + (len(hardest) - count) * n * (n - 1) // (count * (count - 1)) for n in range(1, count)]
    means = days.series[:3].mean(axis=2)
    means /= means.mean(axis=1, keepdims=True) + 1
    samples = []
    for alike in np.split(hardest, cuts):
        off = means[:, alike] - means[:, alike].mean(axis=1, keepdims=True)
        samples.append(SampleDay(int(alike[(off**2).sum(axis=0).argmin()]), alike))
    return samples


def series_of(days: KnownDays, sample: SampleDay) -> Any:
    """The sample's hours, scaled to the means of the days that it stands for."""
    own, alike = days.series[:, sample.day], sample.stands_for
    wanted = np.average(days.series[:, alike].mean(axis=2), axis=1, weights=days.weights[alike])
    scaled = own * (wanted / np.maximum(own.mean(axis=1), 1))[:, None]
    scaled[1:3] = np.minimum(scaled[1:3], 1000)
    return scaled
