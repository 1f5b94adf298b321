"""The edits that the editor's tools make to a level's text."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import tomli

from mmv_arcade.content.editing import splicing
from mmv_arcade.content.editing.area import Area
from mmv_arcade.content.editing.entries import Entries, as_tile
from mmv_arcade.content.editing.excerpt import Excerpt
from mmv_arcade.content.terrain_text import KEY as TERRAIN
from mmv_arcade.content.terrain_text import SYMBOLS, rows_of, width_of
from mmv_arcade.engine.tiles import Mask, Terrain, Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import KeyPath, fold, format_key_path, value_at
from mmv_arcade.i18n import N_

PLACES = ("at", "from", "to", "lot", "empty")
NOT_TOML = N_("The file is not valid TOML. Click its error and fix that first.")
SYMBOL_OF = {terrain: symbol for symbol, terrain in SYMBOLS.items()}


Ends = tuple[Tile, Tile]  # a line's `from` and `to`


class CannotEdit(Exception):
    """An edit is not possible. The message is a sentence for the designer."""


class Margins(NamedTuple):
    """The tiles to add at each side of the terrain; negative to cut."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


class LevelText:
    """A level's text, which may have errors. Each edit returns a new one, or raises CannotEdit."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._buildings: dict[Tile, KeyPath | None] = {}  # caches
        self._lines: dict[Tile, dict[KeyPath, Ends]] = {}

    @cached_property
    def _parsed(self) -> dict[str, Any] | None:
        with suppress(ValueError, RecursionError):
            return tomli.loads(self.text)
        return None

    @cached_property
    def entries(self) -> Entries:
        return Entries.of(self.text, self._parsed)

    @property
    def is_toml(self) -> bool:
        return self._parsed is not None

    @property
    def is_a_board(self) -> bool:
        return "\n[board]" in self.text if self._parsed is None else "board" in self._parsed

    def get(self, *path: str | int) -> Any:
        return value_at(self._parsed, self._as_written(path))

    def number(self, *path: str | int) -> int | None:
        """The integer at a path; None if it is missing, of another type, or out of range."""
        value = self.get(*path)
        return value if type(value) is int and abs(value) <= limits.NUMBER else None

    def tile(self, *path: str | int) -> Tile | None:
        return as_tile(self.get(*path))

    def building_at(self, tile: Tile) -> KeyPath | None:
        """The path of the building on a tile. Of several, the last, which is the one reported as an error.

        Where nothing stands at the start, it is the first that an event brings.
        """
        if tile not in self._buildings:
            self._buildings[tile] = next(reversed(self.buildings_in(Area.between(tile, tile))), None)
        if self._buildings[tile] or self.lines_at(tile):
            return self._buildings[tile]
        return next((path for path, at in self.event_buildings.items() if at == tile), None)

    @cached_property
    def event_places(self) -> dict[KeyPath, Tile]:
        """Every tile that the events name, by its key."""
        events = self.get("event")
        return dict(_all_places(events, ("event",))) if isinstance(events, list) else {}

    @cached_property
    def event_buildings(self) -> dict[KeyPath, Tile]:
        """The cities and plants that the events bring, by their entries."""
        places = self.event_places.items()
        return {path[:-1]: at for path, at in places if path[-3:][::2] in (("city", "at"), ("plant", "at"))}

    def buildings_in(self, area: Area) -> dict[KeyPath, Area]:
        return self.entries.paths(self.entries.buildings & self.entries.meeting(area))

    def lines_in(self, area: Area) -> dict[KeyPath, Ends]:
        """The lines that have an end in an area."""
        found = self.entries.paths(self.entries.lines_ending_in(area))
        return {path: (Tile(*ends[:2]), Tile(*ends[2:])) for path, ends in found.items()}

    def lines_at(self, tile: Tile) -> dict[KeyPath, Ends]:
        if tile not in self._lines:
            self._lines[tile] = self.lines_in(Area.between(tile, tile))
        return self._lines[tile]

    def line_between(self, one: Tile, other: Tile) -> KeyPath | None:
        """The path of the line that joins two tiles, either way round. Of several, the last."""
        joining = [path for path, ends in self.lines_at(one).items() if {*ends} == {one, other}]
        return joining[-1] if joining else None

    def is_built(self, tile: Tile) -> bool:
        """Whether a building stands on a tile, or else the substation that a line's end makes."""
        return bool(self.building_at(tile) or self.lines_at(tile))

    def count_built(self) -> int:
        """The number of buildings and lines."""
        return int((self.entries.buildings | self.entries.lines).sum())

    def with_key(self, path: KeyPath, value: object) -> "LevelText":
        """Set a key, or remove it if `value` is None."""
        path = self._as_written(path)
        self._refuse_unless_tables(path)
        if value == (now := self.get(*path)) and type(value) is type(now):
            return self
        if value is None:
            return self.without(path)

        def change(part: Excerpt) -> str:
            text = splicing.drop(part.text, [part.path(path)]) if isinstance(now, dict) else part.text
            return splicing.put(text, {part.path(path): part.value(path, value)})

        return self._edited([path], change)

    def without(self, *paths: KeyPath) -> "LevelText":
        self._refuse_unless_tables(())
        if not paths:
            return self
        return self._edited(paths, lambda part: splicing.drop(part.text, map(part.path, paths)))

    def with_entries(self, name: str, *entries: Mapping[str, Any]) -> "LevelText":
        self._refuse_unless_tables((name, 0))
        return self._edited([], lambda part: splicing.add(part.text, name, entries)) if entries else self

    def with_entry(self, path: KeyPath, entry: Mapping[str, Any]) -> "LevelText":
        """Add an entry to the events, or to a list inside one."""
        self._refuse_unless_tables((*path, 0))
        return self._edited([path], lambda part: splicing.append(part.text, path, entry))

    def pruned(self, path: KeyPath) -> "LevelText":
        """Remove a key or an entry, and then each table or list above it that is left empty."""
        level = self.with_key(path, None)
        is_empty = len(path) > 1 and isinstance(path[-2], str) and level.get(*path[:-1]) in ({}, [])
        return level.pruned(path[:-1]) if is_empty else level

    def with_line(self, kind: str, start: Tile, end: Tile) -> "LevelText":
        """Add a line, or change the kind of the one that joins these tiles."""
        if old := self.line_between(start, end):
            return self.with_key((*old, "kind"), kind)
        return self.with_entries("line", {"kind": kind, "from": list(start), "to": list(end)})

    def moved(self, start: Tile, end: Tile) -> "LevelText":
        """Move what stands on a tile, with the ends of its lines, and the events' mentions of it.

        At a substation, a line that would join `end` to itself, or double one that is there, is removed.
        """
        if start == end:
            return self
        building, needless = self.building_at(start), []
        values = {(*building, "at"): list(end)} if building else {}
        values |= {path: list(end) for path, at in self.event_places.items() if at == start}
        for path, ends in self._own_lines(start).items():
            key, far = ("from", ends[1]) if ends[0] == start else ("to", ends[0])
            if far == end or self.line_between(end, far):
                needless.append(path)
            else:
                values[*path, key] = list(end)
        return self._with_values(values).without(*needless)

    def removed(self, tile: Tile) -> "LevelText":
        """Remove what stands on a tile, with its lines."""
        building = self.building_at(tile)
        return self.without(*([building] if building else []), *self._own_lines(tile))

    def painted(self, tiles: Mask, terrain: Terrain) -> "LevelText":
        """Paint terrain. Each painted row is also padded or cut to the map's width."""
        rows = self._rows()
        for y in np.flatnonzero(tiles.any(axis=1)).tolist():
            row = rows[y].ljust(tiles.shape[1], SYMBOL_OF[Terrain.GRASS])[: tiles.shape[1]]
            letters = np.where(
                tiles[y], ord(SYMBOL_OF[terrain]), np.frombuffer(row.encode("utf-32-le"), "<u4")
            )
            rows[y] = letters.astype("<u4").tobytes().decode("utf-32-le")
        return self._with_rows(rows)

    def resized(self, margins: Margins) -> "LevelText":
        """Resize the map. New tiles repeat the old edge; entries move with their tiles, or are cut off."""
        rows, (left, top, right, bottom) = self._rows(), margins
        old = Area(0, 0, width_of(rows) - 1, len(rows) - 1)
        new = Area(-left, -top, old.right + right, old.bottom + bottom)
        if not all(1 <= side <= limits.MAP_SIDE for side in new.size):
            raise CannotEdit(N_("Each side of a map is 1 to {most} tiles.", most=limits.MAP_SIDE))
        rows = [row.ljust(old.size[0], SYMBOL_OF[Terrain.GRASS]) for row in rows]
        rows = [row[: old.size[0]] for row in rows]
        rows = [(row[0] * left + row + row[-1] * right)[max(-left, 0) :][: new.size[0]] for row in rows]
        level = self._with_rows([rows[min(max(y, 0), old.bottom)] for y in range(new.top, new.bottom + 1)])
        for strip in old.without(new):
            level = level.cleared(strip)
        places = _all_places(level._parsed) if left or top else ()
        return level._with_values({path: [x + left, y + top] for path, (x, y) in places})

    def cleared(self, area: Area) -> "LevelText":
        """Remove the buildings in an area and the lines that end there, and cut it out of every [[paint]]."""
        coming = (path for path, at in self.event_buildings.items() if area.meets(Area.between(at, at)))
        level = self.without(*self.buildings_in(area), *self.lines_in(area), *coming)
        entries = level.entries
        strokes = entries.paths(entries.paints & entries.meeting(area))
        cut = {path: stroke.without(area) for path, stroke in strokes.items()}
        if all(len(pieces) <= 1 for pieces in cut.values()):
            shrunk = {
                (*path, key): corner
                for path in cut
                for piece in cut[path]
                for key, corner in piece.corners.items()
            }
            return level._with_values(shrunk).without(*(path for path in cut if not cut[path]))
        # Later paint covers earlier paint, so the pieces of a split entry must keep its place in the order.
        first = min(cut)
        again = {path: stroke for path, stroke in entries.paths(entries.paints).items() if path >= first}
        pieces = [
            {**level.get(*path), **piece.corners} for path in again for piece in again[path].without(area)
        ]
        return level.without(*again).with_entries("paint", *pieces)

    def _own_lines(self, tile: Tile) -> dict[KeyPath, Ends]:
        """Where two buildings share a tile by mistake, its lines belong to the one that stays."""
        lines = self.lines_at(tile)
        return {} if lines and len(self.buildings_in(Area.between(tile, tile))) > 1 else lines

    def _rows(self) -> list[str]:
        self._refuse_unless_tables(TERRAIN)
        terrain = self.get(*TERRAIN)
        rows = rows_of(terrain if isinstance(terrain, str) and terrain.strip() else SYMBOL_OF[Terrain.GRASS])
        if max(len(rows), *map(len, rows)) > limits.MAP_SIDE:
            raise CannotEdit(
                N_(
                    "The map is above the limit of {most} a side. Cut it in a text editor.",
                    most=limits.MAP_SIDE,
                )
            )
        return rows

    def _with_rows(self, rows: list[str]) -> "LevelText":
        """Replace the terrain's rows, keeping their indentation, trailing spaces and blank lines."""
        old = terrain if isinstance(terrain := self.get(*TERRAIN), str) and terrain.strip() else ".\n"
        lines, old_rows = old.split("\n"), rows_of(old)
        first = next(n for n, line in enumerate(lines) if line.strip())
        was = list(zip(lines[first:], old_rows, strict=False))
        was += was[-1:] * (len(rows) - len(was))
        lines[first : first + len(old_rows)] = [
            line if row == old_row else line.replace(old_row, row, 1) if old_row else row
            for (line, old_row), row in zip(was, rows, strict=False)
        ]
        return self.with_key(TERRAIN, "\n".join(lines))

    def _as_written(self, path: KeyPath) -> KeyPath:
        """A path in the file's own spelling, since names ignore letter case."""
        written: KeyPath = ()
        for part in path:
            table = value_at(self._parsed, written)
            if isinstance(table, dict) and part not in table and len(written) > 1:
                part = next((key for key in table if fold(key) == fold(part)), part)
            written = (*written, part)
        return written

    def _refuse_unless_tables(self, path: KeyPath) -> None:
        if self._parsed is None:
            raise CannotEdit(NOT_TOML)
        for depth, part in enumerate(path):
            if not isinstance(self.get(*path[:depth]), (list if isinstance(part, int) else dict, type(None))):
                raise CannotEdit(N_("Fix the error in {key} first.", key=format_key_path(path[:depth])))

    def _with_values(self, values: Mapping[KeyPath, Any]) -> "LevelText":
        if not values:
            return self
        return self._edited(
            values, lambda part: splicing.put(part.text, {part.path(p): new for p, new in values.items()})
        )

    def _edited(self, paths: Collection[KeyPath], change: Callable[[Excerpt], str]) -> "LevelText":
        """Apply `change` to an excerpt. It may touch only these paths, and append to any list."""
        part = Excerpt(self.text, self.entries, self.get(*TERRAIN), paths)
        edited = change(part)
        try:
            text, parsed, entries = part.restored(edited, self._parsed or {})
        except (ValueError, RecursionError):
            raise CannotEdit(
                N_("That cannot be changed as this file is laid out. Use a text editor for it.")
            ) from None
        level = LevelText(text)
        level._parsed, level.entries = parsed, entries
        return level


def _all_places(data: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Tile]]:
    if path and path[-1] in PLACES and (tile := as_tile(data)):
        yield path, tile
    elif isinstance(data, dict | list):
        for key, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _all_places(inner, (*path, key))
