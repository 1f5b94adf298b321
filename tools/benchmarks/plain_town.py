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
from tests.glassbox.plain_engine import TESTS, Bin, PlainEngine

VERBS = {verb.lower(): verb for verb in TESTS}


def _rule(rule: script.Rule) -> Rule:
    lines = [(one.scope.value, one.resource, VERBS.get(one.verb, one.verb), one.amount) for one in rule.lines]
    time = None if rule.trigger is None else str((Fraction(1, 4) + Fraction(rule.trigger, TICKS_PER_DAY)) % 1)
    sequels = {"onSuccess": rule.success.rule, "onFail": rule.failure.rule}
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
        {keyword: name for keyword, name in sequels.items() if name},
    )


def _kind(kind: script.UnitKind) -> Kind:
    bins = {name: Store(holder.capacity, holder.start) for name, holder in kind.bins.items()}
    return Kind(kind.name, bins, list(kind.rules), list(kind.sinks), kind.radius)


def plain_town(level: Level) -> PlainEngine:
    """A reference engine for a level. It has no power game, so everything counts as powered."""
    told, land = level.rules.script, start(level).world.resource(Layers)
    design = Design(
        {name: Store(holder.capacity, holder.start) for name, holder in told.globals.items()},
        {name: Store(kind.capacity, 0, kind.diffuse, kind.spill) for name, kind in told.maps.items()},
        list(told.networks),
        {name: kind.ticks_per_tile for name, kind in told.agents.items()},
        {name: _kind(kind) for name, kind in told.kinds.items()},
        {name: list(zone.rules) for name, zone in told.zones.items()},
        {name: _rule(rule) for name, rule in told.rules.items()},
    )
    rows = np.where(level.ground.terrain == Terrain.WATER, "~", ".").tolist()
    plain = PlainEngine(design, rows, level.seed)
    plain.globals |= {name: Bin(0) for name in script.OWNED_GLOBALS} | {script.MONEY: Bin(level.money)}
    for name, amounts in land.maps.items():
        for tile, amount in zip(plain.tiles, amounts.tolist(), strict=True):
            plain.maps[name][tile].amount = amount
    for name, network in land.networks.items():
        plain.roads.laid[name] = {plain.tiles[cell] for cell in np.flatnonzero(network.laid)}
    for building in level.buildings:
        plain.build(building.kind, tuple(building.at))
        for name, amount in building.stocks.items():
            plain.units[-1].bins[name].amount = amount
    return plain
