"""Faults at plants, and lines that fall in storms. They follow from the seed, the hour and the place."""

from functools import lru_cache

import numpy as np

from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.grid.model import GridModel
from mmv_arcade.sim.grid.state import GridState
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY

SHORTEST_HOURS, LONGEST_HOURS = 4, 12  # that a repair takes
MEAN_HOURS = (SHORTEST_HOURS + LONGEST_HOURS) // 2
GRACE_HOURS = HOURS_PER_DAY  # nothing fails on the first day
CHANCES = 10**6


def with_incidents(model: GridModel, state: GridState, seed: int, hour: int, storm: bool) -> GridState:
    """The state with whatever fails as this hour begins."""
    if hour < GRACE_HOURS:
        return state
    plants, lines, (plant_places, line_places) = model.plants, model.lines, model.places
    chance = (
        CHANCES // 100 * model.failures * plants.outage // (MEAN_HOURS * np.maximum(100 - plants.outage, 1))
    )
    sound = (state.out_until <= hour) & (plants.tiers(hour) > 0)
    out_until = _failures(_salt(seed, "faults"), hour, plant_places, chance * sound, state.out_until)
    down_until = state.down_until
    if storm:
        chance = lines.exposure * (CHANCES // 100_000 * model.failures) * (down_until <= hour)
        down_until = _failures(_salt(seed, "storms"), hour, line_places, chance, down_until)
    return state._replace(out_until=out_until, down_until=down_until)


def _failures(salt: int, hour: int, places: Ints, chance: Ints, until: Ints) -> Ints:
    luck = _mix(places.view(np.uint64) + np.uint64((salt + (hour << 40)) % 2**64))
    if not np.count_nonzero(fails := luck % CHANCES < chance):
        return until
    length = luck // CHANCES
    return np.where(fails, hour + SHORTEST_HOURS + length % (LONGEST_HOURS - SHORTEST_HOURS + 1), until)


def _mix(keys: np.ndarray) -> Ints:
    """SplitMix64's output function, cut to 63 bits."""
    keys = (keys ^ keys >> 30) * 0xBF58476D1CE4E5B9
    keys = (keys ^ keys >> 27) * 0x94D049BB133111EB
    return np.asarray((keys ^ keys >> 31) >> 1).view(np.int64)


@lru_cache(maxsize=8)
def _salt(seed: int, name: str) -> int:
    return RandomStream(seed, name).below(2**64)
