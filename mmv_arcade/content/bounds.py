"""Upper bounds on what a level's conditions measure, however it is played.

The bounds are generous: a target beyond one is impossible, but one within it may be impossible too.
"""

from collections.abc import Iterable

import numpy as np

from mmv_arcade.engine.tiles import OPEN_LAND
from mmv_arcade.sim.glassbox.script import Scope
from mmv_arcade.sim.kinds import CITY
from mmv_arcade.sim.level import Condition, Level, LevelEvent
from mmv_arcade.sim.rank import rank_for
from mmv_arcade.sim.routing.components import Customer


class LevelBounds:
    """A level's bounds. An event counts only after `include_event`."""

    def __init__(self, level: Level) -> None:
        rules, customer = level.rules, level.rules.city.get(Customer)
        self._live_grid = rules.live_grid
        self.tier, self._income, self._script = (
            rules.max_tier,
            customer.income if customer else 0,
            rules.script,
        )
        self._for_sale, self._given = rules.city.buildable, sum(one.kind == CITY for one in level.buildings)
        self._land = int(np.isin(level.ground.terrain, OPEN_LAND).sum())
        lines = (line for rule in rules.script.rules.values() for line in rule.lines)
        self._changed = {(line.resource, line.verb) for line in lines if line.scope is Scope.GLOBAL}
        assigned = (line for rule in rules.script.rules.values() for line in rule.assignments)
        free = {line.resource for line in assigned if line.scope == Scope.GLOBAL}
        free |= {name for name, spec in rules.script.globals.items() if spec.adjustable}
        self._changed |= {(name, verb) for name in free for verb in ("in", "out")}
        self._milestones = len(rules.milestones)
        self._for_sale |= rules.is_town  # whose substations are its cities

    def include_event(self, event: LevelEvent) -> None:
        self._given += len(event.cities)
        for part, _, changes in event.amendments:
            self.tier = max(self.tier, changes.get("max_tier", 0))
            if part == "city":
                self._for_sale |= changes.get("buildable", False)
                self._income = max(self._income, changes.get("income", 0))

    @property
    def cities(self) -> int:
        return self._land if self._for_sale else self._given

    def too_many_cities(self, count: int) -> str | None:
        return f"asks for {_cities(count)}, but {self._city_limit_reason}" if count > self.cities else None

    def impossible(self, conditions: Iterable[Condition]) -> list[tuple[tuple[str, ...], str]]:
        """Each condition that can never hold: its key within its table, and what it asks for."""
        found: list[tuple[tuple[str, ...], str]] = []
        least: dict[str, int] = {}
        for condition in conditions:  # a global's least comes before its most
            name, target, resource = condition
            cause = (
                self._check_global(condition, least.get(resource, 0))
                if resource
                else self._check_measure(name, target)
            )
            if name == "global":
                least[resource] = target
            if cause:
                found.append(((f"{name}s" if resource else name,), cause))
        return found

    @property
    def _city_limit_reason(self) -> str:
        if self._for_sale:
            return f"the map has room for only {self._land:,}"
        return f"there {'is' if self._given == 1 else 'are'} {self._given:,} and no more to buy"

    def _check_measure(self, name: str, target: int) -> str | None:
        if name == "cities_powered":
            return self.too_many_cities(target)
        if name == "level" and self._milestones:
            return (
                f"asks for rank {target:,}, but {self._milestones} is the highest"
                if target > self._milestones
                else None
            )
        if name == "level" and target > (top := rank_for(self.cities).rank):
            return f"asks for rank {target:,}, but {top} is the highest with {_cities(self.cities)}"
        if (
            name == "income"
            and not self._live_grid
            and target > (most := self.cities * self.tier * self._income)
        ):
            return f"asks for an income of ${target:,}, but {_cities(self.cities)} can pay only ${most:,}"
        return None

    def _check_global(self, condition: Condition, least: int) -> str | None:
        name, target, resource = condition
        (capacity, start, *_), label = self._script.globals[resource], self._script.display_name(resource)
        if name == "max_global":
            if target < least:
                return f"asks for at least {least:,} {label}, and for at most {target:,}"
            if target < start and (resource, "in") not in self._changed:
                return (
                    f"asks for at most {target:,} {label}, but it starts at {start:,} and no rule takes any"
                )
        elif capacity is not None and target > capacity:
            return f"asks for {target:,} {label}, but its capacity is {capacity:,}"
        elif target > start and (resource, "out") not in self._changed:
            return f"asks for {target:,} {label}, but it starts at {start:,} and no rule gives any"
        return None


def _cities(count: int) -> str:
    return f"{count:,} {'city' if count == 1 else 'cities'}"
