"""A city far larger than any level, on the town's scripts: stripes of towers and of jobs, too far apart."""

import numpy as np

from mmv_arcade.content.levels import read_level
from mmv_arcade.sim.level import Level

SERVICES = (
    "Waterworks",
    "Hospital",
    "College",
    "PoliceStation",
    "FireStation",
    "Park",
    "Incinerator",
    "BusStop",
)


def jammed_city(side: int) -> Level:
    """At 119 it has 7,500 buildings and 850,000 people."""
    y, x = np.mgrid[:side, :side]
    across, plots = x * 200 // side % 100, (y % 3 != 0) & (x % 7 != 0)
    substations, plants = (x % 7 == 3) & (y % 9 == 4), (x % 14 == 4) & (y % 9 == 4)
    ponds, services = (x % 7 == 1) & (y % 6 == 2), (x % 7 == 1) & (y % 6 == 1)
    kinds = np.select(
        [~plots | ponds | plants, substations, services, across < 53, (across < 80) | (y % 2 == 0)],
        ["", "Substation", np.array(SERVICES)[(x // 7 + y // 6 * 3) % len(SERVICES)], "Tower", "Office"],
        "Lab",
    )
    terrain = "\n".join("".join(row) for row in np.where(ponds, "~", "."))
    parts = [
        'name = "Jammed"',
        'ruleset = "town"',
        "rules.plant.gas.output = 100",
        f'map.terrain = """\n{terrain}\n"""',
    ]
    parts += (
        f'[[unit]]\nkind = "{kinds[y, x]}"\nat = [{x}, {y}]' for y, x in np.argwhere(kinds != "").tolist()
    )
    parts += (f'[[plant]]\nkind = "gas"\nat = [{x}, {y}]' for y, x in np.argwhere(plants).tolist())
    ends = [(x - 1, y, x, y) for y, x in np.argwhere(plants).tolist()]
    for dx, dy in ((7, 0), (0, 9)):
        ends += [
            (x, y, x + dx, y + dy) for y, x in np.argwhere(substations[: side - dy, : side - dx]).tolist()
        ]
    parts += ('[[line]]\nkind = "pylon"\nfrom = [{}, {}]\nto = [{}, {}]'.format(*line) for line in ends)
    streets = [("Road" if row % 9 else "Avenue", 0, row, side - 1, row) for row in range(0, side, 3)]
    streets += [
        ("Road" if column % 14 else "Avenue", column, 0, column, side - 1) for column in range(0, side, 7)
    ]
    parts += (
        '[[paint]]\nnetwork = "{}"\nfrom = [{}, {}]\nto = [{}, {}]'.format(*street) for street in streets
    )
    return read_level("\n".join(parts), "jammed city")
