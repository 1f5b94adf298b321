"""Faults at plants, and lines that fall in storms. They follow from the seed, the hour and the place."""

from functools import lru_cache
from typing import Any

import numpy as np

from mmv_arcade.engine.jit import Kernel
from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.sim.grid.tables import GridState, LineTable, PlantTable, finished_tier
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY

SHORTEST_HOURS, LONGEST_HOURS = 4, 12  # that a repair takes
MEAN_HOURS = (SHORTEST_HOURS + LONGEST_HOURS) // 2
GRACE_HOURS = HOURS_PER_DAY  # nothing fails on the first day
CHANCES = 10**6


def add_incidents(state: GridState, failures: int, seed: int, hour: int, storm: bool) -> bool:
    """Put out whatever fails as this hour begins, and return whether anything did.

    `failures` is the percent of the usual chance.
    """
    return hour >= GRACE_HOURS and draw_failures(
        state.plants, state.lines, failures, hour, storm, *_salts(seed)
    )


@Kernel
def draw_failures(
    plants: PlantTable, lines: LineTable, failures: int, hour: int, storm: bool, faults: int, storms: int
) -> bool:
    """`faults` and `storms` are the salts of their luck."""
    failed = False
    for plant in plants:
        if plant.outage and plant.out_until <= hour and finished_tier(plant, hour):
            chance = CHANCES // 100 * failures * plant.outage // (MEAN_HOURS * max(100 - plant.outage, 1))
            hours = _hours_out(faults, hour, plant.place, chance)
            if hours:
                plant.out_until, failed = hour + hours, True
    for line in lines:
        if storm and line.down_until <= hour:
            hours = _hours_out(storms, hour, line.place, line.exposure * (CHANCES // 100_000 * failures))
            if hours:
                line.down_until, failed = hour + hours, True
    return failed


def _hours_out(salt: int, hour: int, place: int, chance: int) -> int:
    """0 unless it fails. Its luck is SplitMix64's output function, cut to 63 bits."""
    key = np.uint64(salt) + np.uint64(place) + (np.uint64(hour) << np.uint64(40))
    key = (key ^ key >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    key = (key ^ key >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    luck: Any = np.int64((key ^ key >> np.uint64(31)) >> np.uint64(1))
    hours: int = SHORTEST_HOURS + luck // CHANCES % (LONGEST_HOURS - SHORTEST_HOURS + 1)
    return hours if luck % CHANCES < chance else 0


@lru_cache(maxsize=8)
def _salts(seed: int) -> tuple[int, int]:
    """As signed integers."""
    faults, storms = (RandomStream(seed, name).below(2**64) for name in ("faults", "storms"))
    return (faults ^ 2**63) - 2**63, (storms ^ 2**63) - 2**63
