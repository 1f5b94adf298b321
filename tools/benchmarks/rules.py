"""Benchmark: rules and diffusion, against the tests' reference engine."""

from collections.abc import Iterator
from dataclasses import replace

from mmv_arcade.content.levels import read_level
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.level import StartingBuilding
from mmv_arcade.sim.power_mode import start
from tests.glassbox.designs import Design, Kind, Rule, Store
from tests.glassbox.reference_engine import ReferenceEngine
from tools.benchmarks.timing import Row, time_interleaved

SIDE, UNITS = 256, 50_000
PLENTY = 10**9


def against_reference(design: Design, units: int, ticks: int) -> tuple[float, float]:
    """Milliseconds a tick, for the whole game and for the reference engine alone."""
    terrain, script = ["." * SIDE] * SIDE, "\n".join(design.written())
    rows = "\n".join(terrain)
    level = read_level(
        f'name = "Rules"\nscript = """\n{script}\n"""\nmap.terrain = """\n{rows}\n"""', "rules"
    )
    tiles = [Tile(index % SIDE, index // SIDE) for index in range(units)]
    session = start(replace(level, buildings=tuple(StartingBuilding("mill", tile) for tile in tiles)))
    reference = ReferenceEngine(design, terrain, level.seed)
    for tile in tiles:
        reference.build("mill", tile)
    session.step()
    ours, theirs = time_interleaved(session.step, reference.step, turns=3, times=ticks)
    return ours, theirs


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
    ours, theirs = against_reference(mills, UNITS, ticks=1)
    yield Row("A rule over 50,000 units", f"{ours:.1f} ms; plain {theirs:,.0f} ms", theirs / ours, 20)

    grow = Rule(
        "grow",
        "mapRule",
        [("map", "smoke", "less", 900), ("map", "smoke", "in", 1), ("map", "grass", "out", 2)],
        rate=10,
    )
    maps = {"smoke": Store(1000, 500, diffuse=10), "grass": Store(1000)}
    ours, theirs = against_reference(Design({}, maps, [], {}, {}, {}, {"grow": grow}), 0, ticks=10)
    yield Row(
        "A map rule and diffusion, 256x256",
        f"{10 * ours:.1f} ms; plain {10 * theirs:,.0f} ms",
        theirs / ours,
        40,
    )
