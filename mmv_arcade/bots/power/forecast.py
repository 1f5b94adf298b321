"""A forecast of what a model would light, earn and spend in a day.

It routes power as the game does, but over precomputed lines, so that trying a small change is cheap.
"""

from typing import NamedTuple

from mmv_arcade.bots.power.model import ValleyModel
from mmv_arcade.sim.rules import MILLI


class HalfDay(NamedTuple):
    """The forecast for the day or the night. Power is in thousandths."""

    short: list[int]  # for each city
    spare: list[int]  # for each plant
    lit: int
    income: int
    partial: int  # credit for partly lit cities, in thousandths of a city
    partial_income: int  # the same, in dollars a day


class Forecast(NamedTuple):
    day: HalfDay
    night: HalfDay
    penalty: int
    fuel: int  # a day's bill, once prices have caught up with the burn
    net: int


def forecast_of(model: ValleyModel) -> Forecast:
    burn = fuel = cents = 0
    sunlit, captured = False, model.captured
    for _, kind, tier, running, _ in model.plants:
        if running:
            burn += kind.burn * tier
            fuel += kind.burn * tier * model.analysis.fuel_prices[kind.id]
            sunlit |= kind.daylight
            cents += kind.penalty_cents(tier, captured)
    fuel += burn * burn
    penalty = cents // 100
    day = _half_day(model, daylight=True)
    night = _half_day(model, daylight=False) if sunlit else day
    return Forecast(day, night, penalty, fuel, net=(day.income + night.income) // 2 - penalty - fuel)


def _half_day(model: ValleyModel, daylight: bool) -> HalfDay:
    spec = model.analysis.city
    needs = [spec.demand * spec.scales.get(city.at, MILLI) for city in model.cities]
    short = [need * city.tier for need, city in zip(needs, model.cities, strict=True)]
    stored = model.stored
    spare = [kind.rated(tier, stored, daylight) if on else 0 for _, kind, tier, on, _ in model.plants]
    for _, plant, city, loss in model.lines:
        if short[city] and spare[plant] > loss:
            given = min(short[city], spare[plant] - loss)
            short[city] -= given
            spare[plant] -= given + loss
    _share_the_pool(model, short, spare)
    model.analysis.effort += 100 + len(model.lines) // 3 + 3 * len(spare) + len(short)

    lit = income = 0
    shares, incomes = [], []
    for (_, tier), need, lacking in zip(model.cities, needs, short, strict=True):
        if not lacking:
            lit += 1
            income += spec.income * tier
        elif received := need * tier - lacking:
            shares.append(MILLI * received // (need * tier))
            incomes.append(spec.income * received // need)
    return HalfDay(short, spare, lit, income, _credit(shares), _credit(incomes))


def _credit(parts: list[int]) -> int:
    """Partial credit for half-lit cities. The best one counts most, so that it gets finished."""
    return (2 * max(parts) + sum(parts)) // 4 if parts else 0


def _share_the_pool(model: ValleyModel, short: list[int], spare: list[int]) -> None:
    analysis, plants = model.analysis, model.plants
    givers = [index for index, left in enumerate(spare) if left and plants[index].kind.lossless]
    if not givers:
        return
    queue = []
    for city, (at, _) in enumerate(model.cities):
        if short[city]:
            own = [giver for giver in givers if analysis.region(plants[giver].at) == analysis.region(at)]
            if own:
                queue.append((min(analysis.steps(at, plants[giver].at) or 0 for giver in own), city, own))
            analysis.effort += 5 * len(givers)
    for _, city, own in sorted(queue):
        for giver in own:
            given = min(short[city], spare[giver])
            short[city] -= given
            spare[giver] -= given
