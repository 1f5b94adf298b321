"""The moments at which the game stops and asks."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from mmv_arcade.core.clock import TICKS_PER_DAY, Clock
from mmv_arcade.power.goal import Outcome
from mmv_arcade.power.supply import Supply
from mmv_arcade.power.treasury import money
from mmv_arcade.ui import theme, words
from mmv_arcade.ui.paint.pen import Action
from mmv_arcade.ui.widgets.notices import Choice, Dialog

if TYPE_CHECKING:
    from mmv_arcade.ui.views.game import GameScreen


class GameDialogs:
    def __init__(self, screen: GameScreen) -> None:
        self._screen, self._game = screen, screen.game
        self._close = partial(screen.show, None)
        self._restart = partial(screen.window.play, screen.game.level)

    def briefing(self) -> Dialog:
        level, goal = self._game.level, self._game.level.goal
        assert goal
        wanted = [words.condition(self._game.world, condition)[0] for condition in goal.conditions]
        wanted += [f"Hold that for {words.count(goal.hold_days, 'day')}"] if goal.hold_days else []
        wanted += [f"You have {words.count(goal.deadline_days, 'day')}"] if goal.deadline_days else []
        text = f"{' '.join(level.description.split())}\n{' '.join(f'{part}.' for part in wanted)}"
        return Dialog("flag", theme.PURPLE, level.name, text, [Choice("Start", self._close, theme.GREEN)])

    def menu(self) -> Dialog:
        choices = [
            Choice("Settings", self._screen.open_settings),
            Choice("Restart", partial(self._leave, "Restart", self._restart)),
            Choice("Title screen", partial(self._leave, "Leave", self._screen.window.show_title)),
            Choice("Quit", self.quit),
            Choice("Resume", self._close, theme.GREEN),
        ]
        return Dialog(
            "pause",
            theme.BLUE,
            self._game.level.name,
            " ".join(self._game.level.description.split()),
            choices,
        )

    def won(self) -> Dialog:
        world = self._game.world
        lit = words.count(world.the(Supply).cities_powered, "city", "cities")
        took = words.days(world.the(Outcome).won_at or 0)
        text = (
            f"You reached the goal in {took}, with {lit} lit and {words.dollars(money(world))} in the bank."
        )
        choices = [*self._ways_out(), Choice("Keep playing", self._close, theme.GREEN)]
        return Dialog("star", theme.AMBER, "You won!", text, choices, confetti=True)

    def lost(self) -> Dialog:
        goal, world = self._game.level.goal, self._game.world
        assert goal
        missed = [
            words.condition(world, condition)[0]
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
        choices = [Choice("Restart", self._restart), Choice("Look around", self._close)]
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

    def quit(self) -> None:
        asked = isinstance(self._screen.modal, Dialog) and self._screen.modal.headline == "Quit?"
        if asked:  # closing the window twice is answer enough
            self._screen.window.close()
        else:
            self._leave("Quit", self._screen.window.close)

    def _ways_out(self) -> list[Choice]:
        return [Choice("Restart", self._restart), Choice("Title screen", self._screen.window.show_title)]

    def _leave(self, verb: str, action: Action) -> None:
        if not self._game.revision:
            action()
            return
        choices = [Choice(verb, action, theme.RED), Choice("Stay", self._close)]
        self._screen.show(Dialog("warning", theme.RED, f"{verb}?", "This game will not be kept.", choices))
