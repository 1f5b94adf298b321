"""The town's sandbox: an empty valley, generated from a seed, a climate and a size."""

import json
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mmv_arcade.content.levels import read_level
from mmv_arcade.content.valleys import CLIMATES, clean_seed, climate_for, generate_terrain, seed_number
from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.sim.level import Level

SIZES = {"small": 48, "medium": 96, "large": 144}  # tiles a side


@dataclass(frozen=True)
class TownSandbox:
    """One sandbox. Any text is a seed."""

    seed: str
    climate: str
    size: str = "medium"

    @classmethod
    def of(cls, seed: str, climate: str | None = None, size: str = "medium") -> "TownSandbox":
        """With no climate, the seed picks one."""
        seed = clean_seed(seed)
        return cls(seed, climate or climate_for(seed), size)

    @cached_property
    def text(self) -> str:
        number, land = seed_number(self.seed), CLIMATES[self.climate]
        # Even a desert gets a river, since a town needs water within reach of its middle.
        wet = land._replace(water=max(land.water * 2 // 3, 6), rock=land.rock // 2)
        terrain = generate_terrain(
            RandomStream(number, f"town {self.climate}"), wet, SIZES[self.size], ponds=1
        )
        rows = "\n".join("".join(row) for row in np.asarray(terrain))
        about = (
            f"Seed {self.seed}. Lay a road near the water. Build a pump, a plant and a substation, and "
            "join the last two with a line. Then paint Housing, Commerce and Industry, and grow to 50,000."
        )
        return f'''format = 1
name = "A town near {land.place}"
description = {json.dumps(about, ensure_ascii=False)}
ruleset = "town"
seed = {number}
weather.climate = "{self.climate}"

[map]
terrain = """
{rows}
"""
'''

    @cached_property
    def level(self) -> Level:
        return read_level(self.text, "sandbox")
