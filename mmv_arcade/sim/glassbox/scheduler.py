"""Running the rules that are due, in the order written, with their events and their chains."""

from __future__ import annotations

from typing import NamedTuple

import esper
import numpy as np

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.apply_rule import apply
from mmv_arcade.sim.glassbox.layers import free
from mmv_arcade.sim.glassbox.ledger import Ledger
from mmv_arcade.sim.glassbox.rule_context import RuleContext, ScriptHost, ScriptTotals, Targets
from mmv_arcade.sim.glassbox.script import MONEY, BlockKind, Cue, Rule, Script
from mmv_arcade.sim.glassbox.work_budget import PYTHON_WORK, VECTOR_WORK

CUED = "cued"
MAX_PLACES = 2048  # that one event names
PLACE_WORK = 200  # for the memory that each takes, more than for the time


class Cued(NamedTuple):
    """The payload of a script's event. A global rule's has no cells."""

    cue: Cue
    cells: tuple[int, ...]
    unnamed: int = 0  # how many more places there were than MAX_PLACES


class RunRules(esper.Processor):
    def __init__(self, host: ScriptHost) -> None:
        self.host = host

    def process(self, world: World) -> None:
        tick, totals = world.resource(Clock).tick, world.resource(ScriptTotals)
        schedule = world.resource(Script).daily_schedule[(tick - 1) % TICKS_PER_DAY]
        if schedule or totals.backlog:
            context = RuleContext(world, self.host, totals.backlog)
            before = context.table.units(context.globals[MONEY])
            for rule in schedule:
                if rule.is_due(tick):
                    _run_chain(context, rule)
            totals.backlog = context.budget.backlog
            totals.earned_today += context.table.units(context.globals[MONEY]) - before
        if tick % TICKS_PER_DAY == 0:
            totals.earned_today, totals.earned_yesterday = 0, totals.earned_today


def run_start_rules(world: World, host: ScriptHost) -> None:
    context = RuleContext(world, host)
    for rule in context.script.scheduled:
        if rule.at_start:
            _run_chain(context, rule)


def _run_chain(context: RuleContext, rule: Rule) -> None:
    _run(context, rule, _targets(context, rule))
    for cell, kind in context.replacements.items():
        context.host.replace(context.world, context.land.grid.tile(cell), kind)
    context.replacements.clear()


def _run(context: RuleContext, rule: Rule, targets: Targets) -> None:
    if not targets.cells.size:
        return
    money = context.globals[MONEY]
    before, succeeded = context.table.units(money), apply(context, rule, targets)
    if rule.ledger and context.world.has_resource(Ledger):
        context.world.resource(Ledger).enter(rule.ledger, context.table.units(money) - before)
    for follow_up, which in ((rule.failure, ~succeeded), (rule.success, succeeded)):
        if follow_up.cues or follow_up.rule:
            these = targets.only(which)
            for cue in follow_up.cues if these.cells.size else ():
                _cue(context, cue, these.cells, placed=rule.block is not BlockKind.GLOBAL)
            if follow_up.rule:
                _run(context, context.script.rules[follow_up.rule], these)
    if rule.becomes or rule.removes:
        _replace(context, rule.becomes, targets.cells[succeeded])


def _replace(context: RuleContext, kind: str | None, cells: Ints) -> None:
    """Note units to change or remove. That waits for the end of the chain, whose targets are indices."""
    context.budget.charge(len(cells) * (20 * PYTHON_WORK + VECTOR_WORK * len(context.unit_table)))
    context.replacements |= dict.fromkeys(cells.tolist(), kind)


def _cue(context: RuleContext, cue: Cue, cells: Ints, placed: bool) -> None:
    counts, places = (
        context.world.resource(ScriptTotals).cues,
        tuple(cells[:MAX_PLACES].tolist()) if placed else (),
    )
    context.budget.charge(PYTHON_WORK + PLACE_WORK * len(places))
    counts[cue] = counts.get(cue, 0) + len(cells)
    context.world.emit(Event(CUED, None, Cued(cue, places, len(cells) - len(places) if placed else 0)))


def _targets(context: RuleContext, rule: Rule) -> Targets:
    if rule.block is BlockKind.UNIT:
        context.budget.charge(PYTHON_WORK + len(context.unit_table) + 20 * len(context.script.kinds))
        units = context.unit_table.running(rule.name)
        return Targets(context.unit_table.cells[units], units)
    if rule.block is BlockKind.GLOBAL:
        return Targets(np.zeros(1, dtype=np.int64))
    context.budget.charge(VECTOR_WORK * context.land.grid.size)
    if rule.block is BlockKind.MAP:
        return Targets(_sample(context.world, rule, "", np.arange(context.land.grid.size)))
    vacant, zones = free(context.world), context.script.zones_listing[rule.name]
    context.budget.charge(4 * PYTHON_WORK * len(zones))
    picked = [
        _sample(context.world, rule, name, np.flatnonzero(context.land.zones[name] & vacant))
        for name in zones
    ]
    return Targets(np.sort(np.concatenate([np.zeros(0, dtype=np.int64), *picked])))


def _sample(world: World, rule: Rule, zone: str, cells: Ints) -> Ints:
    """A rule's random sample of cells.

    It follows from the seed, rule and tick, so it needs no saved state.
    """
    if rule.sample is None or rule.sample >= len(cells):
        return cells
    stream = RandomStream(
        world.resource(ScriptTotals).seed, f"sample {rule.name} {zone}", world.resource(Clock).tick
    )
    return cells[stream.sample(len(cells), rule.sample)]
