"""Turning components into numpy columns, which are in the order of their entities."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from operator import attrgetter, mul
from typing import TypeVar

import numpy as np

from mmv_arcade.engine.tiles import Ints

Row = TypeVar("Row")


def read_column(rows: Sequence[object], name: str) -> Ints:
    return np.fromiter(map(attrgetter(name), rows), np.int64, len(rows))


def columns(rows: Iterable[tuple[int, ...]], width: int) -> Ints:
    return np.fromiter(chain.from_iterable(rows), dtype=np.int64).reshape(-1, width).T.copy()


def updated_columns(old: Ints, rows: Sequence[Row], read: Callable[[Row], tuple[int, ...]]) -> Ints:
    """A table whose first column is the entity. Only the rows that are newer than `old` are read."""
    kept = old[:, np.isin(old[0], read_column(rows, "entity"), assume_unique=True)]
    return np.hstack([kept, columns(map(read, rows[kept.shape[1] :]), len(old))])


def values_for(entities: Ints, old_entities: Ints, old_values: Ints) -> Ints:
    """Each entity's old value, or 0 for one that is new."""
    if entities is old_entities:
        return old_values
    if not old_entities.size:
        return np.zeros_like(entities)
    places = np.minimum(old_entities.searchsorted(entities), len(old_entities) - 1)
    return np.where(old_entities[places] == entities, old_values[places], 0)


def exact_dot(one: Ints, other: Ints) -> int:
    """Of two arrays with no negative value. The largest levels would overflow numpy's integers."""
    if one.astype(float) @ other < 2.0**62:
        return int(one @ other)
    return sum(map(mul, one.tolist(), other.tolist()))
