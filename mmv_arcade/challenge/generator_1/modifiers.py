"""Changes to the classic rules, each with the words that tell the player of it."""

from collections.abc import Callable
from typing import NamedTuple

from mmv_arcade.engine.random_stream import Stream

CITY_INCOME = "city.income"
CLASSIC_INCOME = 100
CLASSIC_COSTS = {
    "plant.coal.cost": 200,
    "plant.gas.cost": 150,
    "plant.nuclear.cost": 1000,
    "plant.hydro.cost": 1500,
    "plant.solar.base_cost": 800,
    "plant.solar.cost": 200,
    "plant.wind.base_cost": 200,
    "plant.wind.cost": 300,
}


class Lever(NamedTuple):
    words: str  # a clause
    rules: dict[str, int | bool]  # by their keys under a level's [rules]


def hard_times(luck: Stream) -> Lever:
    income = 5 * luck.between(13, 15)
    return Lever(f"cities pay only {income}% of the usual rate", {CITY_INCOME: income})


def long_haul(luck: Stream) -> Lever:
    percent = luck.pick((220, 240, 260))
    costs = {key: cost * percent // 100 for key, cost in CLASSIC_COSTS.items()}
    return Lever("the long haul makes every plant more than twice as dear", {**costs})


def cheap_gas(luck: Stream) -> Lever:
    return Lever("a gas pipeline passes close by", {"fuel.gas.price": luck.between(6, 14)})


def dear_gas(luck: Stream) -> Lever:
    price = luck.between(50, 65)
    return Lever("gas and oil come by mule", {"fuel.gas.price": price, "fuel.oil.price": price + 10})


def no_gas(luck: Stream) -> Lever:
    return Lever("gas plants are banned", {"plant.gas.buildable": False})


def no_dams(luck: Stream) -> Lever:
    return Lever("no water may be dammed", {"plant.hydro.buildable": False})


def no_nuclear(luck: Stream) -> Lever:
    return Lever("nuclear plants are banned", {"plant.nuclear.buildable": False})


def still_air(luck: Stream) -> Lever:
    return Lever("the wind seldom blows", {"plant.wind.cost": 50 * luck.between(12, 16)})


def mist(luck: Stream) -> Lever:
    solar = {"plant.solar.cost": 50 * luck.between(10, 14)}
    return Lever("mist hangs all day in the still air", still_air(luck).rules | solar)


def strong_sun(luck: Stream) -> Lever:
    rules = {"plant.solar.output": 2, "plant.solar.cost": 50 * luck.between(7, 11)}
    return Lever("the sun is twice as strong as at home", rules)


def college(luck: Stream) -> Lever:
    percent = luck.pick((30, 40, 50))
    rules = {"tech.carbon_capture.cost": 10 * percent, "tech.energy_storage.cost": 5 * percent}
    return Lever("a college does research cheaply", rules)


def perhaps(luck: Stream, *levers: Callable[[Stream], Lever]) -> list[Lever]:
    """One of these or none, so that two valleys of a kind still call for different play."""
    drawn = luck.below(len(levers) + 1)
    return [levers[drawn](luck)] if drawn < len(levers) else []
