"""What the screen offers for a complaint: the tool or the place that its words ask for."""

import re
from functools import partial
from typing import NamedTuple

from mmv_arcade.sim.glassbox.rule_context import global_amount
from mmv_arcade.sim.glassbox.script import Script, UnitKind
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.rank import POPULATION
from mmv_arcade.ui.grid.shortages import show_cause
from mmv_arcade.ui.toolkit.context import Action
from mmv_arcade.ui.town.layers import TRAFFIC
from mmv_arcade.ui.town_screen.power import ADVICE, TIGHT, last_shortage
from mmv_arcade.ui.town_screen.state import TownUiState
from mmv_arcade.ui.town_screen.tools import Tool, named_in


class Remedy(NamedTuple):
    name: str
    action: Action


def remedy_for(state: TownUiState, words: str) -> Remedy | None:
    """The tool or the window that these words ask for, if the player can have it."""
    if state.game.is_replay:
        return None
    if re.search("in the budget|our funding", words):
        return Remedy("Open the budget", partial(state.toggle_window, "budget"))
    wants_a_plant = re.search("build (a|another|cleaner) plant|in the dark", words, re.IGNORECASE)
    hour = last_shortage(state.game.world)
    if (
        hour
        and hour.causes[0].shortage in ADVICE
        and (wants_a_plant or ADVICE[hour.causes[0].shortage] in words)
    ):
        return Remedy("Show why the power failed", partial(show_cause, state, hour.causes[0]))
    if wants_a_plant:
        return Remedy("Choose a plant", partial(_open_group, state, "power"))
    tool = _tool_for(state, words)
    if tool and not state.refusal_of(tool):
        name = f"Go to the repair: {tool.name}" if state.to_repair(tool) else f"Take the tool: {tool.name}"
        return Remedy(name, partial(state.take, tool))
    if "another way" in words:
        return Remedy("Show the traffic", partial(state.show_layer, TRAFFIC))
    return None


def service_note(state: TownUiState, words: str) -> str:
    """For a complaint that asks for a service: whether the town lacks it, or only cannot bring it there."""
    tool, world = _tool_for(state, words), state.game.world
    script, table = state.game.level.rules.script, world.resource(UnitTable)
    kind = script.units.get(tool.item.id) if tool and isinstance(tool.item, BuildingKind) else None
    if not (kind and kind.constants.get("serves")):
        return ""
    loads = _loads_of(script, kind)
    alike = table.by_kind(("service", kind.id), lambda other: _loads_of(script, other) == loads)
    served = int((table.constants("serves") * alike).sum())
    if not served or served * TIGHT <= global_amount(world, POPULATION):
        return ""
    return f"There is enough for {served:,} people. Clear the jams on the way, or build one nearer."


def _loads_of(script: Script, kind: UnitKind) -> set[str]:
    """What a kind sends out or takes in, by which a clinic and a hospital are the same service."""
    orders = (script.rules[name].agent_order for name in kind.rules)
    return {order.resource for order in orders if order} | {resource for _, resource in kind.sinks}


def _tool_for(state: TownUiState, words: str) -> Tool | None:
    return state.unhurried(f"tool {words}", lambda _: named_in(state.tools, words))


def _open_group(state: TownUiState, group: str) -> None:
    state.dismiss()
    state.group = group
