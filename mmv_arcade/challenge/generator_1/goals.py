"""The level's goal: always every city lit, and usually something more."""

from mmv_arcade.challenge.generator_1.modifiers import CITY_INCOME, CLASSIC_INCOME
from mmv_arcade.challenge.generator_1.scenarios import Scenario
from mmv_arcade.challenge.generator_1.settlement import TOP_TIER, PlacedCity
from mmv_arcade.engine.random_stream import RandomStream

ROUND_SUM = 500


def set_goal(luck: RandomStream, situation: Scenario, cities: list[PlacedCity]) -> dict[str, int]:
    rules = {key: setting for lever in situation.levers for key, setting in lever.rules.items()}
    rate = rules.get(CITY_INCOME, CLASSIC_INCOME)
    tiers = sum(city.tier for city in cities)

    goal = {"cities_powered": len(cities)}
    extra = luck.pick(situation.extras)
    if extra == "income":
        goal[extra] = rate * min(tiers + luck.between(4, 8), TOP_TIER * len(cities))
    elif extra:
        savings = rate * tiers * luck.between(*situation.saving_days)
        goal[extra] = savings // ROUND_SUM * ROUND_SUM
    if situation.max_penalty is not None:
        goal["max_penalty"] = situation.max_penalty
    return goal | {"hold_days": 1}
