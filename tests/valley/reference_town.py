"""Converting a level for the tests' reference engine."""

from fractions import Fraction

import numpy as np

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.tiles import Terrain
from mmv_arcade.sim.glassbox import script
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import start
from tests.glassbox.designs import Design, Kind, Rule, Store, Trip
from tests.glassbox.reference_engine import TESTS, Bin, ReferenceEngine

VERBS = {verb.lower(): verb for verb in TESTS}


def _rule(rule: script.Rule) -> Rule:
    lines = [(one.scope.value, one.resource, VERBS.get(one.verb, one.verb), one.amount) for one in rule.lines]
    time = None if rule.trigger is None else str((Fraction(1, 4) + Fraction(rule.trigger, TICKS_PER_DAY)) % 1)
    follow_ups = {"onSuccess": rule.success.rule, "onFail": rule.failure.rule}
    return Rule(
        rule.name,
        rule.block.value,
        lines,
        rule.rate,
        time,
        rule.least,
        rule.most,
        rule.sample,
        rule.creates,
        rule.agent_order and Trip(*rule.agent_order[:5]),
        {keyword: name for keyword, name in follow_ups.items() if name},
    )


def _kind(kind: script.UnitKind) -> Kind:
    bins = {name: Store(spec.capacity, spec.start) for name, spec in kind.bins.items()}
    return Kind(kind.name, bins, list(kind.rules), list(kind.sinks), kind.radius)


def reference_town(level: Level) -> ReferenceEngine:
    """A reference engine for a level. It has no power game, so everything counts as powered."""
    compiled, layers = level.rules.script, start(level).world.resource(Layers)
    design = Design(
        {name: Store(spec.capacity, spec.start) for name, spec in compiled.globals.items()},
        {name: Store(kind.capacity, 0, kind.diffuse, kind.spill) for name, kind in compiled.maps.items()},
        list(compiled.networks),
        {name: kind.ticks_per_tile for name, kind in compiled.agents.items()},
        {name: _kind(kind) for name, kind in compiled.kinds.items()},
        {name: list(zone.rules) for name, zone in compiled.zones.items()},
        {name: _rule(rule) for name, rule in compiled.rules.items()},
    )
    rows = np.where(level.ground.terrain == Terrain.WATER, "~", ".").tolist()
    reference = ReferenceEngine(design, rows, level.seed)
    reference.globals |= {name: Bin(0) for name in script.OWNED_GLOBALS} | {script.MONEY: Bin(level.money)}
    for name, amounts in layers.maps.items():
        for tile, amount in zip(reference.tiles, amounts.tolist(), strict=True):
            reference.maps[name][tile].amount = amount
    for name, network in layers.networks.items():
        reference.roads.laid[name] = {reference.tiles[cell] for cell in np.flatnonzero(network.laid)}
    for building in level.buildings:
        reference.build(building.kind, tuple(building.at))
        for name, amount in building.stocks.items():
            reference.units[-1].bins[name].amount = amount
    return reference
