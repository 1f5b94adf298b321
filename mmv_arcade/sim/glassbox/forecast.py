"""A forecast of a unit's rules at a site: its upkeep, and what the site lacks."""

from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.sim.glassbox.obstacles import blocks
from mmv_arcade.sim.glassbox.rule_context import RuleContext, Targets
from mmv_arcade.sim.glassbox.script import MONEY, Rule, RuleLine, Scope, Script, UnitKind

CASH = Scope.GLOBAL, MONEY
PAYMENT = *CASH, "in"  # it is owed even if the player cannot pay it today


class UnitForecast(NamedTuple):
    daily: int  # dollars a day, from the rules that pay or earn at a steady rate
    trades: bool  # whether other rules move money too, depending on its work
    alerts: list[str]  # that the site would raise
    lacking: list[str]  # the maps and networks that it lacks, where no alert says so


def forecast(context: RuleContext, kind: UnitKind, entity: int) -> UnitForecast:
    script, index = context.script, np.array([context.unit_table.index_of(entity)])
    target = Targets(context.unit_table.cells[index], index)
    daily, alerts, lacking, explained = 0.0, list[str](), list[str](), set[str]()
    for name in kind.rules:
        rule: Rule | None = script.rules[name]
        turns = TICKS_PER_DAY / script.rules[name].rate if script.rules[name].trigger is None else 1
        while rule:
            failing = [
                line for line in rule.lines if line[:3] != PAYMENT and blocks(context, rule, line, target)
            ]
            follow_up = rule.failure if failing else rule.success
            if not failing and CASH in rule.changes and _is_steady(rule):
                daily += rule.changes[CASH].net * rule.most * turns
            causes = [line for line in failing or rule.conditions if _depends_on_site(line)]
            raised = [cue.name for cue in follow_up.cues if cue.kind == "alert"]
            if causes and raised and (failing or len(causes) == len(rule.lines)):
                alerts += raised
                explained.update(line.resource for line in causes)
            lacking += _lacks(context, rule, failing, target)
            rule = script.rules[follow_up.rule] if follow_up.rule else None
    trades = any(CASH in rule.changes and not _is_steady(rule) for rule in script.chain_from(kind.rules))
    unexplained = [name for name in dict.fromkeys(lacking) if name not in explained]
    return UnitForecast(round(daily), trades, list(dict.fromkeys(alerts)), unexplained)


def _is_steady(rule: Rule) -> bool:
    """Whether a rule uses up nothing but money, and changes no local bin."""
    others = (change for key, change in rule.changes.items() if key != CASH)
    return not (rule.agent_order or any(change.taken or change.scope is Scope.LOCAL for change in others))


def _depends_on_site(line: RuleLine) -> bool:
    return line.scope in (Scope.MAP, Scope.BESIDE)


def _lacks(context: RuleContext, rule: Rule, failing: list[RuleLine], target: Targets) -> list[str]:
    """The maps and networks that the rule lacks here, and that waiting would not bring."""
    wanted = [
        line for line in failing if _depends_on_site(line) and line.verb in ("in", "atleast", "greater")
    ]
    names = [
        line.resource
        for line in wanted
        if line.scope is Scope.BESIDE or not _is_replenished(context.script, line.resource)
    ]
    if rule.agent_order and not context.held(Scope.BESIDE, rule.agent_order.network, target)[0]:
        names.append(rule.agent_order.network)
    return names


def _is_replenished(script: Script, name: str) -> bool:
    changes = (rule.changes.get((Scope.MAP, name)) for rule in script.rules.values())
    return any(change and change.net > 0 for change in changes)
