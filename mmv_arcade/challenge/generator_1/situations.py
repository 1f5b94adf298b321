"""The kinds of valley. Terrain alone never changes what wins, so each of these also pulls a few levers."""

from typing import NamedTuple

from mmv_arcade.challenge.generator_1 import levers
from mmv_arcade.challenge.generator_1.landscape import Scenery
from mmv_arcade.challenge.generator_1.levers import Lever
from mmv_arcade.challenge.generator_1.settlement import People
from mmv_arcade.core.chance import Stream


class Situation(NamedTuple):
    setting: str  # the description's first sentence; the levers make the second
    places: tuple[str, ...]  # what such a place may be called
    scenery: Scenery
    people: People
    money: int
    levers: list[Lever]
    savings: tuple[int, int]  # the least and most that a goal may ask for, for each tier of city
    max_penalty: int | None = None
    growth: bool = True  # whether a goal may ask for more income than the cities pay at first


def frontier(luck: Stream) -> Situation:
    return Situation(
        "Small towns lie far apart on open land, and the purse is nearly empty.",
        ("Plains", "Flats", "Prairie", "Reach", "Crossing"),
        Scenery(luck.between(10, 20), lakes=luck.below(2), ridges=luck.below(2), river=True),
        People(luck.between(12, 14), tiers=(1, 1, 2), spacing=5),
        money=50 * luck.between(10, 13),
        levers=[levers.dear_building(luck), levers.cheap_gas(luck)],
        savings=(100, 300),
        growth=False,
    )


def backwater(luck: Stream) -> Situation:
    return Situation(
        "Hill villages, each a long way from the next, have little money between them.",
        ("Dale", "Hollow", "Gap", "Edge", "Combe"),
        Scenery(
            luck.between(15, 25), lakes=luck.below(2), ridges=luck.between(2, 3), river=not luck.below(3)
        ),
        People(luck.between(11, 13), tiers=(1, 1, 2), spacing=5),
        money=50 * luck.between(12, 16),
        levers=[levers.dear_building(luck), luck.pick((levers.no_gas, levers.dear_gas))(luck)],
        savings=(100, 300),
        growth=False,
    )


def green_belts(luck: Stream) -> Situation:
    return Situation(
        "Protected woods ring almost every city, so there is no building next door.",
        ("Forest", "Weald", "Chase", "Woods"),
        Scenery(luck.between(30, 40), lakes=luck.below(2), ridges=luck.below(2), river=not luck.below(2)),
        People(luck.between(12, 14), tiers=(1, 2, 2, 3), spacing=2, clusters=3, green_belts=True),
        money=100 * luck.between(14, 22),
        levers=[levers.still_air(luck)],
        savings=(400, 1200),
    )


def conurbation(luck: Stream) -> Situation:
    return Situation(
        "Large, hungry cities crowd together along the coast.",
        ("Bay", "Harbour", "Sound", "Haven"),
        Scenery(luck.between(15, 25), ridges=luck.below(2), river=not luck.below(2), sea=True),
        People(luck.between(12, 14), tiers=(2, 3, 3), spacing=2, clusters=3),
        money=100 * luck.between(8, 14),
        levers=[levers.still_air(luck)],
        savings=(500, 1200),
    )


def lakeland(luck: Stream) -> Situation:
    lakes = luck.between(4, 5)
    return Situation(
        "The people of these lakes will put up with no pollution in the end.",
        ("Lakes", "Meres", "Waters", "Tarns"),
        Scenery(luck.between(18, 28), lakes=lakes, ridges=luck.between(1, 2)),
        People(luck.between(12, 14), tiers=(1, 2, 3, 3), spacing=2, clusters=lakes - 1, lakeside=True),
        money=100 * luck.between(15, 22),
        levers=[levers.still_air(luck)],
        savings=(200, 700),
        max_penalty=0,
    )


def uplands(luck: Stream) -> Situation:
    return Situation(
        "This high country is to be a national park, with a strict limit on pollution.",
        ("Moor", "Fells", "Heights", "Downs"),
        Scenery(luck.between(12, 22), lakes=luck.below(3), ridges=luck.between(2, 4), sea=not luck.below(3)),
        People(luck.between(12, 14), tiers=(1, 2, 2, 3)),
        money=100 * luck.between(10, 20),
        levers=[luck.pick((levers.no_dams, levers.cheap_gas, levers.dear_gas))(luck)],
        savings=(200, 700),
        max_penalty=luck.pick((0, 0, 40, 60)),
    )


def desert(luck: Stream) -> Situation:
    return Situation(
        "The desert towns have voted for clean air.",
        ("Sands", "Wells", "Mesa", "Basin", "Springs"),
        Scenery(luck.between(25, 35), dunes=luck.between(70, 80), lakes=luck.between(1, 2), ridges=2),
        People(luck.between(12, 14), tiers=(1, 2, 2, 3)),
        money=100 * luck.between(10, 18),
        levers=[levers.strong_sun(luck), levers.still_air(luck)],
        savings=(300, 900),
        max_penalty=0,
    )


# The two in the middle have the same answer, so each comes up half as often as the rest.
SITUATIONS = (*[frontier, backwater] * 2, green_belts, conurbation, *[lakeland, uplands, desert] * 2)
