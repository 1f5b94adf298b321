"""Complaints: the rules that `say` what is wrong. They follow from the state alone, so none is stored."""

from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.glassbox.evaluate import complaining
from mmv_arcade.sim.glassbox.layers import free
from mmv_arcade.sim.glassbox.rule_context import RuleContext, Targets
from mmv_arcade.sim.glassbox.script import BlockKind, Rule, UnitKind

_OF_THE_SITE = {"map", "network", "beside", "traffic"}
_OF_THE_BUILDING = {"local", "constant", "capacity", "coming"}


class Raised(NamedTuple):
    """One complaint, and all who make it."""

    rule: Rule
    cells: Ints  # none for a global rule's
    harm: int  # in all, each unit's times its weight

    @property
    def words(self) -> str:
        assert self.rule.complaint
        return self.rule.complaint.words

    @property
    def remedy(self) -> str:
        assert self.rule.complaint
        return self.rule.complaint.remedy


def all_complaints(context: RuleContext, weights: Ints | None = None) -> list[Raised]:
    """Every complaint that is being made, the most harmful first. `weights` is by unit."""
    vacant = free(context.world)
    found = (
        _raised(context, rule, _targets(context, rule, vacant), weights) for rule in context.script.complaints
    )
    return _ranked([raised for raised in found if raised])


def complaints_at(context: RuleContext, cell: int) -> list[Raised]:
    """Those of the unit on a cell, or of the empty plot there, the most harmful first."""
    vacant, found = free(context.world), []
    for rule in context.script.complaints:
        if rule.block is not BlockKind.GLOBAL:
            targets = _targets(context, rule, vacant)
            found.append(_raised(context, rule, targets.only(targets.cells == cell), None))
    return _ranked([raised for raised in found if raised])


def complaints_of_site(context: RuleContext, kind: UnitKind, cell: int) -> list[Raised]:
    """Those that a unit would make on a cell because of where it is, whatever its bins held."""
    found = []
    for rule in (context.script.rules[name] for name in kind.rules):
        if rule.complaint:
            formulas = (rule.complaint.harm, *(guard.formula for guard in rule.guards))
            nodes = [node for formula in formulas for node in formula.nodes()]
            reads = {"local" if n[::2] == ("game", "output") else n.op for n in nodes}
            if not reads & _OF_THE_BUILDING and (
                reads & _OF_THE_SITE or any(n[::2] == ("game", "fed") for n in nodes)
            ):
                found.append(_raised(context, rule, Targets(np.array([cell])), None))
    return _ranked([raised for raised in found if raised])


def _targets(context: RuleContext, rule: Rule, vacant: np.ndarray) -> Targets:
    if rule.block is BlockKind.UNIT:
        units = context.unit_table.running(rule.name)
        return Targets(context.unit_table.cells[units], units)
    if rule.block is BlockKind.GLOBAL:
        return Targets(np.zeros(1, dtype=np.int64))
    zoned = np.zeros_like(vacant)
    for zone in context.script.zones_listing[rule.name]:
        zoned |= context.land.zones[zone]
    return Targets(np.flatnonzero(zoned & vacant))


def _raised(context: RuleContext, rule: Rule, targets: Targets, weights: Ints | None) -> Raised | None:
    if not targets.cells.size:
        return None
    which, harms = complaining(context, rule, targets)
    if weights is not None and targets.units is not None:
        harms = harms * weights[targets.units[which]]
    cells = targets.cells[which] if rule.block is not BlockKind.GLOBAL else which[:0]
    return Raised(rule, cells, int(harms.sum())) if which.size else None


def _ranked(found: list[Raised]) -> list[Raised]:
    return sorted(found, key=lambda raised: -raised.harm)
