"""A rule's view of the game, vectorised over the units or tiles that it runs for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

import numpy as np

from mmv_arcade.engine.bins import Bin, BinTable
from mmv_arcade.engine.fields import LARGEST_AMOUNT
from mmv_arcade.engine.tiles import Ints, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.cells import at
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.script import OWNED_GLOBALS, OWNED_LOCALS, Change, Cue, Scope, Script
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.glassbox.work_budget import PYTHON_WORK, VECTOR_WORK, WorkBudget

MAX_AT_ONCE = 1 << 20  # cells gathered at a time, to bound the memory that a radius takes


class ScriptHost(Protocol):
    """The engine's interface to the game that it runs in."""

    def local(self, world: World, name: str) -> Ints:
        """The value of one of OWNED_LOCALS for every unit in the table."""

    def global_value(self, world: World, name: str) -> int:
        """The value of one of OWNED_GLOBALS."""

    def figure(self, world: World, name: str, targets: Targets) -> Any:
        """The value of `game.NAME` in a formula: one number, or a column."""

    def create(self, world: World, kind: str, tile: Tile) -> None: ...

    def replace(self, world: World, tile: Tile, kind: str | None) -> None:
        """Change the unit on a tile into another kind, or remove it."""


@dataclass
class ScriptTotals:
    seed: int
    cues: dict[Cue, int] = field(default_factory=dict)
    earned_today: int = 0  # in dollars, by the rules and whatever else the host counts; for display
    earned_yesterday: int = 0
    backlog: int = 0  # the work budget's

    def __copy__(self) -> ScriptTotals:
        return replace(self, cues=self.cues.copy())


@dataclass(frozen=True)
class Globals:
    named: Mapping[str, Bin]  # the host's money too


def global_amount(world: World, name: str) -> int:
    """What a script's global holds; 0 if no script declares it."""
    row = world.resource(Globals).named.get(name) if world.has_resource(Globals) else None
    return 0 if row is None else world.resource(BinTable).units(row)


class Targets(NamedTuple):
    """The units or tiles that a rule runs for, in order. A global rule has one dummy target."""

    cells: Ints
    units: Ints | None = None

    def only(self, which: Any) -> Targets:
        return Targets(self.cells[which], None if self.units is None else self.units[which])


class RuleContext:
    def __init__(self, world: World, host: ScriptHost, backlog: int = 0) -> None:
        self.world, self.host, self.budget = world, host, WorkBudget(backlog)
        self.script, self.table = world.resource(Script), world.resource(BinTable)
        self.land, self.unit_table, self.globals = (
            world.resource(Layers),
            world.resource(UnitTable),
            world.resource(Globals).named,
        )
        self.replacements: dict[int, str | None] = {}  # by cell: what its unit is about to become

    def held(self, scope: Scope, resource: str, targets: Targets) -> Any:
        """The amount in a bin: one number for a global, and otherwise a column."""
        if scope is Scope.GLOBAL:
            owned = resource in OWNED_GLOBALS
            return (
                self.host.global_value(self.world, resource)
                if owned
                else self.table.units(self.globals[resource])
            )
        if scope is Scope.BESIDE:
            self.budget.charge(2 * PYTHON_WORK + 10 * VECTOR_WORK * len(targets.cells))
            return (self.land.networks[resource].entrances(targets.cells) >= 0).sum(axis=1)
        if scope is Scope.MAP:
            return self._sums(self.land.maps[resource], targets)
        if resource in OWNED_LOCALS:
            return self.host.local(self.world, resource)[targets.units]
        return self.table.held(self.unit_table.rows(resource)[targets.units])

    def room(self, scope: Scope, resource: str, targets: Targets) -> Any:
        if scope is Scope.GLOBAL:
            return int(self.table.room(self.globals[resource]))
        if scope is Scope.LOCAL:
            return self.table.room(self.unit_table.rows(resource)[targets.units])
        kind, amounts = self.script.maps[resource], self.land.maps[resource]
        if kind.spill:
            return LARGEST_AMOUNT
        if not self.reaches(targets):
            return kind.capacity - amounts[targets.cells]
        return self._sums(np.broadcast_to(kind.capacity, amounts.shape), targets) - self._sums(
            amounts, targets
        )

    def times(self, change: Change, targets: Targets) -> Any:
        """How many times in a row a change could be made."""
        scope, resource, taken, net = change
        most = np.maximum(self.room(scope, resource, targets), 0) // net if net > 0 else LARGEST_AMOUNT
        if not taken:
            return most
        spare = self.held(scope, resource, targets) - taken
        return (spare // -net + 1 if net < 0 else most) * (spare >= 0)

    def reaches(self, targets: Targets) -> bool:
        """Whether any target has a radius."""
        return targets.units is not None and bool(self.unit_table.radii()[targets.units].any())

    def _sums(self, amounts: Ints, targets: Targets) -> Ints:
        sums = amounts[targets.cells]
        if not self.reaches(targets):
            return sums
        radii = self.unit_table.radii()[targets.units]
        for radius in set(radii.tolist()) - {0}:
            members, area = np.flatnonzero(radii == radius), 2 * radius * (radius + 1) + 1
            self.budget.charge(5 * PYTHON_WORK + VECTOR_WORK * (len(members) * area + len(radii)))
            for some in np.array_split(members, len(members) * area // MAX_AT_ONCE + 1):
                sums[some] = at(amounts, self.land.grid.around(targets.cells[some], radius)).sum(axis=1)
        return sums
