"""What a sketched valley would light, earn and spend in a day.

The routing is the game's, but over lines that are known beforehand, which suits a small change tried often.
"""

from typing import NamedTuple

from mmv_arcade.bots.power.model import Valley
from mmv_arcade.sim.rules import MILLI


class Shift(NamedTuple):
    """The day or the night. Power is in thousandths."""

    short: list[int]  # for each town
    spare: list[int]  # for each station
    lit: int
    income: int
    begun: int  # credit, in thousandths of a town, for those that get only part of their need
    begun_income: int  # the same, in dollars a day


class Books(NamedTuple):
    day: Shift
    night: Shift
    penalty: int
    fuel: int  # a day's bill, once prices have caught up with the burn
    net: int


def books_of(valley: Valley) -> Books:
    burn = fuel = fossil = other = 0
    sunlit = False
    for _, kind, tier, running, _ in valley.stations:
        if running:
            burn += kind.burn * tier
            fuel += kind.burn * tier * valley.atlas.fuel_prices[kind.id]
            sunlit |= kind.daylight
            if kind.fossil:
                fossil += kind.penalty * tier
            else:
                other += kind.penalty * tier
    fuel += burn * burn
    penalty = other + fossil * (100 - valley.captured) // 100
    day = _shift(valley, daylight=True)
    night = _shift(valley, daylight=False) if sunlit else day
    return Books(day, night, penalty, fuel, net=(day.income + night.income) // 2 - penalty - fuel)


def _shift(valley: Valley, daylight: bool) -> Shift:
    city = valley.atlas.rules.city
    need = city.demand * MILLI
    short = [need * town.tier for town in valley.towns]
    spare = [valley.output(kind, tier, daylight) if on else 0 for _, kind, tier, on, _ in valley.stations]
    for _, station, town, loss in valley.lines:
        if short[town] and spare[station] > loss:
            given = min(short[town], spare[station] - loss)
            short[town] -= given
            spare[station] -= given + loss
    _share_the_pool(valley, short, spare)
    valley.atlas.effort += 100 + len(valley.lines) // 3 + 3 * len(spare) + len(short)

    lit = income = 0
    shares, takings = [], []
    for (_, tier), lacking in zip(valley.towns, short, strict=True):
        if not lacking:
            lit += 1
            income += city.income * tier
        elif received := need * tier - lacking:
            shares.append(MILLI * received // (need * tier))
            takings.append(city.income * received // need)
    return Shift(short, spare, lit, income, _credit(shares), _credit(takings))


def _credit(parts: list[int]) -> int:
    """A half lit town pays nothing, but it is a start. One start counts most, so that it gets finished."""
    return (2 * max(parts) + sum(parts)) // 4 if parts else 0


def _share_the_pool(valley: Valley, short: list[int], spare: list[int]) -> None:
    atlas, stations = valley.atlas, valley.stations
    givers = [index for index, left in enumerate(spare) if left and stations[index].kind.lossless]
    if not givers:
        return
    queue = []
    for town, (at, _) in enumerate(valley.towns):
        if short[town]:
            own = [giver for giver in givers if atlas.region(stations[giver].at) == atlas.region(at)]
            if own:
                queue.append((min(atlas.steps(at, stations[giver].at) or 0 for giver in own), town, own))
            atlas.effort += 5 * len(givers)
    for _, town, own in sorted(queue):
        for giver in own:
            given = min(short[town], spare[giver])
            short[town] -= given
            spare[giver] -= given
