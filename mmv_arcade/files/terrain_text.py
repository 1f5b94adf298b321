"""A level's map, drawn in characters."""

import numpy as np

from mmv_arcade.core.grid import Ground, Terrain
from mmv_arcade.files import limits
from mmv_arcade.files.mistakes import MOST_SHOWN
from mmv_arcade.files.toml_file import TomlFile

SYMBOLS = {".": Terrain.GRASS, ":": Terrain.SAND, "T": Terrain.FOREST, "~": Terrain.WATER, "^": Terrain.ROCK}
LEGEND = ", ".join(f"{symbol} {terrain.name.lower()}" for symbol, terrain in SYMBOLS.items())
KEY = ("map", "terrain")


def read_terrain(file: TomlFile, text: str) -> Ground | None:
    """None if it has mistakes, which the file is told of."""
    rows = [row.strip() for row in text.strip().split("\n")]
    width = len(rows[0])
    if not width:
        file.blame(KEY, f"the terrain is empty; draw it with {LEGEND}")
        return None
    if (side := max(len(rows), *map(len, rows))) > limits.MAP_SIDE:
        file.blame(KEY, f"a side of the map is {side:,} tiles, above the limit of {limits.MAP_SIDE}")
        return None

    faults = []
    for y, row in enumerate(rows):
        if strange := next((symbol for symbol in row if symbol not in SYMBOLS), None):
            faults.append((y, row.index(strange), f'unknown terrain "{strange}"; use {LEGEND}'))
        elif len(row) != width:
            faults.append((y, 0, f"this terrain row has {len(row)} tiles, but the first has {width}"))
    if faults:
        starts = _row_starts(file, rows)
        for y, x, cause in faults[: MOST_SHOWN + 1]:
            line, column = starts[y]
            file.blame_line(line, column + x, cause)
        return None
    return Ground(np.array([[SYMBOLS[symbol] for symbol in row] for row in rows], dtype=np.uint8))


def _row_starts(file: TomlFile, rows: list[str]) -> list[tuple[int, int]]:
    """The line and column at which each row begins; the key's own for rows written with escapes."""
    key_place = file.place(KEY)
    top = key_place[0] - 1
    lines = file.lines[top:]
    # Blank out the key and its quotes, which could pass for a row.
    quotes = next((i for i, c in enumerate(lines[0]) if c in "\"'"), len(lines[0]))
    lines[0] = lines[0][quotes:].lstrip("\"'").rjust(len(lines[0]))
    first = next((i for i, line in enumerate(lines) if line.strip()), 0)

    starts = []
    for offset, row in enumerate(rows, first):
        found = lines[offset].find(row) if offset < len(lines) else -1
        starts.append((top + offset + 1, found + 1) if found >= 0 else key_place)
    return starts
