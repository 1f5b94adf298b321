"""Large maps and levels to measure on."""

import numpy as np

from mmv_arcade.content.levels import read_level
from mmv_arcade.engine.tiles import Mask, Tile
from mmv_arcade.sim.level import Level

ROCK = 0.1
KINDS = ("coal", "gas", "nuclear", "gas", "wind", "solar")  # a third are lossless
FUELS = {"coal": "coal = 9000", "gas": "gas = 9000", "nuclear": "uranium = 9000"}


def scattered(side: int, buildings: int) -> tuple[Mask, list[Tile]]:
    """A mask of open tiles, and a random choice of them to build on."""
    rng = np.random.default_rng(side)
    passable = rng.random((side, side)) >= ROCK
    return passable, [Tile(x, y) for y, x in rng.permutation(np.argwhere(passable))[:buildings].tolist()]


def busy_level(side: int, buildings: int) -> Level:
    """Half cities and half plants, of every tier, with fuel for years."""
    passable, tiles = scattered(side, buildings)
    terrain = "\n".join("".join(row) for row in np.where(passable, ".", "^"))
    parts = [f'name = "Busy"\nrules.plant.nuclear.site = "any"\n[map]\nterrain = """\n{terrain}\n"""']
    for index, (x, y) in enumerate(tiles):
        kind, place = KINDS[index // 2 % len(KINDS)], f"at = [{x}, {y}]\ntier = {index // 12 % 3 + 1}"
        plant = f'[[plant]]\nkind = "{kind}"\n{place}\nfuel = {{ {FUELS.get(kind, "")} }}'
        parts.append(plant if index % 2 else f"[[city]]\n{place}")
    return read_level("\n".join(parts), "busy")
