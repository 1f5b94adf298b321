"""Choosing the next move. A style is one taste in moves; the search tries many."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mmv_arcade.bots.power.aim import Aim
from mmv_arcade.bots.power.lighting import more_power, replacements, savings
from mmv_arcade.bots.power.move import Move
from mmv_arcade.bots.power.settling import larger_towns, new_towns
from mmv_arcade.bots.power.stage import Option, Stage
from mmv_arcade.core.clock import TICKS_PER_DAY
from mmv_arcade.power.rules import PlantKind

Source = Callable[[Stage, PlantKind], Iterator[Move]]


class Style(NamedTuple):
    kinds: tuple[PlantKind, ...]  # the plants that it thinks of
    zeal: int  # in percent, what progress toward the goal is worth beside earnings
    renews: bool = False  # whether it thinks of replacing plants before it has run out of other ideas


def choices(stage: Stage, aim: Aim, style: Style, horizon: int) -> list[Option]:
    """The moves worth making, best first. Any that is only for money must pay by the tick `horizon`."""
    sources: list[Source] = [_lighting, _founding]
    if style.renews:
        sources.append(_replacing)
    ranked = _ranked(stage, _options(stage, aim, style, sources), style, horizon)
    if not ranked:
        ranked = _ranked(stage, _options(stage, aim, style, [_enlarging, _replacing]), style, horizon)
    # There is no sense in stopping a plant that the next move, made at once, might have a use for.
    if not ranked or ranked[0].wait:
        ranked = _ranked(stage, ranked + _savings(stage, aim), style, horizon)
    return ranked


def _ranked(stage: Stage, options: list[Option], style: Style, horizon: int) -> list[Option]:
    """By the ticks until a move is afforded and has paid for itself. Those that never pay come last."""
    rated = []
    for option in options:
        progress = option.outlook.progress - stage.outlook.progress
        earnings = option.outlook.earnings - stage.outlook.earnings
        gain = earnings + progress * style.zeal / 100
        cost = (option.outlay + 1) * TICKS_PER_DAY
        if progress > 0:
            rated.append(((0, option.wait + cost / gain) if gain > 0 else (1, cost / progress), option))
        elif progress == 0 and gain > 0 and stage.tick + option.wait + cost / gain < horizon:
            rated.append(((0, option.wait + cost / gain), option))
    return [option for _, option in sorted(rated, key=lambda pair: pair[0])]


def _options(stage: Stage, aim: Aim, style: Style, sources: list[Source]) -> list[Option]:
    found = []
    for source in sources:
        for kind in style.kinds:
            key = source.__name__, kind.id
            if key not in stage.options:
                stage.options[key] = _weighed(stage, aim, source(stage, kind))
            found += stage.options[key]
    stage.move.valley.atlas.effort += 30 + 5 * len(found)
    return found


def _savings(stage: Stage, aim: Aim) -> list[Option]:
    key = "savings", ""
    if key not in stage.options:
        stage.options[key] = _weighed(stage, aim, savings(stage.move.valley, stage.outlook.books))
    return stage.options[key]


def _weighed(stage: Stage, aim: Aim, moves: Iterator[Move]) -> list[Option]:
    return [option for move in moves if (option := stage.weigh(move, aim))]


def _lighting(stage: Stage, kind: PlantKind) -> Iterator[Move]:
    """A clean plant is placed for the valley as it will be once the dirty ones have stopped."""
    valley, outlook = stage.move.valley, stage.outlook
    if kind.penalty:
        return more_power(Move(valley), valley, outlook.books, kind, stage.top_tier)
    return more_power(Move(valley), outlook.clean_up.valley, outlook.clean_books, kind, stage.top_tier)


def _replacing(stage: Stage, kind: PlantKind) -> Iterator[Move]:
    return replacements(stage.move.valley, kind, stage.top_tier)


def _founding(stage: Stage, kind: PlantKind) -> Iterator[Move]:
    return new_towns(stage.move.valley, stage.outlook.books, kind, stage.top_tier)


def _enlarging(stage: Stage, kind: PlantKind) -> Iterator[Move]:
    return larger_towns(stage.move.valley, stage.outlook.books, kind, stage.top_tier)
