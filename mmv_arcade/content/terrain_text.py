"""Parsing a level's terrain, which is drawn in characters."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.tiles import Ground, Terrain
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import MAX_SHOWN
from mmv_arcade.formats.toml_file import TomlFile

SYMBOLS = {".": Terrain.GRASS, ":": Terrain.SAND, "T": Terrain.FOREST, "~": Terrain.WATER, "^": Terrain.ROCK}
LEGEND = ", ".join(f"{symbol} {terrain.name.lower()}" for symbol, terrain in SYMBOLS.items())
LOOKALIKES = {"t": "T", ",": ".", ";": ":", "\N{HORIZONTAL ELLIPSIS}": "..."}
EVERY_ROW = range(-limits.NUMBER, limits.NUMBER + 1)
KEY = ("map", "terrain")


class ParsedTerrain(NamedTuple):
    ground: Ground  # with grass wherever the text is wrong
    invalid_rows: Container[int]  # buildings on these rows are not checked


def rows_of(text: str) -> list[str]:
    return [row.strip() for row in text.strip().split("\n")]


def width_of(rows: list[str]) -> int:
    """The length of most rows; on a tie, the one that comes first."""
    return Counter(len(row) for row in rows if row).most_common(1)[0][0] if rows[0] else 0


def read_terrain(file: TomlFile, text: str) -> ParsedTerrain:
    """Parse a terrain. Errors are reported on `file`."""
    rows = rows_of(text)
    if not rows[0] or file.is_invalid(*KEY):
        file.error(KEY, f"the terrain is empty; draw it with {LEGEND}")
        return _placeholder()
    if (side := max(len(rows), *map(len, rows))) > limits.MAP_SIDE:
        file.error(KEY, f"a side of the map is {side:,} tiles, above the limit of {limits.MAP_SIDE}")
        return _placeholder()

    width = width_of(rows)
    if errors := list(_row_errors(rows, width)):
        starts = _row_starts(file, rows)
        for y, x, cause in errors[: MAX_SHOWN + 1]:
            line, column = starts[y]
            file.error_at_line(line, column + x, cause, (*KEY, y, x))
    tiles = [[SYMBOLS.get(symbol, Terrain.GRASS) for symbol in row[:width].ljust(width)] for row in rows]
    return ParsedTerrain(Ground(np.array(tiles, dtype=np.uint8)), {y for y, _, _ in errors})


def _placeholder() -> ParsedTerrain:
    return ParsedTerrain(Ground(np.zeros((1, 1), dtype=np.uint8)), EVERY_ROW)


def _row_errors(rows: list[str], width: int) -> Iterator[tuple[int, int, str]]:
    others = "the first has" if len(rows[0]) == width else "most have"
    for y, row in enumerate(rows):
        for symbol in sorted(set(row) - SYMBOLS.keys(), key=row.index)[:3]:
            meant = f' did you mean "{LOOKALIKES[symbol]}"?' if symbol in LOOKALIKES else ""
            yield y, row.index(symbol), f'unknown terrain "{symbol}";{meant or f" use {LEGEND}"}'
        if len(row) != width:
            yield y, 0, f"this terrain row has {len(row)} tiles, but {others} {width}"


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
