"""Moves that bring power to existing cities, or make it cheaper."""

from collections.abc import Iterator
from itertools import islice

from mmv_arcade.bots.power.forecast import Forecast, forecast_of
from mmv_arcade.bots.power.map_analysis import PlantSpec
from mmv_arcade.bots.power.model import ValleyModel
from mmv_arcade.bots.power.move import PlanMove
from mmv_arcade.bots.power.sites import SiteFinder
from mmv_arcade.sim.economy.research import CARBON_CAPTURE, ENERGY_STORAGE

PLANTS_CONSIDERED = 3


def tiers_to_try(lowest: int, highest: int) -> list[int]:
    """Every tier in the range, or a sample if there are many."""
    return sorted(
        tier for tier in {lowest, lowest + 1, lowest + 2, highest // 2, highest} if lowest <= tier <= highest
    )


def more_power(
    move: PlanMove, seen: ValleyModel, forecast: Forecast, kind: PlantSpec, top_tier: int
) -> Iterator[PlanMove]:
    """Extend a move with more power of one kind, for the cities that are dark in `seen`."""
    short = (forecast.day if kind.daylight else forecast.night).short
    if not any(short):
        return
    for index in _plants_near_dark(move.model, kind, short):
        plant = move.model.plants[index]
        if not plant.running:
            yield move.start(index)
        for tier in tiers_to_try(plant.tier + 1, top_tier):
            yield move.upgrade(index, tier)
    if kind.buildable:
        for tier, plot in SiteFinder(seen).sites(kind, tiers_to_try(1, top_tier), short):
            yield move.build(kind, tier, plot)
    if kind.storage and move.can_research(ENERGY_STORAGE) and any(s.kind is kind for s in seen.plants):
        yield move.research(ENERGY_STORAGE)


def replacements(model: ValleyModel, kind: PlantSpec, top_tier: int) -> Iterator[PlanMove]:
    """Stop one of the plants that cost most to run, and replace its power with this kind."""
    others = [index for index, plant in enumerate(model.plants) if plant.kind is not kind]
    for index in _costliest_first(model, others)[:2]:
        stopped = PlanMove(model).stop(index)
        yield from more_power(stopped, stopped.model, forecast_of(stopped.model), kind, top_tier)


def savings(model: ValleyModel, forecast: Forecast) -> Iterator[PlanMove]:
    """Stop a plant that may not be needed, or capture carbon."""
    if any(forecast.night.spare) or forecast.net <= 0:
        costly = [i for i, s in enumerate(model.plants) if s.kind.burn or s.kind.penalty]
        by_waste = sorted(_costliest_first(model, costly), key=lambda index: -forecast.night.spare[index])
        yield from (PlanMove(model).stop(index) for index in by_waste[: 5 * PLANTS_CONSIDERED])
    yield from islice(captures(model, forecast), 1)


def captures(model: ValleyModel, forecast: Forecast) -> Iterator[PlanMove]:
    """One step of carbon capture, then two, and so on: it may take several to meet a limit."""
    if forecast.penalty and any(plant.kind.fossil for plant in model.plants):
        move = PlanMove(model)
        while move.model.captured < 100 and move.can_research(CARBON_CAPTURE):
            yield (move := move.research(CARBON_CAPTURE))


def _plants_near_dark(model: ValleyModel, kind: PlantSpec, short: list[int]) -> list[int]:
    """The plants of a kind that could give dark cities more.

    Lossless ones reach any city through the grid.
    """
    highest = model.analysis.rules.max_tier
    able = {
        index
        for index, plant in enumerate(model.plants)
        if plant.kind is kind and (plant.tier < highest or not plant.running)
    }
    if not able:
        return []
    near = [plant for _, plant, city, _ in model.lines if short[city] and plant in able]
    return list(dict.fromkeys(near + sorted(able) if kind.lossless else near))[:PLANTS_CONSIDERED]


def _costliest_first(model: ValleyModel, indexes: list[int]) -> list[int]:
    """The running plants, by daily cost per unit of power, highest first; the smallest first on a tie."""

    def efficiency(index: int) -> tuple[float, int]:
        _, kind, tier, _, _ = model.plants[index]
        daily = kind.penalty + kind.burn * model.analysis.fuel_prices[kind.id]
        return -daily / max(1, kind.output), kind.output * tier

    return sorted((index for index in indexes if model.plants[index].running), key=efficiency)
