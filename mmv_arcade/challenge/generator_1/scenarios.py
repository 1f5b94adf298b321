"""Scenarios: the kinds of valley. Terrain alone never changes what wins, so each also has modifiers."""

from typing import NamedTuple

from mmv_arcade.challenge.generator_1 import modifiers as mods
from mmv_arcade.challenge.generator_1.landscape import LandscapeSpec
from mmv_arcade.challenge.generator_1.modifiers import Modifier
from mmv_arcade.challenge.generator_1.settlement import SettlementSpec
from mmv_arcade.engine.random_stream import RandomStream


class Scenario(NamedTuple):
    setting: str  # the description's first sentence; the modifiers make the second
    places: tuple[str, ...]  # endings for the level's name
    landscape: LandscapeSpec
    settlement: SettlementSpec
    money: int
    modifiers: list[Modifier]  # no two of them set the same rule
    extras: tuple[str | None, ...]  # what the goal may ask for besides light
    saving_days: tuple[int, int]  # the range of the savings goal, in days of full income
    max_penalty: int | None = None


def frontier(rng: RandomStream) -> Scenario:
    return Scenario(
        "Small towns lie far apart on open land, and the purse is nearly empty.",
        ("Plains", "Flats", "Prairie", "Reach", "Crossing"),
        LandscapeSpec(rng.between(10, 20), lakes=rng.below(2), ridges=rng.below(2), river=True),
        SettlementSpec(rng.between(12, 14), tiers=(1, 1, 2), spacing=5),
        money=25 * rng.between(18, 23),
        modifiers=[mods.long_haul(rng), *mods.one_or_none(rng, mods.cheap_gas, mods.no_nuclear)],
        extras=(None, "money", "donated"),
        saving_days=(1, 2),
    )


def backwater(rng: RandomStream) -> Scenario:
    return Scenario(
        "Hill villages, each a long way from the next, have little money between them.",
        ("Dale", "Hollow", "Gap", "Edge", "Combe"),
        LandscapeSpec(
            rng.between(15, 25), lakes=rng.below(2), ridges=rng.between(2, 3), river=_one_in(rng, 3)
        ),
        SettlementSpec(rng.between(11, 13), tiers=(1, 1, 2), spacing=5),
        money=50 * rng.between(12, 16),
        modifiers=[mods.long_haul(rng), rng.pick((mods.no_gas, mods.costly_gas))(rng)],
        extras=(None, "money", "donated"),
        saving_days=(1, 2),
    )


def green_belts(rng: RandomStream) -> Scenario:
    return Scenario(
        "Protected woods ring almost every city, so there is little building next door.",
        ("Forest", "Weald", "Chase", "Woods"),
        LandscapeSpec(rng.between(28, 38), lakes=rng.between(1, 2), ridges=1, river=_one_in(rng, 2)),
        SettlementSpec(rng.between(12, 14), tiers=(1, 2, 2, 3), spacing=2, clusters=3, green_belts=True),
        money=100 * rng.between(12, 18),
        modifiers=[mods.hard_times(rng), rng.pick((mods.still_air, mods.mist))(rng)],
        extras=("money", "donated", "income"),
        saving_days=(4, 8),
    )


def conurbation(rng: RandomStream) -> Scenario:
    return Scenario(
        "Large, hungry cities crowd together near the coast.",
        ("Bay", "Harbour", "Sound", "Haven"),
        LandscapeSpec(rng.between(15, 25), ridges=rng.below(2), river=_one_in(rng, 2), sea=True),
        SettlementSpec(rng.between(12, 14), tiers=(2, 3, 3), spacing=2, clusters=3),
        money=100 * rng.between(11, 15),
        modifiers=[
            mods.hard_times(rng),
            mods.still_air(rng),
            *mods.one_or_none(rng, mods.no_dams, mods.no_gas),
        ],
        extras=("money", "donated"),
        saving_days=(3, 7),
    )


def lakeland(rng: RandomStream) -> Scenario:
    lakes = rng.between(4, 5)
    return Scenario(
        "The people of these lakes want every chimney cold in the end.",
        ("Lakes", "Meres", "Waters", "Tarns"),
        LandscapeSpec(rng.between(18, 28), lakes=lakes, ridges=rng.between(1, 2)),
        SettlementSpec(rng.between(12, 14), tiers=(1, 2, 3, 3), spacing=2, clusters=lakes - 1, lakeside=True),
        money=100 * rng.between(12, 18),
        modifiers=[
            mods.hard_times(rng),
            mods.mist(rng),
            *mods.one_or_none(rng, mods.cheap_gas, mods.no_nuclear),
        ],
        extras=(None, "money", "donated", "income"),
        saving_days=(2, 5),
        max_penalty=0,
    )


def uplands(rng: RandomStream) -> Scenario:
    return Scenario(
        "This high country is to be a national park, with a strict limit on pollution.",
        ("Moor", "Fells", "Heights", "Downs"),
        LandscapeSpec(rng.between(12, 22), lakes=rng.below(3), ridges=rng.between(2, 4), sea=_one_in(rng, 3)),
        SettlementSpec(rng.between(12, 14), tiers=(1, 2, 2, 3)),
        money=100 * rng.between(7, 11),
        modifiers=[mods.hard_times(rng), *mods.one_or_none(rng, mods.no_dams, mods.cheap_gas, mods.college)],
        extras=(None, "money", "donated", "income"),
        saving_days=(2, 6),
        max_penalty=rng.pick((0, 0, 40, 60)),
    )


def desert(rng: RandomStream) -> Scenario:
    return Scenario(
        "The desert towns have voted for clean air.",
        ("Sands", "Wells", "Mesa", "Basin", "Springs"),
        LandscapeSpec(rng.between(25, 35), dunes=rng.between(70, 80), lakes=rng.between(1, 2), ridges=2),
        SettlementSpec(rng.between(12, 14), tiers=(1, 2, 2, 3)),
        money=100 * rng.between(8, 14),
        modifiers=[mods.hard_times(rng), mods.strong_sun(rng), mods.still_air(rng)],
        extras=("money", "donated", "income"),
        saving_days=(3, 7),
        max_penalty=0,
    )


def _one_in(rng: RandomStream, odds: int) -> bool:
    return rng.below(odds) == 0


# Green belts and a conurbation are won the same way, so each is half as likely as the rest.
SCENARIOS = (green_belts, conurbation, *[frontier, backwater, lakeland, uplands, desert] * 2)
