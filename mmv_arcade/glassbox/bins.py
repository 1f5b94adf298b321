"""Every amount in a game lies in a bin, and every bin is a row of one table."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, NewType

import numpy as np

from mmv_arcade.core.grid import Ints

Bin = NewType("Bin", int)

LARGEST_AMOUNT = 2**62


class Resource(NamedTuple):
    name: str
    scale: int = 1  # a bin counts in parts, this many to the unit
    overdraws: bool = False  # whether it may go below 0


class AmountOverflow(Exception):
    """A bin would hold more than can be counted exactly."""


@dataclass(frozen=True)
class Bins:
    """An entity's bins, by the name of their resource."""

    named: Mapping[str, Bin]


@dataclass(eq=False)
class BinTable:
    _amounts: Ints = field(default_factory=lambda: np.zeros(16, dtype=np.int64))
    _resources: list[Resource] = field(default_factory=list)
    _vacant: list[Bin] = field(default_factory=list)

    def __copy__(self) -> BinTable:
        return BinTable(self._amounts.copy(), self._resources.copy(), self._vacant.copy())

    def open(self, resource: Resource, units: int = 0) -> Bin:
        if self._vacant:
            row = self._vacant.pop()
            self._resources[row] = resource
        else:
            row = Bin(len(self._resources))
            self._resources.append(resource)
            if row == len(self._amounts):
                self._amounts = np.concatenate([self._amounts, np.zeros_like(self._amounts)])
        self._amounts[row] = units * resource.scale
        return row

    def restore(self, row: Bin, parts: int) -> None:
        """For opening a save. In play, amounts change only by transaction."""
        self._amounts[row] = parts

    def close(self, row: Bin) -> None:
        self._vacant.append(row)

    def parts(self, row: Bin) -> int:
        return int(self._amounts[row])

    def units(self, row: Bin) -> int:
        """Whole units, rounded down."""
        return self.parts(row) // self._resources[row].scale

    def column(self, rows: Ints) -> Ints:
        return self._amounts[rows]

    def transact(self, changes: Mapping[Bin, int]) -> bool:
        """Add these parts to these bins: all of them or, if one would run short, none."""
        after = {row: self.parts(row) + change for row, change in changes.items()}
        for row, parts in after.items():
            resource = self._resources[row]
            if parts < 0 and not resource.overdraws:
                return False
            if abs(parts) > LARGEST_AMOUNT:
                most = LARGEST_AMOUNT // resource.scale
                raise AmountOverflow(f"{resource.name} passed {most:,}, the most that the game can count")
        for row, parts in after.items():
            self._amounts[row] = parts
        return True

    def withdraw(self, rows: Ints, parts: Ints) -> bool:
        """`transact` for a whole column of withdrawals from different bins. It never overdraws."""
        after = self._amounts[rows] - parts
        if after.size and after.min() < 0:
            return False
        self._amounts[rows] = after
        return True
