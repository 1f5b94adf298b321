"""Tracks the `alert` events of rule scripts. Each lasts until its rule next runs without raising it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.evaluate import passing
from mmv_arcade.sim.glassbox.layers import Layers, free
from mmv_arcade.sim.glassbox.rule_context import RuleContext, Targets
from mmv_arcade.sim.glassbox.scheduler import Cued
from mmv_arcade.sim.glassbox.script import TESTS, BlockKind, Cue, Rule, Script
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.town.feature import host_for

MIN_LIFETIME = 30  # ticks, so that even a fast rule's alert can be read
EVERYWHERE = -1  # in place of a cell, for a global rule's alert


class AlertPlaces(NamedTuple):
    cells: list[int]
    unnamed: int = 0  # places beyond those that one event can name


class ScriptAlerts:
    def __init__(self, script: Script) -> None:
        self._lifetimes = _lifetimes(script)
        self._raised: dict[str, dict[int, int]] = {}  # by name, then by cell: the tick
        self._unnamed: dict[str, int] = {}  # by name, of its latest event
        self._raisers: dict[str, list[Rule]] = {}
        for rule in script.rules.values():
            for cue in (*rule.success.cues, *rule.failure.cues):
                if cue.kind == "alert":
                    self._raisers.setdefault(cue.name, []).append(rule)
        self._chained = {s.rule for rule in script.rules.values() for s in (rule.success, rule.failure)}

    def note(self, events: Iterable[Event], tick: int) -> None:
        for payload in (event.payload for event in events):
            if isinstance(payload, Cued) and payload.cue.kind == "alert":
                self._raised.setdefault(payload.cue.name, {}).update(
                    dict.fromkeys(payload.cells or [EVERYWHERE], tick)
                )
                self._unnamed[payload.cue.name] = payload.unnamed

    def active(self, world: World, tick: int) -> dict[str, AlertPlaces]:
        """The cells of each active alert, fastest rules first, less any that undo put in the future."""
        for name, raised in self._raised.items():
            self._raised[name] = {
                cell: at for cell, at in raised.items() if 0 <= tick - at <= self._lifetimes[name]
            }
        names = sorted(
            (name for name, raised in self._raised.items() if raised), key=self._lifetimes.__getitem__
        )
        return {name: found for name in names if (found := self._places(world, name)).cells}

    def _places(self, world: World, name: str) -> AlertPlaces:
        rules, cells = self._raisers[name], list(self._raised[name])
        if all(_only_tests_plots(rule) and rule.name not in self._chained for rule in rules):
            # Such a rule samples a few plots at a time, so all of them are tested here.
            return AlertPlaces(sorted({cell for rule in rules for cell in _plots_raising(world, rule, name)}))
        if all(rule.block is BlockKind.UNIT for rule in rules):  # less those that have been scrapped
            cells = np.intersect1d(cells, world.resource(UnitTable).cells).tolist()
        return AlertPlaces(cells, self._unnamed[name])


def _only_tests_plots(rule: Rule) -> bool:
    tests = rule.block is BlockKind.ZONE and bool(rule.conditions) and not (rule.changes or rule.creates)
    return tests and rule.trigger is None  # a test at a set hour may hold only at that hour


def _plots_raising(world: World, rule: Rule, name: str) -> list[int]:
    reader, land = RuleContext(world, host_for(world.resource(Rules))), world.resource(Layers)
    zoned = np.any([land.zones[zone] for zone in reader.script.zones_listing[rule.name]], axis=0)
    plots = Targets(np.flatnonzero(zoned & free(world)))
    holds = np.ones(len(plots.cells), dtype=bool)
    holds &= passing(reader, rule, plots)
    for line in rule.conditions:
        holds &= TESTS[line.verb](reader.held(line.scope, line.resource, plots), line.amount)
    alert = Cue("alert", name)
    raising = np.where(holds, alert in rule.success.cues, alert in rule.failure.cues)
    cells: list[int] = plots.cells[raising].tolist()
    return cells


def _lifetimes(script: Script) -> dict[str, int]:
    """Each alert's lifetime in ticks. A chained rule runs as often as the rule that starts its chain."""
    listed = {name for kind in script.kinds.values() for name in kind.rules}
    lifetimes: dict[str, int] = {}
    for first in script.rules.values():
        if first.block is not BlockKind.UNIT or first.name in listed:
            period = first.rate if first.trigger is None else TICKS_PER_DAY
            for rule in script.chain_from([first.name]):
                for cue in (*rule.success.cues, *rule.failure.cues):
                    lifetimes[cue.name] = max(
                        lifetimes.get(cue.name, MIN_LIFETIME),
                        min(period, 2 * TICKS_PER_DAY) + MIN_LIFETIME // 2,
                    )
    return lifetimes
