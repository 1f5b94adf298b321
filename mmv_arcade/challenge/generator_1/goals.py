"""What a level asks for: always every city lit, and mostly something more."""

from mmv_arcade.challenge.generator_1.settlement import TOP_TIER, City
from mmv_arcade.challenge.generator_1.situations import Situation
from mmv_arcade.core.chance import Stream

INCOME_OF_A_TIER = 100


def set_goal(luck: Stream, situation: Situation, cities: list[City]) -> dict[str, int]:
    goal = {"cities_powered": len(cities)}
    tiers = sum(city.tier for city in cities)
    savings = max(1, tiers * luck.between(*situation.savings) // 500) * 500

    extra = luck.pick(("money", "donated", "income" if situation.growth else None))
    if extra == "income":
        enlarged = min(tiers + luck.between(4, 8), TOP_TIER * len(cities))
        goal["income"] = enlarged * INCOME_OF_A_TIER
    elif extra:
        goal[extra] = savings
    if situation.max_penalty is not None:
        goal["max_penalty"] = situation.max_penalty
    return goal | {"hold_days": 1}
