"""Changes to the classic rules, each with the words that tell the player of it."""

from typing import NamedTuple

from mmv_arcade.core.chance import Stream

# What the classic ruleset asks for each tier of a plant, and for the plant as such.
CLASSIC_COSTS = {"coal": 200, "gas": 150, "nuclear": 1000, "hydro": 1500, "solar": 200, "wind": 300}
CLASSIC_BASE_COSTS = {"solar": 800, "wind": 200}


class Lever(NamedTuple):
    words: str  # a clause
    rules: list[str]  # lines for the level's [rules]


def dear_building(luck: Stream) -> Lever:
    percent = luck.pick((220, 240, 260))
    rules = [f"plant.{kind}.cost = {cost * percent // 100}" for kind, cost in CLASSIC_COSTS.items()]
    rules += [
        f"plant.{kind}.base_cost = {cost * percent // 100}" for kind, cost in CLASSIC_BASE_COSTS.items()
    ]
    return Lever("the long haul makes every plant more than twice as dear", rules)


def cheap_gas(luck: Stream) -> Lever:
    return Lever("a pipeline passes close by", [f"fuel.gas.price = {luck.between(4, 12)}"])


def dear_gas(luck: Stream) -> Lever:
    price = luck.between(50, 65)
    return Lever("gas and oil come by mule", [f"fuel.gas.price = {price}", f"fuel.oil.price = {price + 10}"])


def no_gas(luck: Stream) -> Lever:
    return Lever("gas plants are banned", ["plant.gas.buildable = false"])


def no_dams(luck: Stream) -> Lever:
    return Lever("no water may be dammed", ["plant.hydro.buildable = false"])


def still_air(luck: Stream) -> Lever:
    cost = 50 * luck.between(12, 16)
    return Lever("the air is so still that turbines must be huge", [f"plant.wind.cost = {cost}"])


def strong_sun(luck: Stream) -> Lever:
    rules = ["plant.solar.output = 2", f"plant.solar.cost = {50 * luck.between(6, 10)}"]
    return Lever("the sun is twice as strong as at home", rules)
