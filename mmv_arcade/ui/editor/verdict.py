"""Can it be won? The bot plays the draft in a process of its own, while the designer goes on working."""

from typing import NamedTuple

from mmv_arcade.bots import power as bot
from mmv_arcade.challenge.splits import game_time
from mmv_arcade.files.recordings import pack_replay
from mmv_arcade.game.level import Level
from mmv_arcade.game.power_mode import start
from mmv_arcade.game.session import Session
from mmv_arcade.ui import words
from mmv_arcade.ui.thinking import Progress, Thought


class Run(NamedTuple):
    won_at: int | None
    replay: bytes


class Verdict:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.thought = Thought(_best_run, start(level))

    @property
    def run(self) -> Run | None:
        return self.thought.result

    def is_about(self, level: Level) -> bool:
        return (level.text, level.script_files) == (self.level.text, self.level.script_files)

    def __str__(self) -> str:
        if not self.thought.is_done():
            return f"The bot is playing it: {self.thought.share:.0%}"
        if self.run is None:
            return "The bot could not play this level."
        if (ticks := self.run.won_at) is not None:
            return f"Yes: the bot won in {words.days(ticks)}. Par is {game_time(ticks)}."
        if self.level.rules.script.zones:
            return "The bot found no win, but it knows only plants and cities."
        return "The bot found no win. A person still might."


def _best_run(session: Session, progress: Progress) -> Run:
    solution = bot.solve(session, progress)
    return Run(solution.won_at, pack_replay(solution.session))
