"""An excerpt of a level's text, so that an edit costs nothing for the entries that it does not touch.

One marker entry replaces each run of omitted entries, and the terrain is omitted too. The edit is made to the
excerpt just as it would be to the whole text. The runs are then put back, with their index rows.
"""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import tomli

from mmv_arcade.content.editing.entries import LISTS, Entries
from mmv_arcade.content.editing.splicing import spliced
from mmv_arcade.content.terrain_text import KEY as TERRAIN
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.formats.schema import KeyPath, value_at

CONTEXT = 2  # entries kept on each side of one that is edited, since its layout can depend on theirs
MARK = "entries-left-out"
_MARKER = re.compile(rf"\[\[\w+\]\]\n{MARK}=(\d+)\n|\{{{MARK}=(\d+)\}},")
_NO_TERRAIN = f"{MARK}\n"
_PLAIN = bytes({ord("\n"), *range(32, 127)} - set(b'"\\'))  # these need no escapes


class Excerpt:
    def __init__(self, text: str, entries: Entries, terrain: object, paths: Collection[KeyPath]) -> None:
        """Keep what these paths lead to, and the first and last entries of each list."""
        self._whole, self._entries = text, entries
        self._rows = {name: entries.rows_of(name) for name in LISTS}
        kept = self._kept(paths)
        edges = np.flatnonzero(np.diff(kept, prepend=True, append=True))
        self._runs: list[list[int]] = edges.reshape(-1, 2).tolist()  # half-open ranges of rows
        cuts = [0, *(cut for run in range(len(self._runs)) for cut in self._span(run)), len(text)]
        parts = [text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
        if whole := any(MARK in part for part in parts):
            parts, self._runs = [text], []
        self.text = parts[0] + "".join(self._marker(run) + part for run, part in enumerate(parts[1:]))
        kept[edges[::2]] = True  # as their markers
        self._in_excerpt, self._index_cache = kept, dict[str, Ints]()
        self._terrain = ""  # if it is left out
        if isinstance(terrain, str) and "\n" in terrain and not whole:
            shorter = self.text.replace(terrain, _NO_TERRAIN, 1)
            with suppress(ValueError):
                if value_at(tomli.loads(shorter), TERRAIN) == _NO_TERRAIN:
                    self.text, self._terrain = shorter, terrain

    def value(self, path: KeyPath, value: object) -> object:
        """The value to write in the excerpt so that the whole text gets `value`."""
        if (
            path == TERRAIN
            and self._terrain
            and isinstance(value, str)
            and "\n" in value
            and not value.encode("utf-8", "replace").translate(None, _PLAIN)
        ):
            self._terrain = value
            return _NO_TERRAIN
        return value

    def path(self, path: KeyPath) -> KeyPath:
        """Convert a path in the whole text to a path in the excerpt."""
        if self._runs and path[0] in LISTS:
            return path[0], int(self._indices(str(path[0]))[int(path[1])]), *path[2:]
        return path

    def restored(self, edited: str, before: Mapping[str, Any]) -> tuple[str, dict[str, Any], Entries]:
        """The whole text, data and index after an edit of the excerpt. Raises what tomli raises.

        `before` is the whole text's data, whose lists are reused where they have not changed.
        """
        data = tomli.loads(edited)
        fresh, old = Entries.of(edited, data), self._entries
        # What was left out: where its stand-in is in the excerpt, and its own text.
        markers = list(_MARKER.finditer(edited)) if self._runs else []
        omitted = [(*marker.span(), self._whole[slice(*self._span(_number(marker)))]) for marker in markers]
        if self._terrain and value_at(data, TERRAIN) == _NO_TERRAIN:
            at = edited.index(_NO_TERRAIN)
            omitted.append((at, at + len(_NO_TERRAIN), self._terrain))
            data["map"]["terrain"] = self._terrain
        text = spliced(edited, omitted)
        if self._runs and not fresh.spans.any():
            return text, (data := tomli.loads(text)), Entries.of(text, data)

        marker_rows = np.searchsorted(fresh.spans[:, 0], [marker.start() for marker in markers]).tolist()
        omitted.sort()
        growth = np.cumsum([0, *(len(own) - (end - start) for start, end, own in omitted)])
        fresh.spans[:] += growth[np.searchsorted([start for start, _, _ in omitted], fresh.spans)]
        if not self._runs:
            return text, data, fresh

        # Each new row stays one row, but a marker's expands to its run's rows, shifted as the run was.
        parts, done = [], 0
        for row, marker in zip(marker_rows, markers, strict=True):
            run = old.part(*self._runs[_number(marker)])
            shift = fresh.spans[row, 0] - run.spans[0, 0]
            parts += [fresh.part(done, row), run._replace(spans=run.spans + shift)]
            done = row + 1
        entries = Entries(*map(np.concatenate, zip(*parts, fresh.part(done, len(fresh.lists)), strict=True)))
        for name in LISTS:
            if len(own := entries.rows_of(name)):
                is_same = np.array_equal(entries.hashes[own], old.hashes[self._rows[name]])
                data[name] = before[name] if is_same else entries.values[own].tolist()
        return text, data, entries

    def _kept(self, paths: Collection[KeyPath]) -> Any:
        starts, ends = self._entries.spans.T
        everything = np.ones(len(starts), dtype=bool)
        if not ends.any():
            return everything
        wanted = np.zeros_like(everything)
        wanted[:-1] = ends[:-1] != starts[1:]  # other tables follow it
        for rows in self._rows.values():
            wanted[rows[:1]] = wanted[rows[-1:]] = True
        for name, index, *_ in ((*path, None) for path in paths):
            if name in self._rows:
                if not isinstance(index, int) or not 0 <= index < len(self._rows[name]):
                    return everything
                wanted[self._rows[name][index]] = True
        kept = wanted.copy()
        for step in range(1, min(CONTEXT, len(kept)) + 1):
            kept[step:] |= wanted[:-step]
            kept[:-step] |= wanted[step:]
        return kept

    def _indices(self, name: str) -> Ints:
        """For each entry of a list, its index in the excerpt."""
        if name not in self._index_cache:
            self._index_cache[name] = np.cumsum(self._in_excerpt[self._rows[name]]) - 1
        return self._index_cache[name]

    def _marker(self, run: int) -> str:
        if self._whole[self._span(run)[0]] == "{":
            return f"{{{MARK}={run}}},"
        return f"[[{LISTS[self._entries.lists[self._runs[run][0]]]}]]\n{MARK}={run}\n"

    def _span(self, run: int) -> tuple[int, int]:
        (first, last), spans = self._runs[run], self._entries.spans
        return int(spans[first, 0]), int(spans[last - 1, 1])


def _number(marker: re.Match[str]) -> int:
    return int(marker[1] or marker[2])
