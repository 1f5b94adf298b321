"""Choosing the next move. A strategy is one set of preferences; the search tries many."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mmv_arcade.bots.power.city_moves import cities_without_power, larger_cities, new_cities
from mmv_arcade.bots.power.map_analysis import PlantSpec
from mmv_arcade.bots.power.move import PlanMove
from mmv_arcade.bots.power.plan import Option, PlanStep
from mmv_arcade.bots.power.power_moves import captures, more_power, replacements, savings
from mmv_arcade.bots.power.target import PlanTarget
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.sim.rules import MILLI

LARGE_VALLEY = 60  # cities
FULL_SEARCH_EVERY = 8  # moves


class Strategy(NamedTuple):
    kinds: tuple[PlantSpec, ...]  # the plants that it considers
    goal_weight: int  # the weight of progress toward the goal against earnings, in percent
    replaces: bool = False  # whether it considers replacing plants before other moves run out


def kinds_to_consider(step: PlanStep, strategy: Strategy) -> tuple[PlantSpec, ...]:
    """The kinds to consider. Search is costly in a large valley, so most moves there reuse the last kind."""
    model = step.move.model
    if len(model.cities) < LARGE_VALLEY or not model.plants or step.moves % FULL_SEARCH_EVERY == 0:
        return strategy.kinds
    return (model.plants[-1].kind,)


def choices(step: PlanStep, target: PlanTarget, strategy: Strategy, horizon: int) -> list[Option]:
    """The moves worth making, best first. Any that is only for money must pay by the tick `horizon`."""

    def rated(moves: Iterable[PlanMove]) -> list[tuple[tuple[bool, float], Option]]:
        options = [option for move in moves if (option := step.option_for(move, target))]
        return [
            (rating, option) for option in options if (rating := _rating(step, option, strategy, horizon))
        ]

    def best_first() -> list[Option]:
        return [option for _, option in sorted(found, key=lambda pair: pair[0])]

    found = rated(_usual_moves(step, strategy)) or rated(_fallback_moves(step, strategy))
    # Do not stop a plant if the next move can be made at once and might use it.
    if not found or best_first()[0].wait:
        found += rated(savings(step.move.model, step.evaluation.forecast))
    return best_first()


def _rating(step: PlanStep, option: Option, strategy: Strategy, horizon: int) -> tuple[bool, float] | None:
    """Lower is better: whether the move never pays, then the ticks to afford it and earn it back."""
    progress = option.evaluation.progress - step.evaluation.progress
    gain = (
        option.evaluation.earnings
        - step.evaluation.earnings
        + progress * strategy.goal_weight / (100 * MILLI)
    )
    cost = (option.outlay + 1) * TICKS_PER_DAY
    # No move may undo progress, so a plan cannot loop.
    if progress < 0:
        return None
    if gain <= 0:
        return (True, cost / progress) if progress else None
    ticks = option.wait + cost / gain
    return (False, ticks) if progress or step.tick + ticks < horizon else None


def _usual_moves(step: PlanStep, strategy: Strategy) -> Iterator[PlanMove]:
    model, evaluation, top_tier = step.move.model, step.evaluation, step.top_tier
    yield from cities_without_power(model, top_tier)
    for kind in strategy.kinds:
        # Place a clean plant for the layout as it will be once the dirty ones have stopped.
        seen = (
            (model, evaluation.forecast)
            if kind.penalty
            else (evaluation.clean_up.model, evaluation.clean_forecast)
        )
        yield from more_power(PlanMove(model), *seen, kind, top_tier)
        yield from new_cities(model, evaluation.forecast, kind, top_tier)
        if strategy.replaces:
            yield from replacements(model, kind, top_tier)


def _fallback_moves(step: PlanStep, strategy: Strategy) -> Iterator[PlanMove]:
    yield from captures(step.move.model, step.evaluation.forecast)
    for kind in strategy.kinds:
        yield from larger_cities(step.move.model, step.evaluation.forecast, kind, step.top_tier)
        if not strategy.replaces:
            yield from replacements(step.move.model, kind, step.top_tier)
