"""A replay that is dropped on the window: it is verified, and offered as a rival."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from mmv_arcade.challenge.comparisons import Comparison, rival_comparison
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.splits import game_time, milestones
from mmv_arcade.challenge.verification import verify_run
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.header import read_header
from mmv_arcade.saves.recordings import read_replay
from mmv_arcade.sim.level import Level
from mmv_arcade.ui.challenge.screen import RaceScreen
from mmv_arcade.ui.common.loading import watch_replay
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.grid.preparing import prepare_solver
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.notices import Choice, Dialog


def offer_race(screen: Screen[Any], paths: Sequence[str]) -> None:
    if len(paths) > 1:
        screen.notify("Drop one replay at a time.", True)
        return
    try:
        archive = Archive(paths[0])
        if _is_on_the_grid(archive):
            prepare_solver(screen.window)  # with its progress bar, before the run needs it
        _, challenge, attempt = verify_run(archive)
        rival = rival_comparison(archive)
    except BadFile as bad:
        screen.notify(f"That file cannot be raced: {bad.diagnostics[0].cause}.", True)
        return
    level = challenge.level
    result = "does not reach the goal"
    if len(attempt.splits) == len(milestones(level)):
        result = f"wins in {game_time(attempt.splits[-1], level)}"
    text = (
        f"The run by {rival.name} {result}. The level is {level.name}, {challenge.fingerprint}.\n"
        "Race it, and its splits are your comparison. Its buildings appear as ghosts when it built them."
    )
    race = partial(screen.request_leave, partial(_race, screen.window, challenge, rival))
    choices = [
        Choice("race_it", "Race it", race, theme.GREEN),
        Choice("watch_it", "Watch it", partial(watch_replay, screen, archive)),
        Choice("close", "Close", partial(screen.show, screen.modal)),
    ]
    screen.show(Dialog("check", theme.GREEN, "Run verified", text, choices))


def _is_on_the_grid(archive: Archive) -> bool:
    setup = read_replay(archive).recording.setup if read_header(archive).attempt else None
    return isinstance(setup, Level) and setup.rules.live_grid


def _race(window: BaseWindow, challenge: Challenge, rival: Comparison) -> None:
    window.race(challenge)
    assert isinstance(window.current_view, RaceScreen)
    window.current_view.comparisons.add_rival(rival)
