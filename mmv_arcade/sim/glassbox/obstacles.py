"""Explaining why a rule would fail now, for one unit or tile."""

from typing import NamedTuple

import numpy as np

from mmv_arcade.sim.glassbox.evaluate import evaluate
from mmv_arcade.sim.glassbox.rule_context import RuleContext, Targets
from mmv_arcade.sim.glassbox.script import TESTS, AgentOrder, Rule, RuleLine
from mmv_arcade.sim.glassbox.sinks import Sinks


class Obstacle(NamedTuple):
    text: str  # the line, as written
    place: str
    why: str


def obstacle(context: RuleContext, rule: Rule, target: Targets) -> Obstacle | None:
    """The first line that would make the rule fail, if any."""
    for guard in rule.guards:
        if not np.all(evaluate(context, guard.formula, target)):
            return Obstacle(guard.text, guard.place, "it does not hold")
    for line in rule.lines:
        if why := blocks(context, rule, line, target):
            return Obstacle(line.text, line.place, why)
    if rule.agent_order and rule.least and target.units is not None:
        why = _no_route(context, rule.agent_order, int(target.units[0]), rule.least)
        return Obstacle(rule.agent_order.text, rule.agent_order.place, why) if why else None
    return None


def _no_route(context: RuleContext, order: AgentOrder, unit: int, loads: int) -> str | None:
    sinks, display_name = Sinks(context.world, order, context.budget), context.script.display_name
    if not (entrances := sinks.access.entrances[unit]):
        return f"there is no {display_name(order.network)} beside it"
    if sum(booking.loads for booking in sinks.book(entrances, loads, unit)) < loads:
        places, load = (
            " or ".join(map(display_name, order.destinations)),
            f"{order.load:,} {display_name(order.resource)}",
        )
        return f"no {places} along its {display_name(order.network)} has room for {load}"
    return None


def blocks(context: RuleContext, rule: Rule, line: RuleLine, target: Targets) -> str | None:
    """Why one line would fail, if it would."""
    held = int(np.max(context.held(line.scope, line.resource, target)))
    if line.verb in TESTS:
        if TESTS[line.verb](held, line.amount):
            return None
        gap = abs(held - line.amount) + (line.verb in ("greater", "less"))
        too_low = line.verb in ("atleast", "greater") or (line.verb == "is" and held < line.amount)
        return f"it is {held:,}, which is {gap:,} too {'low' if too_low else 'high'}"
    change = rule.changes[line.scope, line.resource]
    if not (rule.least and line.amount):
        return None
    if line.verb == "in":
        needed = change.taken + max(-change.net, 0) * (rule.least - 1)
        return f"there is {held:,}, which is {needed - held:,} short" if held < needed else None
    room = max(int(np.max(context.room(line.scope, line.resource, target))), 0)
    wanted = change.net * rule.least
    return f"there is room for {room:,}, which is {wanted - room:,} short" if room < wanted else None
