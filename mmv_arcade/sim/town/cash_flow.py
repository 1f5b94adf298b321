"""Measuring the power system's cash flow, where scripts supply fuel and market prices would misstate it."""

import esper

from mmv_arcade.engine.feature import Feature, Features
from mmv_arcade.engine.world import World
from mmv_arcade.sim.economy.fuel import fuels_of
from mmv_arcade.sim.glassbox.rule_context import ScriptTotals
from mmv_arcade.sim.glassbox.script import Scope
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.treasury import money


class _CountCash(esper.Processor):
    def __init__(self, sign: int) -> None:
        self._sign = sign

    def process(self, world: World) -> None:
        world.resource(ScriptTotals).earned_today += self._sign * money(world)


# Between them, these add the change in cash to the day's earnings.
CASH_BEFORE, CASH_AFTER = Feature(systems=(_CountCash(-1),)), Feature(systems=(_CountCash(1),))


def measures_cash_flow(world: World) -> bool:
    return CASH_BEFORE in world.resource(Features).all


def scripts_give_fuel(rules: Rules) -> bool:
    """Whether a script can fill a plant's tank, so that what it burns need not have been bought."""
    for plant in rules.plants.values():
        if extension := rules.script.extensions.get(plant.id):
            changes = (c for rule in rules.script.chain_from(extension.rules) for c in rule.changes.values())
            given = {change.resource for change in changes if change.scope is Scope.LOCAL and change.net > 0}
            lines = (line for rule in rules.script.chain_from(extension.rules) for line in rule.assignments)
            given |= {line.resource for line in lines if line.scope == Scope.LOCAL}
            if given.union(resource for _, resource in extension.sinks).intersection(fuels_of(plant)):
                return True
    return False
