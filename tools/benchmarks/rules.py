"""Benchmark: rules and diffusion."""

from collections.abc import Iterator
from dataclasses import replace

from mmv_arcade.content.levels import read_level
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.level import StartingBuilding
from mmv_arcade.sim.power_mode import start
from tests.glassbox.designs import Design, Kind, Rule, Store
from tools.benchmarks.timing import Row, Times, time_each

SIDE, UNITS = 256, 50_000
PLENTY = 10**9


def time_ticks(design: Design, units: int, ticks: int) -> Times:
    """The times of this many ticks together."""
    terrain, script = ["." * SIDE] * SIDE, "\n".join(design.written())
    rows = "\n".join(terrain)
    level = read_level(
        f'name = "Rules"\nscript = """\n{script}\n"""\nmap.terrain = """\n{rows}\n"""', "rules"
    )
    tiles = [Tile(index % SIDE, index // SIDE) for index in range(units)]
    session = start(replace(level, buildings=tuple(StartingBuilding("mill", tile) for tile in tiles)))
    session.step()
    return time_each(lambda: [session.step() for _ in range(ticks)])[0]


def rows() -> Iterator[Row]:
    lines = [
        ("local", "logs", "in", 2),
        ("local", "planks", "out", 3),
        ("global", "wages", "in", 1),
        ("map", "smoke", "out", 1),
    ]
    mill = Kind("unit mill", {"logs": Store(PLENTY, PLENTY), "planks": Store(PLENTY)}, ["saw"], [])
    saw = Rule("saw", "unitRule", [("local", "logs", "atLeast", 10), *lines])
    mills = Design(
        {"wages": Store(None, PLENTY)},
        {"smoke": Store(1000, spill=True)},
        [],
        {},
        {"mill": mill},
        {},
        {"saw": saw},
    )
    yield time_ticks(mills, UNITS, ticks=1).row("A rule over 50,000 units")

    grow = Rule(
        "grow",
        "mapRule",
        [("map", "smoke", "less", 900), ("map", "smoke", "in", 1), ("map", "grass", "out", 2)],
        rate=10,
    )
    maps = {"smoke": Store(1000, 500, diffuse=10), "grass": Store(1000)}
    design = Design({}, maps, [], {}, {}, {}, {"grow": grow})
    yield time_ticks(design, 0, ticks=10).row("Ten ticks with one map rule and diffusion, 256x256")
