"""A level's events, which happen on a given day or when their conditions hold, and may ask a question."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated, Any, ClassVar

import esper
from annotated_types import Ge, Le

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature, Features, InvalidState, Record
from mmv_arcade.engine.fields import Amount
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.buildings.components import BuildingIndex, building_at
from mmv_arcade.sim.buildings.construction import amend
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.level import Level, LevelEvent, TileCondition, with_answers
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.treasury import pay
from mmv_arcade.sim.weather.calendar import current_hour
from mmv_arcade.sim.weather.weather import DROUGHT_RIVER, Weather

MAX_CHOICES = 3
CHANCES = 10**6
BY_EVENT = "by_event"  # the payload of a win or a loss that a level's event decides


@dataclass(frozen=True)
class Question:
    event: Amount  # its index
    until: Amount  # the tick at which it takes its first answer


@dataclass
class LevelEvents:
    all: tuple[LevelEvent, ...]
    seed: int = 0
    past: tuple[int, ...] = ()  # by index in `with_answers`, in the order in which they last came
    today: tuple[int, ...] = ()  # the repeating events that have come since dawn
    questions: tuple[Question, ...] = ()  # not yet answered, oldest first

    @property
    def to_come(self) -> list[LevelEvent]:
        """The events that may still happen, and the first answers of their questions and the open ones."""
        coming = [event for index, event in enumerate(self.all) if event.every or index not in self.past]
        asking = [*coming, *(self.all[question.event] for question in self.questions)]
        return coming + [event.choices[0] for event in asking if event.choices]

    @property
    def question(self) -> LevelEvent | None:
        """The event whose question is the next to be answered."""
        return self.all[self.questions[0].event] if self.questions else None


class RunLevelEvents(esper.Processor):
    """Runs the events that are due.

    It is last in the tick, so that the player can react before an event has cost anything.
    """

    def process(self, world: World) -> None:
        events, tick = world.resource(LevelEvents), world.resource(Clock).tick
        if tick % TICKS_PER_DAY == 0:
            events.today = ()
        while events.questions and tick >= events.questions[0].until:
            Answer(1).apply(world)
        for index, event in enumerate(events.all):
            if tick >= event.dawn and _is_due(world, events, index, tick // TICKS_PER_DAY + 1):
                events.today += (index,) * bool(event.every)
                events.questions += (Question(index, tick + TICKS_PER_DAY),) * bool(event.choices)
                _happen(world, index)


@dataclass(frozen=True)
class Answer:
    """Answer the oldest open question. Its choices count from 1."""

    verb: ClassVar[str] = "answer"
    choice: Annotated[int, Ge(1), Le(MAX_CHOICES)]

    def check(self, world: World) -> int | Refusal:
        if not (asking := world.resource(LevelEvents).question):
            return Refusal("target", N_("No question is open."))
        if self.choice > len(asking.choices):
            return Refusal("target", N_("This question has only {count} answers.", count=len(asking.choices)))
        return 0

    def apply(self, world: World) -> None:
        events = world.resource(LevelEvents)
        index, events.questions = events.questions[0].event, events.questions[1:]
        _happen(world, _first_answers(events)[index] + self.choice - 1)


def _first_answers(events: LevelEvents) -> list[int]:
    """For each event, the index of its first answer in `with_answers`."""
    return list(accumulate((len(event.choices) for event in events.all), initial=len(events.all)))


def _is_due(world: World, events: LevelEvents, index: int, day: int) -> bool:
    event = events.all[index]
    if event.every:
        asking = any(question.event == index for question in events.questions)
        if (day - event.day) % event.every or index in events.today or asking:
            return False
    elif index in events.past:
        return False
    return (
        day <= (event.last_day or day)
        and (not event.answered or any(answer in events.past for answer in event.answered))
        and all(condition.holds(world) for condition in event.conditions)
        and all(_stands(world, condition) for condition in event.tiles)
        and (not event.sky or _sky_is(world, event.sky))
        and (event.chance == 100 or _is_lucky(events.seed, index, day, event.chance))
    )


def _stands(world: World, wanted: TileCondition) -> bool:
    if not (building := building_at(world, wanted.at)):
        return not wanted.tier
    return 0 < wanted.tier <= building.tier and wanted.kind in (None, building.kind.id)


def _sky_is(world: World, sky: str) -> bool:
    now = world.resource(Weather).actual(current_hour(world), 1)
    storm, rain, drought = now.storm[0], now.rain[0] > 0, now.river[0] <= DROUGHT_RIVER
    return bool({"storm": storm, "rain": rain, "drought": drought, "fair": not (storm or rain)}[sky])


def _is_lucky(seed: int, index: int, day: int, percent: float) -> bool:
    return RandomStream(seed, f"event {index} {day}").below(CHANCES) < round(percent * (CHANCES // 100))


def _mark_as_past(world: World, index: int) -> LevelEvent:
    """Mark an event as past, and apply its rule changes and its goal. A save holds its other effects."""
    events = world.resource(LevelEvents)
    event = with_answers(events.all)[index]
    events.past = (*(earlier for earlier in events.past if earlier != index), index)
    amend(world, event.amendments)
    if event.goal:
        world.resource(Outcome).goal = event.goal
    # Once a question is answered, the cities of its other answers are not coming either.
    others = next((one.choices for one in events.all if any(own is event for own in one.choices)), ())
    world.resource(BuildingIndex).reserved -= {tile for one in (event, *others) for tile in one.cities}
    return event


def _happen(world: World, index: int) -> None:
    event, outcome = _mark_as_past(world, index), world.resource(Outcome)
    pay(world, -event.money)
    for feature in world.resource(Features):
        if feature.on_level_event:
            feature.on_level_event(world, event)
    world.emit(Event(EventName.LEVEL_EVENT, next(iter(event.cities), None), event))
    if outcome.won_at is not None or outcome.lost:
        return
    if event.goal:
        outcome.held = 0
    if event.outcome == "win":
        outcome.won_at = world.resource(Clock).tick
        world.emit(Event(EventName.WON, None, BY_EVENT))
    elif event.outcome == "lose":
        outcome.lost = True
        world.emit(Event(EventName.LOST, None, BY_EVENT))


@dataclass
class _SavedEvents:
    past: tuple[Amount, ...]


@dataclass
class _SavedToday:
    events: tuple[Amount, ...]


def _create(world: World, level: Level) -> None:
    world.set_resources(LevelEvents(level.events, level.seed))


def _load(world: World, records: Iterator[_SavedEvents]) -> None:
    events = world.resource(LevelEvents)
    for index in (index for saved in records for index in saved.past):
        if index >= len(with_answers(events.all)) or index in events.past:
            raise InvalidState("these are not the level's events")
        _mark_as_past(world, index)


def _save_today(world: World) -> list[_SavedToday]:
    return [_SavedToday(today)] if (today := world.resource(LevelEvents).today) else []


def _load_today(world: World, records: Iterator[_SavedToday]) -> None:
    world.resource(LevelEvents).today = next(records).events


def _load_questions(world: World, records: Iterator[Question]) -> None:
    events = world.resource(LevelEvents)
    for question in records:
        if question.event not in events.past or question.event >= len(events.all):
            raise InvalidState("this question has not been asked")
        if not events.all[question.event].choices:
            raise InvalidState("this event asks no question")
        events.questions += (question,)


def _hash_state(world: World) -> dict[str, Any]:
    events = world.resource(LevelEvents)
    state: dict[str, Any] = {"story": events.past} if events.all else {}
    if events.today or events.questions:
        state["story_open"] = [events.today, [[one.event, one.until] for one in events.questions]]
    return state


def _report(world: World) -> dict[str, Any]:
    events = world.resource(LevelEvents)
    if not any(event.choices for event in events.all):
        return {}
    asking = events.question
    return {
        "question": asking and {"message": asking.message, "choices": [one.label for one in asking.choices]}
    }


LEVEL_EVENTS = Feature(
    create=_create,
    systems=(RunLevelEvents(),),
    orders=(Answer,),
    records={
        "events": Record(
            _SavedEvents,
            lambda world: [_SavedEvents(world.resource(LevelEvents).past)],
            _load,
            (LevelEvents,),
        ),
        "events_today": Record(_SavedToday, _save_today, _load_today),
        "question": Record(Question, lambda world: world.resource(LevelEvents).questions, _load_questions),
    },
    hash_state=_hash_state,
    report=_report,
)
