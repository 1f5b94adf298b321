"""Writing a level out as TOML that a person can read and change."""

from mmv_arcade.challenge.generator_1.scenarios import Scenario
from mmv_arcade.challenge.generator_1.settlement import PlacedCity
from mmv_arcade.challenge.generator_1.terrain_map import TerrainMap

GOAL_REMARKS = {
    "cities_powered": "all of them",
    "money": "in the bank",
    "donated": "given to the valley, in all",
    "income": "a day from the cities, which can be upgraded",
    "max_penalty": "a day, from the plants that are running",
    "hold_days": "all of the above, without a break",
}


def level_text(
    name: str,
    seed: int,
    scenario: Scenario,
    terrain: TerrainMap,
    cities: list[PlacedCity],
    goal: dict[str, int],
) -> str:
    unusual = _sentence(_listed([modifier.description for modifier in scenario.modifiers]))
    lines = [
        "# A challenge level from generator 1. An edited copy plays as an ordinary level, unranked.",
        "format = 1",
        f'name = "{name}"',
        f'description = "{scenario.setting} {unusual}"',
        f"seed = {seed}",
        'ruleset = "classic"',
        "",
        "[map]",
        "# . grass   : sand   T forest   ~ water   ^ rock",
        'terrain = """',
        *terrain.rows(),
        '"""',
        "",
        "[start]",
        f"money = {scenario.money}",
        "",
        "[goal]",
        *(f"{f'{key} = {target}':<21}# {GOAL_REMARKS[key]}" for key, target in goal.items()),
        "",
        "[rules]",
        "# The cities are fixed, and no plant can hoard fuel.",
        "city.buildable = false",
        "tank_days = 5",
    ]
    for modifier in scenario.modifiers:
        lines.append(f"# {_sentence(modifier.description)}")
        lines += [f"{key} = {str(setting).lower()}" for key, setting in modifier.rules.items()]
    for (x, y), tier in cities:
        lines += ["", "[[city]]", f"at = [{x}, {y}]", f"tier = {tier}"]
    return "\n".join(lines) + "\n"


def _listed(clauses: list[str]) -> str:
    *others, last = clauses
    return ", ".join([*others, f"and {last}"]) if others else last


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
