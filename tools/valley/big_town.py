"""The big town: industrial districts in rings of woodland, with streets of homes around ponds between."""

from collections.abc import Iterator

import numpy as np

from mmv_arcade.content.levels import read_level
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.engine.session import Session
from mmv_arcade.engine.tiles import Mask, label_regions
from mmv_arcade.sim.economy.fuel import AutoBuy
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.routing.components import plants
from tools.valley.drawing import SIDE, X, Y, beside, distance_to, hills, paint_tables, places, terrain_table

HEADING = """\
format = 1
name = "Big Town"
description = "Seven works, their woods, and all the streets between."
seed = 3
ruleset = "valley"

[start]
money = 50000
"""

WORKS = (60, 24), (96, 24), (24, 60), (60, 60), (96, 60), (24, 96), (60, 96)
PONDS = (
    *((42, 42), (78, 42), (42, 78), (78, 78)),  # in the middle of town
    *((12, 78), (78, 12), (42, 108), (108, 42), (42, 24), (24, 42), (78, 96), (96, 78)),  # at its edge
)
WORKS_RADIUS, WOODS_RADIUS, TOWN_RADIUS = 7.6, 13.8, 22
AVENUES = 12  # tiles apart; the streets between them are 3 apart
SETTLING_DAYS = 10


def grown() -> Session:
    """The town after some days of play, once it has settled."""
    session = start(read_level(level_text(), "big-town.toml"))
    for plant in plants(session.world):
        if plant.burn:
            session.execute(AutoBuy(plant.at, on=True))
    for _ in range(SETTLING_DAYS * TICKS_PER_DAY):
        session.step()
    return session


def level_text() -> str:
    rough, from_works = hills(11, 7), distance_to(*WORKS)
    from_pond, downhill = distance_to(*PONDS) + rough, X + Y + 7 * hills(13, 14)
    works, suburbs = from_works < WORKS_RADIUS, from_works + rough > WOODS_RADIUS
    town = from_works + 2 * rough < TOWN_RADIUS

    terrain = np.full((SIDE, SIDE), ".")
    terrain[~town & (hills(15, 9) > 0.1) | (downhill < 56)] = "T"
    terrain[downhill < 42] = "^"
    terrain[downhill > 196] = ":"
    terrain[(downhill > 212) | (from_pond < 3.2)] = "~"

    avenues = (X % AVENUES == 6) | (Y % AVENUES == 6) | (from_works < WOODS_RADIUS + 2) & _through(WORKS)
    roads = _largest(town & (terrain == ".") & (avenues | (Y % 3 == 0) & (works | suburbs)))
    terrain[town & ~works & ~suburbs & ~roads & (terrain == ".")] = "T"
    plots = (terrain == ".") & ~roads & beside(roads)

    kinds = np.full((SIDE, SIDE), "", dtype=object)
    kinds[plots & works] = "Factory"
    kinds[plots & suburbs] = "Home"
    homes, shore = kinds == "Home", beside(beside(terrain == "~")) | beside(terrain == "~")
    kinds[homes & (X % 6 == 3) & (Y % 6 == 2 + X // 6 % 2 * 3)] = "Shop"
    kinds[homes & (X % 12 == 5) & (Y % 6 == 1)] = "Shop"
    kinds[homes & (X % 8 == 0) & (Y % 9 == 4)] = "Park"
    kinds[homes & (X % 12 == 7) & (Y % 24 == 7)] = "FireStation"
    kinds[homes & shore & ((X + Y) % 2 == 0)] = "Pump"
    for x, y in WORKS:
        kinds[y + 1, x + 1] = "coal"
    kinds[homes & (X % 6 == 1 + 3 * (Y // 6 % 2)) & (Y % 6 == 4) & (kinds == "Home")] = "solar"

    return "\n".join(
        [
            HEADING,
            terrain_table(terrain),
            *_buildings(kinds),
            *paint_tables('network = "Road"', roads),
            *paint_tables('network = "Pipe"', roads & ~works),
            *paint_tables('zone = "Housing"', kinds == "Home"),
            *paint_tables('zone = "Industry"', kinds == "Factory"),
        ]
    )


def _through(centres: tuple[tuple[int, int], ...]) -> Mask:
    return np.isin(X, [x for x, _ in centres])


def _largest(roads: Mask) -> Mask:
    """The largest connected set of roads, without stretches cut off by a pond or the town's edge."""
    regions = label_regions(roads)
    labels, sizes = np.unique(regions[roads], return_counts=True)
    return roads & (regions == labels[sizes.argmax()])


def _buildings(kinds: np.ndarray) -> Iterator[str]:
    clocks = RandomStream(0, "clocks")  # staggered, as in a town that grew
    for x, y in places(kinds != ""):
        kind = kinds[y, x]
        if kind.islower():
            yield f'[[plant]]\nkind = "{kind}"\nat = [{x}, {y}]\ntier = 3\n'
        else:
            bins = {"Home": "Residents = 5, Water = 4, ", "Factory": ""}.get(kind)
            stock = "" if bins is None else f"bins = {{ {bins}Clock = {clocks.below(40)} }}\n"
            yield f'[[unit]]\nkind = "{kind}"\nat = [{x}, {y}]\n{stock}'
