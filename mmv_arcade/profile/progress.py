"""Campaign progress, stored as the player's best replay of each level, and which level comes next."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.content.editions import edition_of
from mmv_arcade.content.levels import load_level
from mmv_arcade.content.packs.installed import installed_levels
from mmv_arcade.content.packs.manifest import ListedLevel
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.engine.session import Session, Setup
from mmv_arcade.formats.atomic import home_lock
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.formats.paths import home
from mmv_arcade.profile.save_slots import write_save
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import pack_replay, read_replay
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.medals import Medal, best_medal

CLASSIC, GRID = "campaign", "grid-campaign"  # the chapters, as groups of shipped levels
TOWN = "town"  # a group whose wins are kept too
OPENING_LEVELS = 3  # of the classic chapter, before the grid's is recommended


class Win(NamedTuple):
    ticks: int
    medal: Medal | None

    def beats(self, other: "Win") -> bool:
        order = [*Medal, None]
        return (order.index(self.medal), self.ticks) < (order.index(other.medal), other.ticks)


def campaign() -> list[ListedLevel]:
    """Both chapters, in order."""
    return shipped_levels(CLASSIC, GRID)


def listed_level(level: Level) -> ListedLevel | None:
    """The level of a chapter, the town or an installed pack that a win of this one counts for.

    Any edition or version counts. An edited copy does not, nor does a game with a pack switched on.
    """
    if level.switched_on:
        return None
    if level.packs and level.packs[0].level_id:
        return next((listed for listed in installed_levels() if listed.id == level.packs[0].level_id), None)
    edition = edition_of(level)
    kept = shipped_levels(CLASSIC, GRID, TOWN)
    return next((listed for listed in kept if edition and listed.id == edition.id), None)


def best_replay(listed: ListedLevel) -> Path:
    return home() / "campaign" / f"{listed.id}.replay"


def has_won(listed: ListedLevel) -> bool:
    """Whether there is a best replay. It is not read, so that the title screen does not wait."""
    # Unlike pathlib, os.path says no to a file that may not be looked at.
    return os.path.isfile(best_replay(listed))  # noqa: PTH113


def recommended_level() -> ListedLevel | None:
    """The first level still to win of the opening levels, then of the grid's. None leaves the endless game.

    A win on the grid skips the opening levels.
    """
    grid = shipped_levels(GRID)
    opening = [] if any(map(has_won, grid)) else shipped_levels(CLASSIC)[:OPENING_LEVELS]
    return _first_to_win(opening + grid)


def levels_after(listed: ListedLevel) -> list[ListedLevel]:
    """The levels to offer after a win, the recommended one first.

    The last opening level and the last classic level lead to the first grid level that is still to win.
    """
    every = shipped_levels(listed.group) if listed.group in (CLASSIC, GRID, TOWN) else installed_levels()
    chapter = [level for level in every if level.group == listed.group]
    number = chapter.index(listed) + 1 if listed in chapter else len(chapter)
    leads_to_grid = listed.group == CLASSIC and number in (OPENING_LEVELS, len(chapter))
    on_grid = _first_to_win(shipped_levels(GRID)) if leads_to_grid else None
    return ([on_grid] if on_grid else []) + chapter[number : number + 1]


def _first_to_win(levels: list[ListedLevel]) -> ListedLevel | None:
    return next((listed for listed in levels if not has_won(listed)), None)


def best_win(listed: ListedLevel) -> Win | None:
    try:
        replay = read_replay(Archive(best_replay(listed)))
    except BadFile:
        return None
    return _win(listed, replay.recording.setup, replay.recording.ticks) if replay.checksum_ok else None


def note_win(listed: ListedLevel, session: Session) -> None:
    """Save the replay if it is the best so far. Call it at the tick of the win. Raises OSError."""
    with home_lock():
        if (best := best_win(listed)) is None or _win(listed, session.setup, session.tick).beats(best):
            write_save(best_replay(listed), pack_replay(session))


def _win(listed: ListedLevel, played: Setup, ticks: int) -> Win:
    """A win, with its medal by the played edition's times, or by the current ones if those are easier."""
    editions = [played.medals] if isinstance(played, Level) else []
    with suppress(BadFile):
        editions.append(load_level(listed.path).medals)
    times = {medal: max((medals.get(medal, -1) for medals in editions), default=-1) for medal in Medal}
    return Win(ticks, best_medal(ticks, times))
