"""The moments at which the game stops and asks."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from mmv_arcade.core.clock import TICKS_PER_DAY, Clock
from mmv_arcade.power.buildings import cities
from mmv_arcade.power.goal import Outcome
from mmv_arcade.power.supply import Supply
from mmv_arcade.power.treasury import money
from mmv_arcade.ui import theme, words
from mmv_arcade.ui.widgets.notices import Choice, Dialog

if TYPE_CHECKING:
    from mmv_arcade.ui.views.game import GameScreen


class GameDialogs:
    def __init__(self, screen: GameScreen) -> None:
        self._screen, self._game = screen, screen.game
        self._close = partial(screen.show, None)

    def briefing(self) -> Dialog:
        level = self._game.level
        text = f"{' '.join(level.description.split())}\n{words.goal(level)}"
        return Dialog("flag", theme.PURPLE, level.name, text, [Choice("Start", self._close, theme.GREEN)])

    def menu(self) -> Dialog:
        screen, level = self._screen, self._game.level
        choices = [
            *screen.save_choices(),
            Choice("Settings", screen.open_settings),
            *self._ways_out(),
            Choice("Quit", screen.window.on_close),
            Choice("Resume", self._close, theme.GREEN),
        ]
        return Dialog("pause", theme.BLUE, level.name, " ".join(level.description.split()), choices)

    def won(self) -> Dialog:
        world = self._game.world
        lit = words.count(world.the(Supply).cities_powered, "city", "cities")
        took = words.days(world.the(Outcome).won_at or 0)
        lit = f"{lit} lit and " if cities(world) else ""
        text = f"You reached the goal in {took}, with {lit}{words.dollars(money(world))} in the bank."
        choices = [*self._ways_out(), Choice("Keep playing", self._close, theme.GREEN)]
        return Dialog("star", theme.AMBER, "You won!", text, choices, confetti=True)

    def lost(self) -> Dialog:
        goal, world = self._game.level.goal, self._game.world
        assert goal
        missed = [
            words.asked(condition, self._game.level.rules.script)
            for condition in goal.conditions
            if not condition.holds(world)
        ]
        text = (
            f"Still to do: {'; '.join(missed).lower()}."
            if missed
            else "The goal was not held for long enough."
        )
        restart, title = self._ways_out()
        choices = [restart._replace(tint=theme.GREEN), title, Choice("Keep playing", self._close)]
        return Dialog("clock", theme.RED, "Time is up", text, choices)

    def dead_end(self) -> Dialog:
        text = "No city is paying, and the money that is left cannot get one lit."
        choices = [Choice("Restart", self._screen.restart), Choice("Look around", self._close)]
        if self._game.moments:
            choices.insert(0, Choice(f"Undo {self._game.moments[-1].what}", self._screen.undo, theme.GREEN))
        return Dialog("warning", theme.RED, "No way on", text, choices)

    def long_undo(self) -> Dialog | None:
        """Undo turns the clock back too, so it asks first when that would lose more than a day."""
        session, what = self._game.moments[-1]
        if (ticks := self._game.session.tick - session.tick) <= TICKS_PER_DAY:
            return None
        clock = session.world.the(Clock)
        text = f"Undoing {what} turns the clock back to day {clock.day:,}, {words.time_of_day(clock)}."
        choices = [Choice("Go back", self._screen.undo, theme.RED), Choice("Stay", self._close)]
        return Dialog("undo", theme.BLUE, f"Go back {words.days(ticks)}?", text, choices)

    def overflow(self, cause: str) -> Dialog:
        return Dialog("warning", theme.RED, "The game cannot go on", f"Your {cause}.", self._ways_out())

    def _ways_out(self) -> list[Choice]:
        screen = self._screen
        leave = partial(screen.leave_for, screen.window.show_title)
        return [Choice("Restart", screen.restart), Choice("Title screen", leave)]
