"""Every unit on the map as columns, in build order, so that rules can be vectorised."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar, cast

import numpy as np

from mmv_arcade.engine.bins import Bin
from mmv_arcade.engine.tiles import Ints, Mask
from mmv_arcade.sim.glassbox.script import Script, UnitKind

T = TypeVar("T")

MAX_UNITS = 50_000  # at which zones stop building
MAX_CACHED = 16_000_000  # units, over all cached columns
NO_BIN = -1
_ENTITY, _KIND, _CELL, _FIRST_BIN = range(4)


class UnitTable:
    """The table of units. A unit's index is valid until any unit is removed."""

    def __init__(self, script: Script) -> None:
        self._script, self._count = script, 0
        self._numbers = {kind: number for number, kind in enumerate(script.kinds)}
        most_bins = max((len(kind.bins) for kind in script.kinds.values()), default=0)
        self._table = np.zeros((_FIRST_BIN + most_bins, 16), dtype=np.int64)
        self._cached: dict[Hashable, Any] = {}
        self._of_kinds: dict[Hashable, Ints] = {}

    def __copy__(self) -> UnitTable:
        clone = UnitTable(self._script)
        clone._count, clone._table, clone._cached = self._count, self._table.copy(), copy.copy(self._cached)
        clone._of_kinds = self._of_kinds.copy()
        return clone

    def __len__(self) -> int:
        return self._count

    @property
    def entities(self) -> Ints:
        return self._table[_ENTITY, : self._count]

    @property
    def cells(self) -> Ints:
        return self._table[_CELL, : self._count]

    def add(self, entity: int, kind: str, cell: int, bins: Mapping[str, Bin]) -> None:
        if self._count == self._table.shape[1]:
            self._table = np.tile(self._table, 2)
        entry = [entity, self._numbers[kind], cell, *(bins[name] for name in self._script.kinds[kind].bins)]
        self._table[: len(entry), self._count] = entry
        self._count, self._cached = self._count + 1, {}

    def remove(self, entity: int) -> None:
        index = self.index_of(entity)
        self._table[:, index:-1] = self._table[:, index + 1 :]
        self._count, self._cached = self._count - 1, {}

    def set_kind(self, entity: int, kind: str, bins: Mapping[str, Bin]) -> None:
        entry = [bins[name] for name in self._script.kinds[kind].bins]
        index, self._cached = self.index_of(entity), {}
        self._table[_KIND, index], self._table[_FIRST_BIN : _FIRST_BIN + len(entry), index] = (
            self._numbers[kind],
            entry,
        )

    def index_of(self, entities: Any) -> Any:
        return np.searchsorted(self.entities, entities)

    def __contains__(self, entity: int) -> bool:
        return bool((index := self.index_of(entity)) < self._count and self.entities[index] == entity)

    def running(self, rule: str) -> Ints:
        """The units whose kind lists a rule."""
        return self.cached(("rule", rule), lambda: np.flatnonzero(self.lists(rule)))

    def lists(self, rule: str) -> Mask:
        kinds = self._script.kinds_listing[rule]
        return self.cached(
            ("lists", rule), lambda: self.by_kind(("lists", rule), lambda kind: kind.id in kinds) > 0
        )

    def of_family(self, name: str) -> Ints:
        """The units whose kind is this one, or is like it."""
        key = "family", name
        return self.cached(key, lambda: np.flatnonzero(self.by_kind(key, lambda kind: kind.is_a(name))))

    def constants(self, name: str) -> Ints:
        key = "constant", name
        return self.cached(key, lambda: self.by_kind(key, lambda kind: kind.constants.get(name, 0)))

    def taking(self, destination: str, resource: str) -> Ints:
        sink = destination, resource
        return self.cached(
            ("sink", sink),
            lambda: np.flatnonzero(self.by_kind(("sink", sink), lambda kind: sink in kind.sinks)),
        )

    def radii(self) -> Ints:
        return self.cached("radii", lambda: self.by_kind("radii", lambda kind: kind.radius))

    def rows(self, resource: str) -> Ints:
        """Each unit's bin of a resource, or NO_BIN."""

        def find() -> Ints:
            slots = self.by_kind(
                ("slot", resource),
                lambda kind: [*kind.bins].index(resource) + 1 if resource in kind.bins else 0,
            )
            return np.where(slots, self._table[_FIRST_BIN - 1 + slots, np.arange(self._count)], NO_BIN)

        return self.cached(("rows", resource), find)

    def cached(self, key: Hashable, find: Callable[[], T]) -> T:
        """Cache a result until a unit is added or removed."""
        if key not in self._cached:
            if len(self._cached) * self._count > MAX_CACHED:
                self._cached = {}
            self._cached[key] = find()
        return cast(T, self._cached[key])

    def by_kind(self, key: Hashable, value_of: Callable[[UnitKind], int]) -> Ints:
        """A value of each unit's kind. The same key must always mean the same function."""
        if key not in self._of_kinds:
            self._of_kinds[key] = np.array(
                [value_of(kind) for kind in self._script.kinds.values()], dtype=np.int64
            )
            self._of_kinds[key].flags.writeable = False  # forks share it
        return self._of_kinds[key][self._table[_KIND, : self._count]]
