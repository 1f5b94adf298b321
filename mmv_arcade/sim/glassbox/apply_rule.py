"""Applying one rule to all its targets, with the same result as applying it to each in turn.

Local bins are vectorised, and so are globals, since every target makes the same change to them. Only
overlapping radii and agents' sinks need a loop over the targets.
"""

from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.fields import LARGEST_AMOUNT
from mmv_arcade.engine.tiles import Ints, Mask
from mmv_arcade.sim.glassbox.cells import OFF_THE_MAP
from mmv_arcade.sim.glassbox.dispatch import Dispatch
from mmv_arcade.sim.glassbox.evaluate import assign, passing
from mmv_arcade.sim.glassbox.layers import free
from mmv_arcade.sim.glassbox.rule_context import RuleContext, Targets
from mmv_arcade.sim.glassbox.script import TESTS, Change, Rule, RuleLine, Scope
from mmv_arcade.sim.glassbox.traffic.booking import TripBooker
from mmv_arcade.sim.glassbox.unit_table import MAX_UNITS
from mmv_arcade.sim.glassbox.work_budget import PYTHON_WORK, VECTOR_WORK

FAILED = -1  # in place of a number of applications


class _Allowance(NamedTuple):
    """How many applications the globals allow, over all the targets together."""

    total: int
    last_start: int  # the conditions hold for a target with at most this many applications before it


def apply(context: RuleContext, rule: Rule, targets: Targets) -> Mask:
    """Apply a rule, and return a mask of the targets for which it succeeded."""
    if not (rule.guards or rule.assignments):
        return _apply_amounts(context, rule, targets)
    succeeded = passing(context, rule, targets)
    if (passed := np.flatnonzero(succeeded)).size and (rule.lines or rule.agent_order or rule.creates):
        succeeded[passed] = _apply_amounts(context, rule, targets.only(passed))
    if rule.assignments and succeeded.any():
        targets = targets if succeeded.all() else targets.only(succeeded)
        for line in rule.assignments:
            assign(context, line, targets)
    return succeeded


def _apply_amounts(context: RuleContext, rule: Rule, targets: Targets) -> Mask:
    """Apply the lines that take, give and test fixed amounts, and that send agents and create units."""
    succeeded = np.zeros(len(targets.cells), dtype=bool)
    context.budget.charge((PYTHON_WORK + VECTOR_WORK * len(succeeded)) * (len(rule.lines) + 3))
    allowance = _allowance(context, rule, targets)
    if allowance.last_start < 0 or allowance.total < rule.least:
        return succeeded
    shared = {key for key in rule.changes if key[0] is Scope.MAP and context.reaches(targets)}
    eligible, times = _local_limits(context, rule, targets, shared)
    if not eligible.size:
        return succeeded

    targets = targets.only(eligible)
    if not shared and _is_queued(context, rule):
        booker = TripBooker(context.world, rule, context.budget)
        if rule.least and booker.all_full:
            return succeeded
        assert targets.units is not None
        times = booker.send(targets.units, times, *allowance)
    elif shared or rule.agent_order:
        times = _apply_in_turn(context, rule, targets, times, allowance, shared)
    else:
        before = np.minimum(np.cumsum(times) - times, allowance.total)
        times = np.minimum(times, allowance.total - before)
        times[(times < rule.least) | (before > allowance.last_start)] = FAILED
    succeeded[eligible[times != FAILED]] = True
    targets, times = targets.only(times > 0), times[times > 0]
    _commit(context, rule, targets, times, shared)
    if rule.creates and times.size:
        _create(context, rule.creates, targets.cells)
    return succeeded


def _is_queued(context: RuleContext, rule: Rule) -> bool:
    return bool(rule.agent_order and context.script.networks[rule.agent_order.network].capacity)


def _allowance(context: RuleContext, rule: Rule, targets: Targets) -> _Allowance:
    changes = (change for change in rule.changes.values() if change.scope is Scope.GLOBAL)
    lines = (line for line in rule.conditions if line.scope is Scope.GLOBAL)
    total = min((int(context.times(change, targets)) for change in changes), default=LARGEST_AMOUNT)
    if rule.creates:
        total = min(total, max(MAX_UNITS - len(context.unit_table), 0))
    last_start = min((_last_start(context, rule, line, targets) for line in lines), default=LARGEST_AMOUNT)
    return _Allowance(total, last_start)


def _last_start(context: RuleContext, rule: Rule, line: RuleLine, targets: Targets) -> int:
    holds, held = TESTS[line.verb], int(context.held(line.scope, line.resource, targets))
    if not holds(held, line.amount):
        return -1
    net = change.net if (change := rule.changes.get((line.scope, line.resource))) else 0
    if not net or holds(line.amount + net, line.amount):  # it is constant, or moves away from the limit
        return LARGEST_AMOUNT
    leeway = abs(line.amount - held) - (line.verb in ("greater", "less"))
    return leeway // abs(net)


def _local_limits(
    context: RuleContext, rule: Rule, targets: Targets, shared: set[tuple[Scope, str]]
) -> tuple[Ints, Ints]:
    """The targets whose own bins allow the rule, and how many times."""
    eligible = np.arange(len(targets.cells))
    if rule.creates:
        context.budget.charge(context.land.grid.size)
        eligible = eligible[free(context.world)[targets.cells]]
        targets = targets.only(eligible)
    for scope, resource, verb, amount, *_ in rule.conditions:
        if scope is not Scope.GLOBAL and (scope, resource) not in shared and eligible.size:
            holds = np.flatnonzero(TESTS[verb](context.held(scope, resource, targets), amount))
            eligible, targets = eligible[holds], targets.only(holds)
    times = np.full(len(eligible), rule.most)
    for key, change in rule.changes.items():
        if change.scope is not Scope.GLOBAL and key not in shared and eligible.size:
            np.minimum(times, context.times(change, targets), out=times)
    enough = times >= rule.least
    return eligible[enough], times[enough]


def _apply_in_turn(
    context: RuleContext,
    rule: Rule,
    targets: Targets,
    times: Ints,
    allowance: _Allowance,
    shared: set[tuple[Scope, str]],
) -> Ints:
    assert targets.units is not None
    made, granted = 0, np.full(len(times), FAILED)
    booker = TripBooker(context.world, rule, context.budget) if _is_queued(context, rule) else None
    dispatch = Dispatch(context, rule) if rule.agent_order and not booker else None
    if dispatch and rule.least and dispatch.sinks.all_full:
        return granted
    for index, (unit, count) in enumerate(zip(targets.units.tolist(), times.tolist(), strict=True)):
        if made > allowance.last_start or allowance.total - made < rule.least:
            break
        context.budget.charge(PYTHON_WORK * (1 + len(rule.lines) if shared else 1))
        count = min(count, allowance.total - made)
        if shared:
            count = min(count, _times_in_reach(context, rule, targets.only([index]), shared))
        if dispatch and count >= rule.least:
            count = dispatch.send(unit, count)
        elif booker and count >= rule.least:
            count = int(booker.send(np.array([unit]), np.array([count]))[0])
        if count >= rule.least:
            granted[index], made = count, made + count
            for key in shared:
                _spread(context, rule.changes[key], unit, count)
    if dispatch:
        dispatch.commit()
    return granted


def _times_in_reach(context: RuleContext, rule: Rule, target: Targets, shared: set[tuple[Scope, str]]) -> int:
    for scope, resource, verb, amount, *_ in rule.conditions:
        if (scope, resource) in shared and not TESTS[verb](context.held(scope, resource, target)[0], amount):
            return FAILED
    return min(int(np.min(context.times(rule.changes[key], target))) for key in shared)


def _spread(context: RuleContext, change: Change, unit: int, times: int) -> None:
    """Take and give within a unit's radius, nearest first."""
    cells = context.land.grid.around(context.unit_table.cells[unit], int(context.unit_table.radii()[unit]))
    cells, amounts = cells[cells != OFF_THE_MAP], context.land.maps[change.resource]
    capacity = context.script.maps[change.resource].capacity
    taken, given = change.taken, change.taken + change.net
    if not (taken and given):  # then all the applications can be made as one
        times, taken, given = 1, taken * times, given * times
    context.budget.charge(times * (4 * PYTHON_WORK + VECTOR_WORK * len(cells)))
    for _ in range(times):
        amounts[cells] -= _nearest_first(amounts[cells], taken)
        amounts[cells] += _nearest_first(capacity - amounts[cells], given)


def _nearest_first(available: Ints, amount: int) -> Ints:
    return np.clip(min(amount, LARGEST_AMOUNT) - (np.cumsum(available) - available), 0, available)


def _commit(
    context: RuleContext, rule: Rule, targets: Targets, times: Ints, shared: set[tuple[Scope, str]]
) -> None:
    for scope, resource, _, net in rule.changes.values():
        if scope is Scope.GLOBAL:
            context.table.add(context.globals[resource], net * int(times.sum()))
        elif scope is Scope.LOCAL:
            context.table.add(context.unit_table.rows(resource)[targets.units], net * times)
        elif (scope, resource) not in shared:
            amounts, capacity = context.land.maps[resource], context.script.maps[resource].capacity
            # Only a map that spills can exceed its capacity. Clamp first, to avoid overflow.
            amounts[targets.cells] = np.minimum(amounts[targets.cells] + min(net, capacity) * times, capacity)


def _create(context: RuleContext, kind: str, cells: Ints) -> None:
    # Creating units invalidates every cached column, so that is charged too.
    each = PYTHON_WORK * (4 + len(context.script.units[kind].bins) // 2)
    context.budget.charge(each * len(cells) + PYTHON_WORK // 2 * len(context.unit_table))
    for cell in cells.tolist():
        context.host.create(context.world, kind, context.land.grid.tile(cell))
