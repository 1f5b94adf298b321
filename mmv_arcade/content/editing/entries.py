"""An index of a level's buildings, paint and lines: each one's value, tiles and place in the text."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.content.editing.area import Area
from mmv_arcade.content.editing.outline import inline_tables, outline
from mmv_arcade.engine.tiles import Ints, Mask, Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import KeyPath, value_at

LISTS = ("city", "plant", "unit", "paint", "line")
PAINT, LINE = LISTS.index("paint"), LISTS.index("line")  # the lists of buildings come before these
NOWHERE = Area(*[2 * limits.NUMBER] * 4)  # for an entry with no valid position


class Entries(NamedTuple):
    """The index as columns, with a row for each entry, in the order of the text."""

    lists: Ints  # which of LISTS it is in
    values: NDArray[np.object_]
    areas: Ints  # left, top, right, bottom; for a line, the x and y of its `from` and its `to`
    hashes: Ints  # of the values
    spans: Ints  # its start in the text, and the start of what follows it; all 0 in an unusual layout

    @classmethod
    def of(cls, text: str, data: Mapping[str, Any] | None) -> Self:
        """Index a text. `data` is the same text, parsed."""
        found = [
            ((name, index), value)
            for name in LISTS
            if isinstance(values := value_at(data, (name,)), list)
            for index, value in enumerate(values)
        ]
        spans = _spans(text) if found else {}
        if spans.keys() != {path for path, _ in found}:
            spans = {}
        found.sort(key=lambda entry: spans.get(entry[0], (0, 0)))
        return cls(
            _ints(LISTS.index(name) for (name, _), _ in found),
            np.fromiter((value for _, value in found), dtype=object, count=len(found)),
            _ints(_area(name, value) for (name, _), value in found).reshape(-1, 4),
            _ints(hash(repr(value)) for _, value in found),
            _ints(spans.get(path, (0, 0)) for path, _ in found).reshape(-1, 2),
        )

    @property
    def buildings(self) -> Mask:
        return np.asarray((self.lists < PAINT) & (self.areas[:, 0] != NOWHERE.left))

    @property
    def paints(self) -> Mask:
        return np.asarray((self.lists == PAINT) & (self.areas[:, 0] != NOWHERE.left))

    @property
    def lines(self) -> Mask:
        return np.asarray((self.lists == LINE) & (self.areas[:, 0] != NOWHERE.left))

    def lines_ending_in(self, area: Area) -> Mask:
        rows = np.flatnonzero(chosen := self.lines)
        x, y = self.areas[rows].reshape(-1, 2, 2).T
        inside = (x >= area.left) & (x <= area.right) & (y >= area.top) & (y <= area.bottom)
        chosen[rows] = inside[0] | inside[1]
        return chosen

    def meeting(self, area: Area) -> Mask:
        left, top, right, bottom = self.areas.T
        across = (left <= area.right) & (right >= area.left)
        return np.asarray(across & (top <= area.bottom) & (bottom >= area.top))

    def part(self, first: int, end: int) -> "Entries":
        return Entries(*(column[first:end] for column in tuple[Any, ...](self)))

    def unlike(self, other: "Entries") -> tuple["Entries", "Entries"]:
        """What is left of each, without the rows with which both begin and end."""
        own, others = (one.hashes ^ one.lists for one in (self, other))
        shared = min(len(own), len(others))
        head = int(np.append(own[:shared] != others[:shared], True).argmax())
        tail = int(np.append(own[::-1][: shared - head] != others[::-1][: shared - head], True).argmax())
        return self.part(head, len(own) - tail), other.part(head, len(others) - tail)

    def rows_of(self, name: str) -> Ints:
        return np.flatnonzero(self.lists == LISTS.index(name))

    def paths(self, chosen: Mask) -> dict[KeyPath, Area]:
        """The paths and areas of the chosen rows, list by list."""
        found: dict[KeyPath, Area] = {}
        for number in np.unique(self.lists[chosen]).tolist():
            rows = self.rows_of(LISTS[number])
            for index in np.flatnonzero(chosen[rows]).tolist():
                found[LISTS[number], index] = Area(*self.areas[rows[index]].tolist())
        return found


def as_tile(place: object) -> Tile | None:
    match place:
        case [int(x), int(y)] if max(abs(x), abs(y)) <= limits.NUMBER:
            return Tile(x, y)
    return None


def _area(name: str, value: object) -> Area:
    if not isinstance(value, dict):
        return NOWHERE
    keys = ("from", "to") if name in ("paint", "line") else ("at", "at")
    one, other = (as_tile(value.get(key)) for key in keys)
    if not (one and other):
        return NOWHERE
    return Area(*one, *other) if name == "line" else Area.between(one, other)


def _spans(text: str) -> dict[KeyPath, tuple[int, int]]:
    """Each entry's span in the text. Empty if any entry's tables are not contiguous."""
    statements, spans = outline(text), dict[KeyPath, tuple[int, int]]()
    headers = [(one.path[:2], one.start) for one in statements if one.value is None]
    for (path, start), (_, end) in pairwise([*headers, ((), len(text))]):
        if path[0] in LISTS:
            first, last = spans.get(path, (start, start))
            if last != start:
                return {}
            spans[path] = first, end
    for one in statements:
        if one.value is not None and len(one.path) == 1 and one.path[0] in LISTS:
            starts = inline_tables(text, one)
            spans |= {(*one.path, n): span for n, span in enumerate(pairwise([*starts, one.end - 1]))}
    return spans


def _ints(numbers: Iterable[object]) -> Ints:
    return np.array(list(numbers), dtype=np.int64)
