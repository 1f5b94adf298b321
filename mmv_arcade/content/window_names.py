"""The names by which a level refers to things in the window, known here without importing Arcade.

Looks and sounds are read from the resources. tests/ui/test_window_names.py holds all of them to the window.
"""

import json
from functools import cache
from typing import NamedTuple

from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.sim.glassbox.script import as_words
from mmv_arcade.sim.rules import Rules

EFFECTS = ("dust", "smoke", "flames", "coins", "sawdust", "sparkle")
SPEEDS = (1, 2, 4, 8)
GRID_SPEED = 16  # one more

# The buttons that any level can have: each id, with the English label that levels may use in its place.
_BUTTONS = {
    "shop": "Shop",
    "build_another": "Build another",
    "play": "Play",
    "pause": "Pause",
    "undo": "Undo",
    "hint": "Hint",
    "fuel_all": "Fuel all",
    "reach": "Reach",
    "supply": "Supply",
    "graphs": "Graphs",
    "menu": "Menu",
    **{f"speed_{speed}": f"{speed}x" for speed in SPEEDS},
    # The shop.
    "shop.plants": "Power plants",
    "shop.cities": "Cities",
    "shop.technology": "Technology",
    "shop.donate": "Donate",
    "buy": "Buy",
    "back": "Back",
    "close": "Close",
    "earlier": "Earlier",
    "more": "More",
    "cancel": "Cancel",
    "give": "Give",
    "donate_next_project": "Enough for the next project",
    **{f"donate_more.{10**n}": f"+{10**n:,}" for n in range(1, 5)},
    **{f"donate_less.{10**n}": f"−{10**n:,}" for n in range(1, 5)},
    # The popups.
    "upgrade": "Upgrade",
    "switch": "Switch",
    "scrap": "Scrap",
    "confirm_scrap": "Scrap it",
    "keep": "Keep it",
    "fuel": "Fuel",
    "buy_fuel.unit": "Buy 1 unit",
    "buy_fuel.days": "Buy 5 days",
    "buy_fuel.tank": "Fill the tank",
    "auto_buy": "Auto-buy",
    "auto_buy_all": "Auto-buy at all plants",
    # The sidebar.
    "follow_hint": "Do it",
    "close_hint": "Close the hint",
    "alert.no_power": "No power",
    "alert.blackout": "Blackout",
    "alert.out_of_fuel": "Out of fuel",
    "alert.low_on_fuel": "Low on fuel",
    "alert.broken": "Broken",
    "alert.unused_plant": "Unused plant",
    # The build bar.
    "higher_tier": "Higher tier",
    "lower_tier": "Lower tier",
    "more_kinds": "More kinds",
    "pick_up.city": "Pick up City",
}
# Those of a level that has rule scripts.
_TOWN_BUTTONS = {
    "shop.town": "Town",
    "clear": "Clear",
    "done": "Done",
    "more_tools": "More tools",
    "maps": "Maps",
    "no_map": "None",
    "traffic": "Traffic",
    "hide_map": "Hide the map",
    "inspect": "Inspect",
    "inspector.bins": "Bins",
    "inspector.rules": "Rules",
    "inspector.land": "Land",
    "previous_page": "Previous page",
    "next_page": "Next page",
    "vehicle.home": "From",
    "vehicle.sink": "To",
}
# Those of a level on the live grid.
_GRID_BUTTONS = {
    "speed_16": "16x",
    "prices": "Prices",
    "sites": "Sites",
    "failures": "Failures",
    "forecast": "Forecast",
    "remedy": "Remedy",
    "money": "Money",
    **{
        f"{verb.lower()}.{n}": f"{verb} {size}"
        for verb in ("Borrow", "Repay")
        for n, size in enumerate(("$50k", "$250k", "all"), 1)
    },
    **{
        f"alert.{kind}": kind.title()
        for kind in ("perk", "contract", "heat", "cold", "drought", "fuel", "carbon", "graphs")
    },
    "with_line": "With a line",
    "remove": "Remove",
    "own_prices": "Sets its own prices",
    **{f"priority.{name.lower()}": name for name in ("Low", "Normal", "High")},
    **{f"range.{days}": name for days, name in ((2, "Two days"), (7, "Week"), (28, "Year"))},
    **{
        f"{name.lower().replace(' ', '_')}.{way}": f"{name} {way}"
        for name in ("Keep warm", "Charge below", "Release above")
        for way in ("up", "down")
    },
    **{
        f"alert.{name.lower().replace(' ', '_')}": name for name in ("Storm", "No line", "Line down", "Fault")
    },
}
# Those of a town on the live grid.
_TOWN_SCREEN_BUTTONS = {
    **{
        f"group.{name.lower()}": name
        for name in ("Roads", "Zones", "Power", "Services", "Projects", "Landmarks", "Remove")
    },
    "bulldozer": "Bulldozer",
    "bulldoze": "Bulldoze",
    "repair": "Repair",
    "queue_front": "Go to its front",
    "budget": "Budget",
    "milestones": "Milestones",
    "minimap": "Minimap",
    "see_through": "See through",
    "power": "Power",
    "power_map": "Power",
    "graphs.town": "Town",
    "graphs.power": "Power",
    "more_alerts": "More alerts",
    **{f"tier.{way}": f"Tier {way}" for way in ("up", "down")},
    **{
        f"{verb.lower()}.{size}": f"{verb} {size}" for verb in ("Borrow", "Repay") for size in ("some", "all")
    },
    **{
        f"alert.{name.lower().replace(' ', '_')}": name
        for name in ("First step", "Shortage", "Power tight", "Water tight", "Losing money")
    },
}


class Button(NamedTuple):
    id: str
    alias: str  # its label in English


def family_of(sprite: str) -> str:
    """A sprite's name without its variant. Each state of a facility is a family by itself."""
    return sprite if sprite.endswith(("-broken", "-repaired")) else sprite.rpartition("-")[0]


@cache
def looks() -> dict[str, str]:
    """The family of sprites for each name that a unit's `look` may give. `coal` stands for `coal-1`."""
    sprites = json.loads((RESOURCES / "sprites" / "sprites.json").read_text(encoding="utf-8"))
    families = sorted({family_of(name) for name, sprite in sprites.items() if "wire" in sprite} - {""})
    return {name: family for family in families for name in (family.removesuffix("-1"), family)}


@cache
def sounds() -> list[str]:
    names = (path.stem for path in (RESOURCES / "sounds").glob("*.wav"))
    return sorted(name for name in names if not name.startswith("ambience"))


def buttons(rules: Rules) -> list[Button]:
    """Every button that a tutorial step can point at, in a level with these rules."""
    found = list(_BUTTONS.items())
    for kind in rules.plants.values():
        found += [
            (f"kind.{kind.id}", kind.name),
            (f"building.{kind.id}", f"{kind.name} plant"),  # in another building's popup
            (f"pick_up.{kind.id}", f"Pick up {kind.name} plant"),
        ]
    found += [(f"tech.{name}", tech.name) for name, tech in rules.techs.items()]
    found += [(f"tier.{tier}", f"Tier {tier}") for tier in range(1, rules.max_tier + 1)]
    if rules.live_grid:
        found += _GRID_BUTTONS.items()
        found += [(f"line.{line.id}", f"{line.name} line") for line in rules.lines.values()]
        found += [
            (f"replace.{line.id}", f"{line.name}, {line.capacity:,} MW") for line in rules.lines.values()
        ]
    if script := rules.script:
        found += _TOWN_BUTTONS.items()
        networks = [name for name, network in script.networks.items() if network.cost is not None]
        for prefix, names in (("zone", script.zones), ("map", script.maps), ("network", networks)):
            found += [(f"{prefix}.{name}", as_words(script.display_name(name))) for name in names]
        for kind in rules.units.values():
            found += [(f"{prefix}.{kind.id}", as_words(kind.name)) for prefix in ("kind", "building")]
            has_card = kind.buildable or any(unit.repair == kind.id for unit in script.units.values())
            found += [(f"pick_up.{kind.id}", f"Pick up {as_words(kind.name)}")] * has_card
        cues = (cue for rule in script.rules.values() for cue in (*rule.success.cues, *rule.failure.cues))
        found += [(f"alert.{cue.name}", as_words(cue.name)) for cue in cues if cue.kind == "alert"]
        if rules.is_town:
            found += _TOWN_SCREEN_BUTTONS.items()
            found += [
                (f"alert.{rule.name}", as_words(script.display_name(rule.name))) for rule in script.complaints
            ]
            found += [
                (f"adjust.{name}.{way}", f"{as_words(script.display_name(name))} {way}")
                for name, spec in script.globals.items()
                for way in ("up", "down") * spec.adjustable
            ]
    return [Button(id.lower(), alias) for id, alias in dict.fromkeys(found)]


def button_ids(rules: Rules) -> dict[str, set[str]]:
    """The ids that each name in `step.buttons` stands for. A name is an id or an alias, case-folded."""
    ids: dict[str, set[str]] = {}
    for button in buttons(rules):
        for name in button:
            ids.setdefault(name.casefold(), set()).add(button.id)
    return ids
