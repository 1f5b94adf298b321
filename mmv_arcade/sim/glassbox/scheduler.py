"""Running the rules that are due, in the order written, with their events and their chains."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import esper
import numpy as np

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.random_stream import Stream
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.apply_rule import apply
from mmv_arcade.sim.glassbox.layers import free
from mmv_arcade.sim.glassbox.rule_context import Host, Reader, Targets
from mmv_arcade.sim.glassbox.script import MONEY, Block, Cue, Rule
from mmv_arcade.sim.glassbox.work_budget import BY_HAND, IN_COLUMN

CUED = "cued"
MOST_PLACES = 2048  # that one event names
PLACE_WORK = 200  # for the memory that each takes, more than for the time


@dataclass
class Tally:
    seed: int
    cues: dict[Cue, int] = field(default_factory=dict)
    earned_today: int = 0  # in dollars, by the rules and whatever else the host counts; for show
    earned_yesterday: int = 0
    backlog: int = 0  # the meter's

    def __copy__(self) -> Tally:
        return replace(self, cues=self.cues.copy())


class Cued(NamedTuple):
    """The story of an event. A global rule's has no cells."""

    cue: Cue
    cells: tuple[int, ...]
    unnamed: int = 0  # how many more places there were than MOST_PLACES


class RunRules(esper.Processor):
    def __init__(self, host: Host) -> None:
        self.host = host

    def process(self, world: World) -> None:
        tick, tally = world.the(Clock).tick, world.the(Tally)
        reader = Reader(world, self.host, tally.backlog)
        before = reader.table.units(reader.globals[MONEY])
        for rule in reader.script.scheduled:
            if rule.is_due(tick):
                _run(reader, rule, _targets(reader, rule))
        tally.backlog = reader.meter.backlog
        tally.earned_today += reader.table.units(reader.globals[MONEY]) - before
        if tick % TICKS_PER_DAY == 0:
            tally.earned_today, tally.earned_yesterday = 0, tally.earned_today


def _run(reader: Reader, rule: Rule, targets: Targets) -> None:
    if not targets.cells.size:
        return
    succeeded = apply(reader, rule, targets)
    for sequel, which in ((rule.failure, ~succeeded), (rule.success, succeeded)):
        if sequel.cues or sequel.rule:
            these = targets.only(which)
            for cue in sequel.cues if these.cells.size else ():
                _cue(reader, cue, these.cells, placed=rule.block is not Block.GLOBAL)
            if sequel.rule:
                _run(reader, reader.script.rules[sequel.rule], these)


def _cue(reader: Reader, cue: Cue, cells: Ints, placed: bool) -> None:
    counts, places = reader.world.the(Tally).cues, tuple(cells[:MOST_PLACES].tolist()) if placed else ()
    reader.meter.charge(BY_HAND + PLACE_WORK * len(places))
    counts[cue] = counts.get(cue, 0) + len(cells)
    reader.world.announce(Event(CUED, None, Cued(cue, places, len(cells) - len(places) if placed else 0)))


def _targets(reader: Reader, rule: Rule) -> Targets:
    if rule.block is Block.UNIT:
        reader.meter.charge(BY_HAND + len(reader.roster) + 20 * len(reader.script.kinds))
        units = reader.roster.running(rule.name)
        return Targets(reader.roster.cells[units], units)
    if rule.block is Block.GLOBAL:
        return Targets(np.zeros(1, dtype=np.int64))
    reader.meter.charge(IN_COLUMN * reader.land.grid.size)
    if rule.block is Block.MAP:
        return Targets(_sample(reader.world, rule, "", np.arange(reader.land.grid.size)))
    vacant, zones = free(reader.world), reader.script.zones_listing[rule.name]
    reader.meter.charge(4 * BY_HAND * len(zones))
    picked = [
        _sample(reader.world, rule, name, np.flatnonzero(reader.land.zones[name] & vacant)) for name in zones
    ]
    return Targets(np.sort(np.concatenate([np.zeros(0, dtype=np.int64), *picked])))


def _sample(world: World, rule: Rule, zone: str, cells: Ints) -> Ints:
    """It follows from the seed, the rule and the tick, so there is nothing of it to save."""
    if rule.sample is None or rule.sample >= len(cells):
        return cells
    stream = Stream(world.the(Tally).seed, f"sample {rule.name} {zone}", world.the(Clock).tick)
    return cells[stream.sample(len(cells), rule.sample)]
