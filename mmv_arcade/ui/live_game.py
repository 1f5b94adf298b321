"""A session being played in real time, with its speed, its history and its undo."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mmv_arcade.core.clock import TICKS_PER_SECOND
from mmv_arcade.core.events import Event
from mmv_arcade.core.orders import Order, Refusal
from mmv_arcade.core.world import World
from mmv_arcade.files.recordings import Save
from mmv_arcade.game.history import History
from mmv_arcade.game.level import Level
from mmv_arcade.game.preview import Outlook
from mmv_arcade.game.session import Session
from mmv_arcade.power.buildings import Plots
from mmv_arcade.power.news import News
from mmv_arcade.power.rules import Rules
from mmv_arcade.ui.pace import Pace
from mmv_arcade.ui.town.bulletin import Bulletin

SPEEDS = (1, 2, 4, 8)
LONGEST_FRAME = 0.25  # seconds; after a longer stall the game slows down rather than jump
TICK_BUDGET = 0.05  # seconds a frame, so that a heavy game still answers the mouse
MOST_UNDOS = 50
MOST_BUILDINGS_KEPT = 50_000  # in all the undo steps together


class Moment(NamedTuple):
    """The game as it was just before something was ordered."""

    session: Session
    what: str


class LiveGame:
    ranked = watched = False

    def __init__(self, save: Save) -> None:
        assert isinstance(save.session.setup, Level)
        self.session, self.opening = save.session, save.session.setup
        self.speed, self.paused = 1, False
        self.history = History(save.history)
        self.moments: deque[Moment] = deque(maxlen=MOST_UNDOS)
        self.bulletin = Bulletin(self.level.rules.script)
        self.revision = 0  # counts the player's acts
        self.outlook, self.pace = Outlook(), Pace()
        self._events: list[Event] = []
        self._ticks_due = 0.0
        self._looks_ahead = True  # from each act until the next tick

    @property
    def level(self) -> Level:
        """With its rules as its events have left them. `opening` has them as they began."""
        rules = self.world.the(Rules)
        return self.opening if rules is self.opening.rules else replace(self.opening, rules=rules)

    @property
    def world(self) -> World:
        return self.session.world

    @property
    def grid(self) -> World:
        """The world to read power from. An order shows at once in it, even while the game is paused."""
        return self.outlook.of(self.session) if self._looks_ahead else self.world

    @property
    def into_tick(self) -> float:
        return self._ticks_due % 1

    def order(self, orders: Sequence[Order], what: str) -> Refusal | None:
        """Give orders that are undone together. If one is refused, none has been given."""
        before, events = self.session.fork(), []
        for order in orders:
            if isinstance(verdict := self.session.obey(order), Refusal):
                self.session = before
                return verdict
            events += verdict
        self._events += events
        if not self.ranked:
            self.moments.append(Moment(before, what))
        while len(self.moments) > max(1, MOST_BUILDINGS_KEPT // (len(self.world.the(Plots).built) + 1)):
            self.moments.popleft()
        self._acted()
        return None

    def undo(self) -> None:
        """Go back to just before the last order, time and all: so undo can never make money."""
        self.session = self.moments.pop().session
        self.history.forget_after(self.session.tick)
        self._acted()

    def advance(self, seconds: float) -> None:
        self._ticks_due += min(seconds, LONGEST_FRAME) * TICKS_PER_SECOND * self.speed
        out_of_time, first_tick = time.perf_counter() + TICK_BUDGET, self.session.tick
        while self._ticks_due >= 1 and not self.paused:
            events = self._tick()
            self._events += events
            self.bulletin.note(events, self.session.tick)
            self._looks_ahead = False
            halts = any(event.name in (News.WON, News.LOST, News.INCIDENT) for event in events)
            self._ticks_due = 0 if halts or time.perf_counter() > out_of_time else self._ticks_due - 1
        self.pace.note(self.speed, seconds, (self.session.tick - first_tick) / TICKS_PER_SECOND)

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def _tick(self) -> list[Event]:
        events = self.session.step()
        self.history.note(self.world)
        return events

    def _acted(self) -> None:
        self.revision += 1
        self._looks_ahead = True
