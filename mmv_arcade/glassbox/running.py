"""Running the rules that are due, in the order written, with their events and their chains."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import esper
import numpy as np

from mmv_arcade.core.chance import Stream
from mmv_arcade.core.clock import TICKS_PER_DAY, Clock
from mmv_arcade.core.events import Event
from mmv_arcade.core.grid import Ints
from mmv_arcade.core.world import World
from mmv_arcade.glassbox.applying import apply
from mmv_arcade.glassbox.land import free
from mmv_arcade.glassbox.reading import Host, Reader, Targets
from mmv_arcade.glassbox.script import MONEY, Block, Cue, Rule

CUED = "cued"
MOST_PLACES = 2048  # that one event names


@dataclass
class Tally:
    seed: int
    cues: dict[Cue, int] = field(default_factory=dict)
    earned_today: int = 0  # by the rules, in dollars; for show
    earned_yesterday: int = 0

    def __copy__(self) -> Tally:
        return replace(self, cues=self.cues.copy())


class Cued(NamedTuple):
    """The story of an event. A global rule's has no cells."""

    cue: Cue
    cells: tuple[int, ...]


class RunRules(esper.Processor):
    def __init__(self, host: Host) -> None:
        self.host = host

    def process(self, world: World) -> None:
        reader, tick, tally = Reader(world, self.host), world.the(Clock).tick, world.the(Tally)
        before = reader.table.units(reader.globals[MONEY])
        for rule in reader.script.rules.values():
            if rule.is_due(tick):
                _run(reader, rule, _targets(reader, rule))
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
                _cue(reader.world, cue, these.cells, placed=rule.block is not Block.GLOBAL)
            if sequel.rule:
                _run(reader, reader.script.rules[sequel.rule], these)


def _cue(world: World, cue: Cue, cells: Ints, placed: bool) -> None:
    counts = world.the(Tally).cues
    counts[cue] = counts.get(cue, 0) + len(cells)
    world.announce(Event(CUED, None, Cued(cue, tuple(cells[:MOST_PLACES].tolist()) if placed else ())))


def _targets(reader: Reader, rule: Rule) -> Targets:
    if rule.block is Block.UNIT:
        units = reader.roster.running(rule.name)
        return Targets(reader.roster.cells[units], units)
    if rule.block is Block.GLOBAL:
        return Targets(np.zeros(1, dtype=np.int64))
    reader.meter.charge(4 * reader.land.grid.size)
    if rule.block is Block.MAP:
        return Targets(_sample(reader.world, rule, "", np.arange(reader.land.grid.size)))
    vacant, zones = free(reader.world), reader.script.zones
    picked = [
        _sample(reader.world, rule, name, np.flatnonzero(reader.land.zones[name] & vacant))
        for name, zone in zones.items()
        if rule.name in zone.rules
    ]
    return Targets(np.sort(np.concatenate([np.zeros(0, dtype=np.int64), *picked])))


def _sample(world: World, rule: Rule, zone: str, cells: Ints) -> Ints:
    """It follows from the seed, the rule and the tick, so there is nothing of it to save."""
    if rule.sample is None or rule.sample >= len(cells):
        return cells
    stream = Stream(world.the(Tally).seed, f"sample {rule.name} {zone}", world.the(Clock).tick)
    return cells[stream.sample(len(cells), rule.sample)]
