"""The names by which a level refers to things in the window, known here without importing Arcade.

Looks and sounds are read from the resources. tests/ui/test_window_names.py holds all of them to the window.
"""

import json
import re
from functools import cache

from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.sim.rules import Rules

EFFECTS = ("dust", "smoke", "flames", "coins", "sawdust", "sparkle")
SPEEDS = (1, 2, 4, 8)

_TOOLBAR = (
    "Shop",
    "Build another",
    "Play",
    "Pause",
    "Undo",
    "Hint",
    "Fuel all",
    "Reach",
    "Supply",
    "Graphs",
    "Menu",
)
_SHOP = (
    "Power plants",
    "Cities",
    "Technology",
    "Donate",
    "Buy",
    "Back",
    "Close",
    "Earlier",
    "More",
    "Cancel",
)
_BUILD_BAR = ("Higher tier", "Lower tier", "More kinds")
_DONATING = (
    "Give",
    "Enough for the next project",
    *(f"{sign}{10**n:,}" for sign in "+−" for n in range(1, 5)),
)
_POPUPS = ("Upgrade", "Switch", "Scrap", "Scrap it", "Keep it", "Fuel")
_FUEL = ("Buy 1 unit", "Buy 5 days", "Fill the tank", "Auto-buy", "Auto-buy at all plants")
_SIDEBAR = ("Do it", "Close the hint", "No power", "Blackout", "Out of fuel", "Low on fuel", "Unused plant")
_TOWN = ("Town", "Clear", "Done", "More tools", "Maps", "None", "Traffic", "Hide the map")
_INSPECTOR = ("Inspect", "Bins", "Rules", "Land", "Previous page", "Next page", "From", "To")


@cache
def looks() -> dict[str, str]:
    """The family of sprites for each name that a unit's `look` may give. `coal` stands for `coal-1`."""
    sprites = json.loads((RESOURCES / "sprites" / "sprites.json").read_text(encoding="utf-8"))
    families = sorted(
        {name.rpartition("-")[0] for name, sprite in sprites.items() if "wire" in sprite} - {""}
    )
    return {name: family for family in families for name in (family.removesuffix("-1"), family)}


@cache
def sounds() -> list[str]:
    names = (path.stem for path in (RESOURCES / "sounds").glob("*.wav"))
    return sorted(name for name in names if not name.startswith("ambience"))


def buttons(rules: Rules) -> list[str]:
    """Every button that a tutorial step can point at, in a level with these rules."""
    names = [*_TOOLBAR, *(f"{speed}x" for speed in SPEEDS), *_SHOP, *_DONATING, *_POPUPS, *_FUEL, *_SIDEBAR]
    names += [kind.name for kind in rules.plants.values()] + [tech.name for tech in rules.techs.values()]
    names += [f"{kind.name} plant" for kind in rules.plants.values()]  # in another building's popup
    names += [*_BUILD_BAR, "Pick up City", *(f"Pick up {kind.name} plant" for kind in rules.plants.values())]
    names += [f"Tier {tier}" for tier in range(1, rules.max_tier + 1)]
    if script := rules.script:
        own = [script.spelt(name) for name in (*script.zones, *script.maps)]
        own += [script.spelt(name) for name, network in script.networks.items() if network.cost is not None]
        own += [kind.name for kind in script.units.values()]
        names += [f"Pick up {_label(kind.name)}" for kind in rules.units.values() if kind.buildable]
        cues = (cue for rule in script.rules.values() for cue in (*rule.success.cues, *rule.failure.cues))
        own += [cue.name for cue in cues if cue.kind == "alert"]
        names += [*_TOWN, *_INSPECTOR, *map(_label, own)]
    return list(dict.fromkeys(names))


def _label(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).strip().capitalize() or name
