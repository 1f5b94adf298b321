"""The goal as the bot sees it, and the evaluation of a model against it."""

from __future__ import annotations

from typing import NamedTuple

from mmv_arcade.bots.power.forecast import Forecast, HalfDay, forecast_of
from mmv_arcade.bots.power.model import PlantModel, ValleyModel
from mmv_arcade.bots.power.move import PlanMove
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.world import World
from mmv_arcade.sim.economy.fuel import stock
from mmv_arcade.sim.economy.market import cheapest_fuel, fuel_price
from mmv_arcade.sim.rank import cities_for
from mmv_arcade.sim.routing.components import Plant, plants
from mmv_arcade.sim.rules import MILLI
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.treasury import donated

CITY_WORTH = 100  # in dollars a day, to weigh a goal of cities against earnings
UNREACHABLE_RANK = 40  # it takes more cities than any map has tiles


class PlanTarget(NamedTuple):
    """The figures that a plan must reach to meet the level's goal."""

    endless: bool = False  # free play
    cities: int = 0
    income: int = 0
    money: int = 0
    donation: int = 0  # what is still to be donated
    max_penalty: int | None = None
    hold_days: int = 0
    fuel_in_hand: int = 0  # in dollars; it offsets losses while the goal is held

    @property
    def hold_ticks(self) -> int:
        return max(1, self.hold_days * TICKS_PER_DAY)


class Evaluation(NamedTuple):
    forecast: Forecast
    # Dirty plants may earn money on the way, but only those within the goal's limit count toward it.
    clean_up: PlanMove
    clean_forecast: Forecast
    earnings: int  # the net income, with credit for half-lit cities
    progress: int  # toward the goal, in thousandths of a dollar a day
    met: bool  # all but the conditions on money


def target_of(world: World) -> PlanTarget:
    outcome = world.resource(Outcome)
    if outcome.goal is None or outcome.won_at is not None:
        return PlanTarget(endless=True)
    targets = {condition.name: condition.target for condition in outcome.goal.conditions}
    rank = min(targets.get("level", 1), UNREACHABLE_RANK)
    return PlanTarget(
        cities=max(targets.get("cities_powered", 0), cities_for(rank) if rank > 1 else 0),
        income=targets.get("income", 0),
        money=targets.get("money", 0),
        donation=max(0, targets.get("donated", 0) - donated(world)),
        max_penalty=targets.get("max_penalty"),
        hold_days=outcome.goal.hold_days,
        fuel_in_hand=sum(_fuel_in_hand(world, plant, outcome.goal.hold_days) for plant in plants(world)),
    )


def _fuel_in_hand(world: World, plant: Plant, days: int) -> int:
    units = min(stock(world, plant) // TICKS_PER_DAY, plant.burn * days)
    return units * (fuel_price(world, cheapest_fuel(world, plant.burner.fuels)) + plant.burn) if units else 0


def has_room_for(model: ValleyModel, target: PlanTarget) -> bool:
    """Whether the map could ever hold enough cities."""
    analysis = model.analysis
    most = len(analysis.plots) if analysis.city.buildable else len(model.cities)
    return target.cities <= most and target.income <= most * analysis.rules.max_tier * analysis.city.income


def evaluate(model: ValleyModel, target: PlanTarget) -> Evaluation:
    forecast = clean_forecast = forecast_of(model)
    clean_up = PlanMove(model)
    if target.max_penalty is not None and forecast.penalty > target.max_penalty:
        clean_up = _within_limit(model, target.max_penalty)
        clean_forecast = forecast_of(clean_up.model)

    # A goal that must be held has to last the night; any other can be met by day or by night.
    scores = _score(clean_forecast.day, target), _score(clean_forecast.night, target)
    met, progress = min(scores) if target.hold_days else max(scores)
    credit = (forecast.day.partial_income + forecast.night.partial_income) // 2
    return Evaluation(
        forecast, clean_up, clean_forecast, forecast.net + credit, progress, met and not target.endless
    )


def _score(half_day: HalfDay, target: PlanTarget) -> tuple[bool, int]:
    cities = _toward(target.cities * MILLI, half_day.lit * MILLI, half_day.partial) * CITY_WORTH
    income = _toward(target.income, half_day.income, half_day.partial_income)
    return half_day.lit >= target.cities and half_day.income >= target.income, cities + income * MILLI


def _toward(target: int, whole: int, partial: int) -> int:
    """Progress toward a target. Partial credit is capped, so that finishing always gains something."""
    return target if whole >= target else whole + min(partial, (target - whole) * 9 // 10)


def _within_limit(model: ValleyModel, max_penalty: int) -> PlanMove:
    """Keep the plants that make the most power for their penalty, and stop those that do not fit."""

    def hundredths(plant: PlantModel) -> int:
        return plant.kind.penalty_cents(plant.tier, model.captured)

    dirty = [
        (hundredths(plant) / max(1, plant.kind.output * plant.tier), index)
        for index, plant in enumerate(model.plants)
        if plant.running and plant.kind.penalty
    ]
    room, stops = max_penalty * 100 + 99, []  # the penalty is rounded down to a dollar
    for _, index in sorted(dirty):
        if (share := hundredths(model.plants[index])) <= room:
            room -= share
        else:
            stops.append(index)
    return PlanMove(model).stop(*stops)
