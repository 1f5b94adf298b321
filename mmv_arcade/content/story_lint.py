"""Warnings for a goal, event, tutorial step or medal that can never be reached."""

from collections.abc import Iterator
from dataclasses import replace

from mmv_arcade.content import window_names
from mmv_arcade.content.bounds import LevelBounds
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.formats.diagnostics import MAX_SHOWN, unknown
from mmv_arcade.formats.schema import KeyPath
from mmv_arcade.sim.level import Goal, Level, with_answers

Warnings = Iterator[tuple[KeyPath, str]]


def lint_story(level: Level) -> Warnings:
    bounds = _bounds_with_events(level)
    if level.goal:
        yield from _goal(level.goal, bounds)
    yield from _events(level, bounds)
    yield from _steps(level, bounds)
    yield from _buttons(level, bounds)
    yield from _medals(level)


def _bounds_with_events(level: Level) -> LevelBounds:
    """The bounds with each event that can happen, so that none is enabled by its own new cities."""
    bounds, waiting = LevelBounds(level), dict(enumerate(level.events))
    while possible := [index for index, one in waiting.items() if not bounds.impossible(one.conditions)]:
        for index in possible:
            for event in with_answers((waiting.pop(index),)):
                bounds.include_event(event)
    return bounds


def _goal(goal: Goal, bounds: LevelBounds) -> Warnings:
    if goal.deadline_days is not None and goal.hold_days > goal.deadline_days:
        cause = (
            f"the goal cannot be held for {goal.hold_days:,} days when the deadline is {goal.deadline_days:,}"
        )
        yield ("goal", "hold_days"), cause
    for key, cause in bounds.impossible(goal.conditions):
        yield ("goal", *key), f"the goal {cause}"


def _events(level: Level, bounds: LevelBounds) -> Warnings:
    deadline = level.goal.deadline_days if level.goal and not _changes_goal(level) else None
    for index, event in enumerate(level.events):
        if deadline and event.day > deadline:
            cause = (
                f"this event cannot happen in time: day {event.day:,} is after the deadline, day {deadline:,}"
            )
            yield ("event", index, "day"), cause
        for key, cause in bounds.impossible(event.conditions):
            yield ("event", index, "when", *key), f"this event cannot happen: it {cause}"
        if not event.chance:
            yield ("event", index, "chance"), "this event cannot happen: its chance is 0"
        if not (event.message or event.changes_the_game or event.choices):
            yield ("event", index, "day"), "this event does nothing: it has no message, effect or choice"
        for path, one in (((), event), *((("choice", n), choice) for n, choice in enumerate(event.choices))):
            goals = _goal(one.goal, bounds) if one.goal else ()
            yield from ((("event", index, *path, *key), cause) for key, cause in goals)


def _changes_goal(level: Level) -> bool:
    return any(event.goal or event.outcome == "win" for event in with_answers(level.events))


def _steps(level: Level, bounds: LevelBounds) -> Warnings:
    for index, step in enumerate(level.steps):
        causes = bounds.impossible(step.conditions)
        if cause := bounds.too_many_cities(step.counts.get("cities", 0)):
            causes.append((("cities",), cause))
        if (tier := step.counts.get("tier", 0)) > bounds.tier:
            causes.append((("tier",), f"asks for tier {tier:,}, but {bounds.tier} is the highest"))
        if (step.speed or 0) > (
            fastest := window_names.GRID_SPEED if level.rules.live_grid else max(window_names.SPEEDS)
        ):
            causes.append((("speed",), f"asks for speed {step.speed:,}, but {fastest} is the fastest"))
        for key, cause in causes:
            yield ("step", index, "until", *key), f"this step cannot end: it {cause}"


def _buttons(level: Level, bounds: LevelBounds) -> Warnings:
    if not any(step.buttons for step in level.steps):
        return
    buttons = window_names.buttons(replace(level.rules, max_tier=bounds.tier))
    names = [button.alias for button in buttons]
    names += [
        one.changes["name"]
        for event in with_answers(level.events)
        for one in event.amendments
        if "name" in one.changes
    ]
    known = {name.casefold() for name in names}
    names += [button.id for button in buttons if button.id not in known]
    known |= {button.id.casefold() for button in buttons}
    wrong = [
        (("step", index, "buttons", place), name)
        for index, step in enumerate(level.steps)
        for place, name in enumerate(step.buttons)
        if name.casefold() not in known
    ]
    for path, name in wrong[: MAX_SHOWN + 1]:  # each search for the nearest is slow
        yield path, unknown("button", name, names)


def _medals(level: Level) -> Warnings:
    goal, taken = level.goal, 0  # wins up to this tick earn a better medal
    for medal, ticks in level.medals.items():
        key = medal.lower()
        if not level.can_be_won:
            yield ("medals", key), f"{key} cannot be won: the level has no goal"
        elif goal and not _changes_goal(level) and (cause := _medal(goal, ticks, taken)):
            yield ("medals", key), f"{key} {cause}"
        taken = ticks


def _medal(goal: Goal, ticks: int, taken: int) -> str | None:
    deadline = goal.deadline_days and goal.deadline_days * TICKS_PER_DAY
    if ticks < (hold := goal.hold_days * TICKS_PER_DAY):
        return f"cannot be won: it allows {_days(ticks)}, but the goal must be held for {_days(hold)}"
    if not ticks:
        return "cannot be won: it allows less than one tick"
    if taken >= min(ticks, deadline or ticks):
        return "cannot be won: every win that is quick enough earns a better medal"
    if deadline and ticks > deadline:
        return f"allows {_days(ticks)}, but the level is lost after {_days(deadline)}"
    return None


def _days(ticks: int) -> str:
    return f"{round(ticks / TICKS_PER_DAY, 2):,.12g} day{'s' * (ticks != TICKS_PER_DAY)}"
