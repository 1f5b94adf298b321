"""A town's tools, in groups. They follow from the rules and the scripts, so a pack's own appear too."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.kinds import SUBSTATION, BuildingKind
from mmv_arcade.sim.rules import LineKind, Rules
from mmv_arcade.sim.town.orders import CLEARING_COST
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.game.brushes import Brush, brushes
from mmv_arcade.ui.toolkit import theme

GROUPS = {  # each id, with its name and icon
    "roads": ("Roads", "road"),
    "zones": ("Zones", "zone"),
    "power": ("Power", "bolt"),
    "services": ("Services", "clinic"),
    "projects": ("Projects", "wrench"),
    "landmarks": ("Landmarks", "star"),
    "remove": ("Remove", "bulldozer"),
}
FAMILIES = {"project": "projects", "landmark": "landmarks"}  # the group of the units that are like each
BULLDOZER = Brush(
    "Bulldozer",
    "bulldozer",
    theme.ORANGE,
    f"Takes buildings, and trees at ${CLEARING_COST} a tile. Roads and zones stay.",
    bulldozes=True,
)


class Tool(NamedTuple):
    name: str
    group: str
    rank: int  # that unlocks it
    item: Brush | BuildingKind | LineKind


def tools_of(rules: Rules, initial: Rules) -> list[Tool]:
    """What was on sale at the start or is now, so that a later ban moves no card. Earliest unlocked first."""
    return sorted(_tools(rules, initial), key=lambda tool: tool.rank)


def _tools(rules: Rules, initial: Rules) -> Iterator[Tool]:
    script, repairs = rules.script, {unit.repair for unit in rules.script.units.values()}
    yield Tool(BULLDOZER.name, "remove", 1, BULLDOZER)
    for brush in brushes(script):
        if brush.network:
            network = script.networks[brush.network]
            icon = "avenue" if network.look == "avenue" else brush.icon
            yield Tool(brush.name, "roads", network.rank, brush._replace(icon=icon, about=network.about))
        elif brush.zone:
            yield Tool(brush.name, "zones", script.zones[brush.zone].rank, brush)
        else:
            about = "Removes roads and zones, for nothing. Buildings stay."
            yield Tool(brush.name, "remove", 1, brush._replace(about=about))
    for kind in (*rules.units.values(), *rules.plants.values()):
        is_sold = kind.buildable or initial.kind(kind.id).buildable
        if is_sold or kind.id in repairs:
            yield Tool(wording.title(kind), _group_of(script, kind), kind.rank if is_sold else 1, kind)
    for line in rules.lines.values():
        if line.buildable or initial.lines[line.id].buildable:
            yield Tool(f"{line.name} line", "power", 1, line)


def _group_of(script: Script, kind: BuildingKind) -> str:
    if kind.id == SUBSTATION or kind.id not in script.units:
        return "power"
    return next((group for like, group in FAMILIES.items() if script.units[kind.id].is_a(like)), "services")


def unlocked_at(tools: Sequence[Tool], rank: int) -> list[str]:
    return [tool.name for tool in tools if tool.rank == rank]


def named_in(tools: Sequence[Tool], words: str) -> Tool | None:
    """The tool that a complaint asks for: the first that it names after its first sentence, or else in it."""
    problem, _, remedy = words.partition(". ")
    for text in (remedy, problem):
        matches = ((re.search(rf"\b{re.escape(tool.name)}\b", text, re.IGNORECASE), tool) for tool in tools)
        if found := [(match.start(), place, tool) for place, (match, tool) in enumerate(matches) if match]:
            return min(found)[2]
    return None
