"""Modifiers: changes to the classic rules, each with a description for the player."""

from collections.abc import Callable
from typing import NamedTuple

from mmv_arcade.engine.random_stream import RandomStream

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


class Modifier(NamedTuple):
    description: str  # a clause
    rules: dict[str, int | bool]  # by their keys under a level's [rules]


def hard_times(rng: RandomStream) -> Modifier:
    income = 5 * rng.between(13, 15)
    return Modifier(f"cities pay only {income}% of the usual rate", {CITY_INCOME: income})


def long_haul(rng: RandomStream) -> Modifier:
    percent = rng.pick((220, 240, 260))
    costs = {key: cost * percent // 100 for key, cost in CLASSIC_COSTS.items()}
    return Modifier("the long haul makes every plant more than twice as dear", {**costs})


def cheap_gas(rng: RandomStream) -> Modifier:
    return Modifier("a gas pipeline passes close by", {"fuel.gas.price": rng.between(6, 14)})


def costly_gas(rng: RandomStream) -> Modifier:
    price = rng.between(50, 65)
    return Modifier("gas and oil come by mule", {"fuel.gas.price": price, "fuel.oil.price": price + 10})


def no_gas(rng: RandomStream) -> Modifier:
    return Modifier("gas plants are banned", {"plant.gas.buildable": False})


def no_dams(rng: RandomStream) -> Modifier:
    return Modifier("no water may be dammed", {"plant.hydro.buildable": False})


def no_nuclear(rng: RandomStream) -> Modifier:
    return Modifier("nuclear plants are banned", {"plant.nuclear.buildable": False})


def still_air(rng: RandomStream) -> Modifier:
    return Modifier("the wind seldom blows", {"plant.wind.cost": 50 * rng.between(12, 16)})


def mist(rng: RandomStream) -> Modifier:
    solar = {"plant.solar.cost": 50 * rng.between(10, 14)}
    return Modifier("mist hangs all day in the still air", still_air(rng).rules | solar)


def strong_sun(rng: RandomStream) -> Modifier:
    rules = {"plant.solar.output": 2, "plant.solar.cost": 50 * rng.between(7, 11)}
    return Modifier("the sun is twice as strong as at home", rules)


def college(rng: RandomStream) -> Modifier:
    percent = rng.pick((30, 40, 50))
    rules = {"tech.carbon_capture.cost": 10 * percent, "tech.energy_storage.cost": 5 * percent}
    return Modifier("a college does research cheaply", rules)


def one_or_none(rng: RandomStream, *modifiers: Callable[[RandomStream], Modifier]) -> list[Modifier]:
    """One of these modifiers or none, so that two levels of one scenario still play differently."""
    drawn = rng.below(len(modifiers) + 1)
    return [modifiers[drawn](rng)] if drawn < len(modifiers) else []
