"""The level's goal: always every city lit, and usually something more."""

from mmv_arcade.challenge.generator_1.modifiers import CITY_INCOME, CLASSIC_INCOME
from mmv_arcade.challenge.generator_1.scenarios import Scenario
from mmv_arcade.challenge.generator_1.settlement import TOP_TIER, PlacedCity
from mmv_arcade.engine.random_stream import RandomStream

ROUND_SUM = 500


def set_goal(rng: RandomStream, scenario: Scenario, cities: list[PlacedCity]) -> dict[str, int]:
    rules = {key: setting for modifier in scenario.modifiers for key, setting in modifier.rules.items()}
    rate = rules.get(CITY_INCOME, CLASSIC_INCOME)
    tiers = sum(city.tier for city in cities)

    goal = {"cities_powered": len(cities)}
    extra = rng.pick(scenario.extras)
    if extra == "income":
        goal[extra] = rate * min(tiers + rng.between(4, 8), TOP_TIER * len(cities))
    elif extra:
        savings = rate * tiers * rng.between(*scenario.saving_days)
        goal[extra] = savings // ROUND_SUM * ROUND_SUM
    if scenario.max_penalty is not None:
        goal["max_penalty"] = scenario.max_penalty
    return goal | {"hold_days": 1}
