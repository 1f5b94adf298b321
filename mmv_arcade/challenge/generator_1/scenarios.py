"""Scenarios: the kinds of valley. Terrain alone never changes what wins, so each also has modifiers."""

from typing import NamedTuple

from mmv_arcade.challenge.generator_1 import modifiers as pull
from mmv_arcade.challenge.generator_1.landscape import LandscapeSpec
from mmv_arcade.challenge.generator_1.modifiers import Modifier
from mmv_arcade.challenge.generator_1.settlement import SettlementSpec
from mmv_arcade.engine.random_stream import RandomStream


class Scenario(NamedTuple):
    setting: str  # the description's first sentence; the modifiers make the second
    places: tuple[str, ...]  # endings for the level's name
    scenery: LandscapeSpec
    people: SettlementSpec
    money: int
    levers: list[Modifier]  # no two of them set the same rule
    extras: tuple[str | None, ...]  # what the goal may ask for besides light
    saving_days: tuple[int, int]  # the range of the savings goal, in days of full income
    max_penalty: int | None = None


def frontier(luck: RandomStream) -> Scenario:
    return Scenario(
        "Small towns lie far apart on open land, and the purse is nearly empty.",
        ("Plains", "Flats", "Prairie", "Reach", "Crossing"),
        LandscapeSpec(luck.between(10, 20), lakes=luck.below(2), ridges=luck.below(2), river=True),
        SettlementSpec(luck.between(12, 14), tiers=(1, 1, 2), spacing=5),
        money=25 * luck.between(18, 23),
        levers=[pull.long_haul(luck), *pull.perhaps(luck, pull.cheap_gas, pull.no_nuclear)],
        extras=(None, "money", "donated"),
        saving_days=(1, 2),
    )


def backwater(luck: RandomStream) -> Scenario:
    return Scenario(
        "Hill villages, each a long way from the next, have little money between them.",
        ("Dale", "Hollow", "Gap", "Edge", "Combe"),
        LandscapeSpec(
            luck.between(15, 25), lakes=luck.below(2), ridges=luck.between(2, 3), river=_one_in(luck, 3)
        ),
        SettlementSpec(luck.between(11, 13), tiers=(1, 1, 2), spacing=5),
        money=50 * luck.between(12, 16),
        levers=[pull.long_haul(luck), luck.pick((pull.no_gas, pull.dear_gas))(luck)],
        extras=(None, "money", "donated"),
        saving_days=(1, 2),
    )


def green_belts(luck: RandomStream) -> Scenario:
    return Scenario(
        "Protected woods ring almost every city, so there is little building next door.",
        ("Forest", "Weald", "Chase", "Woods"),
        LandscapeSpec(luck.between(28, 38), lakes=luck.between(1, 2), ridges=1, river=_one_in(luck, 2)),
        SettlementSpec(luck.between(12, 14), tiers=(1, 2, 2, 3), spacing=2, clusters=3, green_belts=True),
        money=100 * luck.between(12, 18),
        levers=[pull.hard_times(luck), luck.pick((pull.still_air, pull.mist))(luck)],
        extras=("money", "donated", "income"),
        saving_days=(4, 8),
    )


def conurbation(luck: RandomStream) -> Scenario:
    return Scenario(
        "Large, hungry cities crowd together near the coast.",
        ("Bay", "Harbour", "Sound", "Haven"),
        LandscapeSpec(luck.between(15, 25), ridges=luck.below(2), river=_one_in(luck, 2), sea=True),
        SettlementSpec(luck.between(12, 14), tiers=(2, 3, 3), spacing=2, clusters=3),
        money=100 * luck.between(11, 15),
        levers=[pull.hard_times(luck), pull.still_air(luck), *pull.perhaps(luck, pull.no_dams, pull.no_gas)],
        extras=("money", "donated"),
        saving_days=(3, 7),
    )


def lakeland(luck: RandomStream) -> Scenario:
    lakes = luck.between(4, 5)
    return Scenario(
        "The people of these lakes want every chimney cold in the end.",
        ("Lakes", "Meres", "Waters", "Tarns"),
        LandscapeSpec(luck.between(18, 28), lakes=lakes, ridges=luck.between(1, 2)),
        SettlementSpec(
            luck.between(12, 14), tiers=(1, 2, 3, 3), spacing=2, clusters=lakes - 1, lakeside=True
        ),
        money=100 * luck.between(12, 18),
        levers=[pull.hard_times(luck), pull.mist(luck), *pull.perhaps(luck, pull.cheap_gas, pull.no_nuclear)],
        extras=(None, "money", "donated", "income"),
        saving_days=(2, 5),
        max_penalty=0,
    )


def uplands(luck: RandomStream) -> Scenario:
    return Scenario(
        "This high country is to be a national park, with a strict limit on pollution.",
        ("Moor", "Fells", "Heights", "Downs"),
        LandscapeSpec(
            luck.between(12, 22), lakes=luck.below(3), ridges=luck.between(2, 4), sea=_one_in(luck, 3)
        ),
        SettlementSpec(luck.between(12, 14), tiers=(1, 2, 2, 3)),
        money=100 * luck.between(7, 11),
        levers=[pull.hard_times(luck), *pull.perhaps(luck, pull.no_dams, pull.cheap_gas, pull.college)],
        extras=(None, "money", "donated", "income"),
        saving_days=(2, 6),
        max_penalty=luck.pick((0, 0, 40, 60)),
    )


def desert(luck: RandomStream) -> Scenario:
    return Scenario(
        "The desert towns have voted for clean air.",
        ("Sands", "Wells", "Mesa", "Basin", "Springs"),
        LandscapeSpec(luck.between(25, 35), dunes=luck.between(70, 80), lakes=luck.between(1, 2), ridges=2),
        SettlementSpec(luck.between(12, 14), tiers=(1, 2, 2, 3)),
        money=100 * luck.between(8, 14),
        levers=[pull.hard_times(luck), pull.strong_sun(luck), pull.still_air(luck)],
        extras=("money", "donated", "income"),
        saving_days=(3, 7),
        max_penalty=0,
    )


def _one_in(luck: RandomStream, odds: int) -> bool:
    return luck.below(odds) == 0


# Green belts and a conurbation are won the same way, so each is half as likely as the rest.
SITUATIONS = (green_belts, conurbation, *[frontier, backwater, lakeland, uplands, desert] * 2)
