"""One way to win each level, by its id."""

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Scrap
from tools.valley.scripted_player import TownPlan, Wait, build, fuelled, pipe, road, street, zone

WILLOW_BEND = TownPlan(
    steps=[
        # The first street. Side roads go in before the zones, or buildings would block them.
        *pipe((9, 11), (21, 11)),
        *build("pump", (21, 12)),
        *fuelled("coal", (11, 4)),
        *road((15, 11), (15, 14)),
        *road((3, 8), (3, 16)),
        *street((20, 8), (20, 11)),
        *zone("housing", (10, 10), (20, 12)),
        *zone("industry", (1, 10), (5, 12)),
        *build("shop", (13, 12)),
        # More streets.
        Wait(until_day=5),
        *road((8, 11), (8, 17)),
        *build("yard", (7, 12)),
        *street((15, 11), (15, 17)),
        *street((9, 14), (19, 14)),
        *zone("housing", (9, 13), (19, 15)),
        *build("shop", (14, 15)),
        *build("firestation", (9, 13)),
        *build("pump", (20, 14)),
        *street((9, 17), (16, 17)),
        *zone("housing", (9, 16), (17, 18)),
        *build("shop", (9, 16)),
        *zone("industry", (2, 8), (4, 16)),
        # Fuller homes.
        *build("park", (17, 12), (12, 16), (12, 10), (17, 15), (11, 13)),
        *street((14, 8), (19, 8)),
        *zone("housing", (15, 7), (20, 9)),
        *build("shop", (14, 9)),
        *build("pump", (21, 9)),
        *road((3, 6), (3, 8)),
        *build("sawmill", (4, 6)),
        *build("park", (17, 9), (14, 13), (13, 18)),
    ],
    when_dark=[fuelled("gas", (6, 17)), fuelled("coal", (7, 6)), *(build("wind", (23, y)) for y in (16, 17))],
)

CINDER_HOLLOW = TownPlan(
    steps=[
        # New plants behind the woods, and then the old ones can go.
        *fuelled("coal", (15, 8)),
        Scrap(Tile(10, 17)),
        *fuelled("coal", (8, 8)),
        Scrap(Tile(14, 18)),
        *road((8, 6), (22, 6)),
        *road((8, 6), (8, 7)),
        *road((15, 6), (15, 7)),
        *road((11, 4), (11, 6)),
        *build("mine", (11, 3)),
        *build("shop", (19, 17)),
        *street((5, 11), (5, 22)),
        *build("sawmill", (5, 10)),
        # A new street, and fuller homes.
        *build("park", (10, 17), (14, 18)),
        *street((5, 22), (20, 22)),
        *build("pump", (4, 22)),
        *zone("housing", (6, 21), (20, 23)),
        *build("shop", (13, 23)),
        *build("firestation", (19, 15)),
        *build("yard", (21, 17)),
        *road((22, 4), (22, 6)),
        *build("mine", (22, 3)),
        *road((22, 16), (22, 22)),
        *road((20, 22), (28, 22)),
        *zone("industry", (24, 21), (28, 23)),
        *build("park", (9, 21), (16, 21), (12, 15)),
        *street((5, 13), (18, 13)),
        *pipe((3, 16), (5, 16)),
        *build("pump", (3, 17)),
        *zone("housing", (6, 12), (18, 14)),
        *build("shop", (13, 14)),
        *road((18, 13), (22, 13)),
        *road((22, 13), (22, 16)),
        *build("park", (7, 17), (9, 14), (16, 14), (18, 23)),
    ],
    when_dark=[
        fuelled("gas", (23, 19)),
        fuelled("coal", (23, 6)),
        *(build("wind", (x, 10)) for x in (25, 27, 29, 26, 28)),
    ],
)

HERON_ISLE = TownPlan(
    steps=[
        # Gas first, and homes on the clear shore.
        *pipe((19, 10), (19, 19)),
        *street((19, 16), (24, 16)),
        *street((19, 13), (23, 13)),
        *build("pump", (24, 13)),
        *fuelled("gas", (21, 8)),
        *road((19, 7), (21, 7)),
        *road((21, 5), (21, 7)),
        *build("well", (21, 4)),
        *build("shop", (18, 14)),
        *zone("housing", (18, 11), (24, 19)),
        *road((11, 7), (19, 7)),
        *zone("industry", (11, 6), (18, 8)),
        *build("sawmill", (14, 8)),
        *build("park", (21, 14), (20, 18)),
        # Into the scrub.
        *street((14, 16), (19, 16)),
        *build("sawmill", (15, 17)),
        *street((7, 12), (19, 12)),
        *road((11, 7), (11, 12)),
        *build("sawmill", (14, 11)),
        *build("pump", (12, 13)),
        *build("shop", (13, 11)),
        *street((7, 12), (7, 16)),
        *street((7, 16), (10, 16)),
        *zone("housing", (6, 11), (17, 17)),
        *build("firestation", (20, 10)),
        *build("park", (16, 14)),
        Scrap(Tile(15, 17)),
        *build("sawmill", (9, 11)),
        *build("park", (10, 13)),
        *build("sawmill", (8, 15)),
        # Then the sun takes over.
        *build("solar", (17, 3), (18, 3), (19, 3)),
        Scrap(Tile(21, 8)),
        Scrap(Tile(21, 4)),
    ],
    when_dark=[
        *(build("wind", place) for place in ((3, 13), (3, 15), (4, 17), (5, 19), (7, 20), (9, 20))),
        *(build("solar", (x, 2)) for x in range(18, 23)),
    ],
)

PLANS = {"willow-bend": WILLOW_BEND, "cinder-hollow": CINDER_HOLLOW, "heron-isle": HERON_ISLE}
