"""Writing a level out as TOML that a person can read and change."""

import json

from mmv_arcade.challenge.generator_2.landscape import Terrain
from mmv_arcade.challenge.generator_2.settlement import Settlement
from mmv_arcade.challenge.generator_2.terms import Terms


def level_text(name: str, seed: int, terrain: Terrain, settlement: Settlement, terms: Terms) -> str:
    side, (towns, plant) = max(terrain)[0] + 1, settlement
    lines = [
        "# A challenge level from generator 2. An edited copy plays as an ordinary level, unranked.",
        "format = 1",
        f'name = "{name}"',
        f'description = "{terms.description}"',
        f"seed = {seed}",
        'ruleset = "grid"',
        f'weather.climate = "{terms.climate}"',
        f"start.money = {terms.money}",
        "",
        "city = [",
        *(
            f'    {{ at = {list(at)}, demand = {demand}, profile = "{profile}", trust = 70 }},'
            for at, demand, profile in towns
        ),
        "]",
        f'plant = [{{ kind = "{terms.first_plant}", at = {list(plant)} }}]',
        f'line = [{{ kind = "cable", from = {list(plant)}, to = {list(towns[0].at)} }}]',
        "",
        "[map]",
        "# . grass   : sand   T forest   ~ water   ^ rock",
        'terrain = """',
        *("".join(terrain[x, y] for x in range(side)) for y in range(side)),
        '"""',
        "",
        "[goal]",
        *(f"{key} = {target}" for key, target in terms.goal.items()),
        "",
        "# Every rule is written out, so that a change to the ruleset cannot change this game.",
    ]
    for table, settings in terms.rules.items():
        lines.append(f"[rules.{table}]" if table else "[rules]")
        lines += [*(f"{key} = {json.dumps(value)}" for key, value in settings.items()), ""]
    return "\n".join(lines)
