"""The goal as the bot sees it, and the evaluation of a model against it."""

from __future__ import annotations

from typing import NamedTuple

from mmv_arcade.bots.power.forecast import Forecast, HalfDay, forecast_of
from mmv_arcade.bots.power.model import Model, PlantModel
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

TOWN_WORTH = 100  # in dollars a day, to weigh a goal of cities against earnings
LEVEL_BEYOND_REACH = 40  # it takes more cities than any map has tiles


class Target(NamedTuple):
    endless: bool = False  # free play
    towns: int = 0
    income: int = 0
    money: int = 0
    gift: int = 0  # what is still to be donated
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


def target_of(world: World) -> Target:
    outcome = world.resource(Outcome)
    if outcome.goal is None or outcome.won_at is not None:
        return Target(endless=True)
    targets = {condition.name: condition.target for condition in outcome.goal.conditions}
    level = min(targets.get("level", 1), LEVEL_BEYOND_REACH)
    return Target(
        towns=max(targets.get("cities_powered", 0), cities_for(level) if level > 1 else 0),
        income=targets.get("income", 0),
        money=targets.get("money", 0),
        gift=max(0, targets.get("donated", 0) - donated(world)),
        max_penalty=targets.get("max_penalty"),
        hold_days=outcome.goal.hold_days,
        fuel_in_hand=sum(_fuel_in_hand(world, plant, outcome.goal.hold_days) for plant in plants(world)),
    )


def _fuel_in_hand(world: World, plant: Plant, days: int) -> int:
    units = min(stock(world, plant) // TICKS_PER_DAY, plant.burn * days)
    return units * (fuel_price(world, cheapest_fuel(world, plant.burner.fuels)) + plant.burn) if units else 0


def has_room_for(model: Model, target: Target) -> bool:
    """Whether the map could ever hold enough cities."""
    analysis = model.analysis
    most = len(analysis.plots) if analysis.city.buildable else len(model.towns)
    return target.towns <= most and target.income <= most * analysis.rules.max_tier * analysis.city.income


def evaluate(model: Model, target: Target) -> Evaluation:
    forecast = clean_forecast = forecast_of(model)
    clean_up = PlanMove(model)
    if target.max_penalty is not None and forecast.penalty > target.max_penalty:
        clean_up = _within_limit(model, target.max_penalty)
        clean_forecast = forecast_of(clean_up.model)

    # A goal that must be held has to last the night; any other can be met by day or by night.
    verdicts = _judged(clean_forecast.day, target), _judged(clean_forecast.night, target)
    met, progress = min(verdicts) if target.hold_days else max(verdicts)
    credit = (forecast.day.begun_income + forecast.night.begun_income) // 2
    return Evaluation(
        forecast, clean_up, clean_forecast, forecast.net + credit, progress, met and not target.endless
    )


def _judged(half_day: HalfDay, target: Target) -> tuple[bool, int]:
    towns = _toward(target.towns * MILLI, half_day.lit * MILLI, half_day.begun) * TOWN_WORTH
    income = _toward(target.income, half_day.income, half_day.begun_income)
    return half_day.lit >= target.towns and half_day.income >= target.income, towns + income * MILLI


def _toward(target: int, whole: int, begun: int) -> int:
    """Progress toward a target. Partial credit is capped, so that finishing always gains something."""
    return target if whole >= target else whole + min(begun, (target - whole) * 9 // 10)


def _within_limit(model: Model, max_penalty: int) -> PlanMove:
    """Keep the plants that make the most power for their penalty, and stop those that do not fit."""

    def hundredths(station: PlantModel) -> int:
        return station.kind.penalty_cents(station.tier, model.captured)

    dirty = [
        (hundredths(station) / max(1, station.kind.output * station.tier), index)
        for index, station in enumerate(model.stations)
        if station.running and station.kind.penalty
    ]
    room, stops = max_penalty * 100 + 99, []  # the penalty is rounded down to a dollar
    for _, index in sorted(dirty):
        if (share := hundredths(model.stations[index])) <= room:
            room -= share
        else:
            stops.append(index)
    return PlanMove(model).stop(*stops)
