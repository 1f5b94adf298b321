"""Choosing the next move. A style is one taste in moves; the search tries many."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mmv_arcade.bots.power.city_moves import larger_towns, new_towns, towns_without_power
from mmv_arcade.bots.power.move import Move
from mmv_arcade.bots.power.power_moves import captures, more_power, replacements, savings
from mmv_arcade.bots.power.stage import Option, Stage
from mmv_arcade.bots.power.target import Aim
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.sim.rules import MILLI, PlantKind

LARGE_VALLEY = 60  # towns
HABIT = 8  # moves


class Style(NamedTuple):
    kinds: tuple[PlantKind, ...]  # the plants that it thinks of
    zeal: int  # in percent, what progress toward the goal is worth beside earnings
    renews: bool = False  # whether it thinks of replacing plants before it has run out of other ideas


def habit(stage: Stage, style: Style) -> tuple[PlantKind, ...]:
    """Thinking is dear in a large valley, so there most moves keep to the kind that was built last."""
    valley = stage.move.valley
    if len(valley.towns) < LARGE_VALLEY or not valley.stations or stage.moves % HABIT == 0:
        return style.kinds
    return (valley.stations[-1].kind,)


def choices(stage: Stage, aim: Aim, style: Style, horizon: int) -> list[Option]:
    """The moves worth making, best first. Any that is only for money must pay by the tick `horizon`."""

    def rated(moves: Iterable[Move]) -> list[tuple[tuple[bool, float], Option]]:
        options = [option for move in moves if (option := stage.weigh(move, aim))]
        return [(rating, option) for option in options if (rating := _rating(stage, option, style, horizon))]

    def best_first() -> list[Option]:
        return [option for _, option in sorted(found, key=lambda pair: pair[0])]

    found = rated(_first_thoughts(stage, style)) or rated(_second_thoughts(stage, style))
    # There is no sense in stopping a plant that the next move, made at once, might have a use for.
    if not found or best_first()[0].wait:
        found += rated(savings(stage.move.valley, stage.outlook.books))
    return best_first()


def _rating(stage: Stage, option: Option, style: Style, horizon: int) -> tuple[bool, float] | None:
    """Lower is better: whether the move never pays, then the ticks to afford it and earn it back."""
    progress = option.outlook.progress - stage.outlook.progress
    gain = option.outlook.earnings - stage.outlook.earnings + progress * style.zeal / (100 * MILLI)
    cost = (option.outlay + 1) * TICKS_PER_DAY
    # No move may undo progress, so a plan cannot go round in circles.
    if progress < 0:
        return None
    if gain <= 0:
        return (True, cost / progress) if progress else None
    ticks = option.wait + cost / gain
    return (False, ticks) if progress or stage.tick + ticks < horizon else None


def _first_thoughts(stage: Stage, style: Style) -> Iterator[Move]:
    valley, outlook, top_tier = stage.move.valley, stage.outlook, stage.top_tier
    yield from towns_without_power(valley, top_tier)
    for kind in style.kinds:
        # A clean plant is placed for the valley as it will be once the dirty ones have stopped.
        seen = (valley, outlook.books) if kind.penalty else (outlook.clean_up.valley, outlook.clean_books)
        yield from more_power(Move(valley), *seen, kind, top_tier)
        yield from new_towns(valley, outlook.books, kind, top_tier)
        if style.renews:
            yield from replacements(valley, kind, top_tier)


def _second_thoughts(stage: Stage, style: Style) -> Iterator[Move]:
    yield from captures(stage.move.valley, stage.outlook.books)
    for kind in style.kinds:
        yield from larger_towns(stage.move.valley, stage.outlook.books, kind, stage.top_tier)
        if not style.renews:
            yield from replacements(stage.move.valley, kind, stage.top_tier)
