"""An excerpt of a level's text, so that an edit costs nothing for the entries that it does not touch.

One marker entry replaces each run of omitted entries, and the terrain is omitted too. The edit is made to the
excerpt just as it would be to the whole text. The runs are then put back, with their index rows.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import numpy as np
import tomli

from mmv_arcade.content.editing.entries import LISTS, Entries
from mmv_arcade.content.terrain_text import KEY as TERRAIN
from mmv_arcade.formats.schema import KeyPath, value_at

CONTEXT = 2  # entries kept on each side of one that is edited, since its layout can depend on theirs
MARK = "entries-left-out"
_MARKER = re.compile(rf"\[\[\w+\]\]\n{MARK}=(\d+)\n|\{{{MARK}=(\d+)\}},")
_NO_TERRAIN = f"{MARK}\n"
_PLAIN = re.compile(r"[\n !#-\[\]-~]*")  # needs no escapes


class Excerpt:
    def __init__(self, text: str, entries: Entries, terrain: object, paths: Collection[KeyPath]) -> None:
        """Keep what these paths lead to, and the first and last entries of each list."""
        self._whole, self._entries = text, entries
        self._rows = {name: entries.rows_of(name) for name in LISTS}
        whole = MARK in text
        kept = np.ones(len(entries.lists), dtype=bool) if whole else self._kept(paths)
        edges = np.flatnonzero(np.diff(kept, prepend=True, append=True))
        self._runs: list[list[int]] = edges.reshape(-1, 2).tolist()  # half-open ranges of rows
        parts, done = [], 0
        for number, (first, _) in enumerate(self._runs):
            start, end = self._span(number)
            table = f"[[{LISTS[entries.lists[first]]}]]\n{MARK}={number}\n"
            parts += [text[done:start], f"{{{MARK}={number}}}," if text[start] == "{" else table]
            done = end
        self.text = "".join([*parts, text[done:]])
        kept[edges[::2]] = True  # as their markers
        self._indices = {name: np.cumsum(kept[rows]) - 1 for name, rows in self._rows.items()}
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
            and _PLAIN.fullmatch(value)
        ):
            self._terrain = value
            return _NO_TERRAIN
        return value

    def path(self, path: KeyPath) -> KeyPath:
        """Convert a path in the whole text to a path in the excerpt."""
        if self._runs and path[0] in LISTS:
            return path[0], int(self._indices[str(path[0])][int(path[1])]), *path[2:]
        return path

    def restored(self, edited: str) -> tuple[str, dict[str, Any], Entries]:
        """The whole text, data and index after an edit of the excerpt. Raises what tomli raises."""
        data = tomli.loads(edited)
        fresh, old = Entries.of(edited, data), self._entries
        if self._terrain and value_at(data, TERRAIN) == _NO_TERRAIN:
            at = edited.index(_NO_TERRAIN)
            edited = edited[:at] + self._terrain + edited[at + len(_NO_TERRAIN) :]
            fresh.spans[fresh.spans > at] += len(self._terrain) - len(_NO_TERRAIN)
            data["map"]["terrain"] = self._terrain
        if not self._runs:
            return edited, data, fresh
        text = _MARKER.sub(lambda marker: self._whole[slice(*self._span(_number(marker)))], edited)
        if not fresh.spans.any():
            return text, (data := tomli.loads(text)), Entries.of(text, data)

        # Each new row stays one row, but a marker's expands to its run's rows, shifted as the run was.
        counts, firsts = (
            np.ones(len(fresh.lists), dtype=np.int64),
            len(old.lists) + np.arange(len(fresh.lists)),
        )
        growth, shifts = np.zeros_like(counts), np.zeros_like(counts)
        for marker in _MARKER.finditer(edited):
            row = np.searchsorted(fresh.spans[:, 0], marker.start())
            (first, last), (start, end) = self._runs[_number(marker)], self._span(_number(marker))
            counts[row], firsts[row] = last - first, first
            growth[row], shifts[row] = end - start - len(marker[0]), marker.start() - start
        rows = np.repeat(firsts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
        entries = Entries(*(np.concatenate(pair)[rows] for pair in zip(old, fresh, strict=True)))
        entries.spans[:] += np.repeat(shifts + np.cumsum(growth) - growth, counts)[:, None]
        for name in LISTS:
            if len(own := entries.rows_of(name)):
                data[name] = entries.values[own].tolist()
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

    def _span(self, run: int) -> tuple[int, int]:
        (first, last), spans = self._runs[run], self._entries.spans
        return int(spans[first, 0]), int(spans[last - 1, 1])


def _number(marker: re.Match[str]) -> int:
    return int(marker[1] or marker[2])
