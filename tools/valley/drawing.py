"""Drawing a large level as arrays, and writing it out as TOML."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.engine.tiles import Mask

Field = NDArray[np.float64]
TerrainArray = NDArray[np.str_]

SIDE = 128
Y, X = np.mgrid[:SIDE, :SIDE]


def hills(seed: int, width: int) -> Field:
    """Smooth noise from about -1 to 1, whose bumps are about `width` tiles across."""
    return _value_noise(seed, width) + _value_noise(seed + 1, max(width // 3, 2)) / 3


def distance_to(*places: tuple[int, int]) -> Field:
    return np.min([np.hypot(X - x, Y - y) for x, y in places], axis=0)


def beside(tiles: Mask) -> Mask:
    edged = np.pad(tiles, 1)
    return edged[:-2, 1:-1] | edged[2:, 1:-1] | edged[1:-1, :-2] | edged[1:-1, 2:]


def places(tiles: Mask) -> list[tuple[int, int]]:
    return [(x, y) for y, x in np.argwhere(tiles).tolist()]


def terrain_table(terrain: TerrainArray) -> str:
    return '[map]\nterrain = """\n' + "".join("".join(row) + "\n" for row in terrain) + '"""\n'


def paint_tables(what: str, tiles: Mask) -> Iterator[str]:
    """A [[paint]] table for each run along a row. `what` is the lines that say what is painted."""
    for y, row in enumerate(tiles):
        for painted, run in groupby(range(SIDE), row.__getitem__):
            if painted:
                columns = list(run)
                yield f"[[paint]]\n{what}\nfrom = [{columns[0]}, {y}]\nto = [{columns[-1]}, {y}]\n"


def _value_noise(seed: int, width: int) -> Field:
    count = SIDE // width + 2
    knots = (np.random.PCG64(seed).random_raw(count * count) / 2**63 - 1).reshape(count, count)
    (row, down), (column, across) = np.divmod(Y, width), np.divmod(X, width)
    down, across = ((1 - np.cos(np.pi * part / width)) / 2 for part in (down, across))
    upper, lower = (knots[r, column] * (1 - across) + knots[r, column + 1] * across for r in (row, row + 1))
    return upper * (1 - down) + lower * down
