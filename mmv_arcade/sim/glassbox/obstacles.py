"""Explaining why a rule would fail now, for one unit or tile."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from mmv_arcade.i18n import N_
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
            return Obstacle(guard.text, guard.place, N_("it does not hold"))
    for line in rule.lines:
        if why := blocks(context, rule, line, target):
            return Obstacle(line.text, line.place, why)
    if rule.agent_order and rule.least and target.units is not None:
        why = _no_route(context, rule.agent_order, int(target.units[0]), rule.least)
        return Obstacle(rule.agent_order.text, rule.agent_order.place, why) if why else None
    return None


def _no_route(context: RuleContext, order: AgentOrder, unit: int, loads: int) -> str | None:
    sinks, label = Sinks(context.world, order, context.budget), context.script.label
    if not (entrances := sinks.access.entrances[unit]):
        return N_("there is no {network} beside it", network=label(order.network))
    if sum(booking.loads for booking in sinks.book(entrances, loads, unit)) < loads:
        return N_(
            "no {places} along its {network} has room for {load} {resource}",
            places=reduce(
                lambda one, other: N_("{one} or {other}", one=one, other=other),
                map(label, order.destinations),
            ),
            network=label(order.network),
            load=order.load,
            resource=label(order.resource),
        )
    return None


def blocks(context: RuleContext, rule: Rule, line: RuleLine, target: Targets) -> str | None:
    """Why one line would fail, if it would."""
    held = int(np.max(context.held(line.scope, line.resource, target)))
    if line.verb in TESTS:
        if TESTS[line.verb](held, line.amount):
            return None
        gap = abs(held - line.amount) + (line.verb in ("greater", "less"))
        too_low = line.verb in ("atleast", "greater") or (line.verb == "is" and held < line.amount)
        if too_low:
            return N_("it is {held}, which is {gap} too low", held=held, gap=gap)
        return N_("it is {held}, which is {gap} too high", held=held, gap=gap)
    change = rule.changes[line.scope, line.resource]
    if not (rule.least and line.amount):
        return None
    if line.verb == "in":
        needed = change.taken + max(-change.net, 0) * (rule.least - 1)
        return (
            N_("there is {held}, which is {gap} short", held=held, gap=needed - held)
            if held < needed
            else None
        )
    room = max(int(np.max(context.room(line.scope, line.resource, target))), 0)
    wanted = change.net * rule.least
    return (
        N_("there is room for {room}, which is {gap} short", room=room, gap=wanted - room)
        if room < wanted
        else None
    )
