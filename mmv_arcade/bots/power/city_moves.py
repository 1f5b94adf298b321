"""Moves that found or upgrade cities, together with the power for them."""

from collections.abc import Iterator
from itertools import islice

from mmv_arcade.bots.power.forecast import Forecast, forecast_of
from mmv_arcade.bots.power.map_analysis import PlantSpec
from mmv_arcade.bots.power.model import ValleyModel
from mmv_arcade.bots.power.move import PlanMove
from mmv_arcade.bots.power.power_moves import more_power
from mmv_arcade.bots.power.sites import SiteFinder
from mmv_arcade.sim.economy.research import ENERGY_STORAGE
from mmv_arcade.sim.routing.links import line_loss
from mmv_arcade.sim.rules import MILLI

MAX_CITIES_PER_MOVE = 12
CITIES_CONSIDERED = 3


def new_cities(model: ValleyModel, forecast: Forecast, kind: PlantSpec, top_tier: int) -> Iterator[PlanMove]:
    if model.analysis.city.buildable:
        for move, index, spare in _power_to_spare(model, forecast, kind, top_tier):
            for tier in sorted({1, top_tier}):
                yield from _cities_around(move, index, spare, tier)


def cities_without_power(model: ValleyModel, top_tier: int) -> Iterator[PlanMove]:
    """Found a city with no plant, in a level whose cities need no power."""
    city = model.analysis.city
    if city.buildable and not city.demand:
        for plot in islice(filter(SiteFinder(model).suits_a_city, model.analysis.plots), 1):
            yield from (PlanMove(model).found_city(tier, plot) for tier in sorted({1, top_tier}))


def larger_cities(
    model: ValleyModel, forecast: Forecast, kind: PlantSpec, top_tier: int
) -> Iterator[PlanMove]:
    """Upgrade a city, preferring the smallest, and then those near spare power."""
    near_spare = [city for _, plant, city, loss in model.lines if forecast.night.spare[plant] > loss]
    cities = dict.fromkeys([*near_spare, *range(len(model.cities))])
    able = [city for city in cities if model.cities[city].tier < top_tier and not forecast.night.short[city]]
    for city in sorted(able, key=lambda city: model.cities[city].tier)[:CITIES_CONSIDERED]:
        move = PlanMove(model).upgrade_city(city)
        yield move
        yield from more_power(move, move.model, forecast_of(move.model), kind, top_tier)


def _power_to_spare(
    model: ValleyModel, forecast: Forecast, kind: PlantSpec, top_tier: int
) -> Iterator[tuple[PlanMove, int, int]]:
    """Moves that leave a plant of this kind with spare power, each with the plant's index and the amount."""
    nothing, spare = PlanMove(model), forecast.day.spare
    newest_first = [index for index, plant in enumerate(model.plants) if plant.kind is kind][::-1]
    for index in sorted(newest_first, key=lambda index: -spare[index])[:2]:
        if spare[index]:
            yield nothing, index, spare[index]
    for index in [index for index in newest_first if not model.plants[index].running][:2]:
        yield nothing.start(index), index, model.output(kind, model.plants[index].tier)
    for index in [index for index in newest_first if model.plants[index].tier < top_tier][:2]:
        move = nothing.upgrade(index, model.plants[index].tier + 1)
        yield move, index, spare[index] + model.output(kind, 1)
    if kind.storage and newest_first and nothing.can_research(ENERGY_STORAGE):
        move = nothing.research(ENERGY_STORAGE)
        yield move, newest_first[0], sum(forecast_of(move.model).day.spare)
    if kind.buildable and (plot := SiteFinder(model).fresh_site(kind)):
        for tier in sorted({1, top_tier}):
            yield nothing.build(kind, tier, plot), len(model.plants), model.output(kind, tier)


def _cities_around(move: PlanMove, index: int, spare: int, tier: int) -> Iterator[PlanMove]:
    """Found one city near a plant; then as many as its spare power will light."""
    analysis, plant = move.model.analysis, move.model.plants[index]
    need = analysis.city.demand * tier * MILLI
    founded = 0
    for plot in SiteFinder(move.model).city_plots(plant.at):
        spare -= need + line_loss(analysis.steps(plant.at, plot) or 1, plant.kind.lossless)
        # The first city may be left half lit, since no single plant need be enough for one.
        if (spare < 0 and (founded or tier > 1)) or founded == MAX_CITIES_PER_MOVE:
            break
        move, founded = move.found_city(tier, plot), founded + 1
        if founded == 1:
            yield move
    if founded > 1:
        yield move
