"""Campaign progress, stored as the player's best replay of each level, and which level comes next."""

import os
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.content.editions import edition_of
from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import ShippedLevel, shipped_levels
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
OPENING_LEVELS = 3  # of the classic chapter, before the grid's is recommended


class Win(NamedTuple):
    ticks: int
    medal: Medal | None

    def beats(self, other: "Win") -> bool:
        order = [*Medal, None]
        return (order.index(self.medal), self.ticks) < (order.index(other.medal), other.ticks)


def campaign() -> list[ShippedLevel]:
    """Both chapters, in order."""
    return shipped_levels(CLASSIC, GRID)


def place_in_campaign(level: Level) -> int | None:
    """A level's index in the campaign. Any shipped edition counts, but an edited copy does not."""
    edition, ids = edition_of(level), [shipped.id for shipped in campaign()]
    return ids.index(edition.id) if edition and edition.id in ids else None


def best_replay(shipped: ShippedLevel) -> Path:
    return home() / "campaign" / f"{shipped.id}.replay"


def has_won(shipped: ShippedLevel) -> bool:
    """Whether there is a best replay. It is not read, so that the title screen does not wait."""
    # Unlike pathlib, os.path says no to a file that may not be looked at.
    return os.path.isfile(best_replay(shipped))  # noqa: PTH113


def recommended_level() -> ShippedLevel | None:
    """The first level still to win of the opening levels, then of the grid's. None leaves the endless game.

    A win on the grid skips the opening levels.
    """
    grid = shipped_levels(GRID)
    opening = [] if any(map(has_won, grid)) else shipped_levels(CLASSIC)[:OPENING_LEVELS]
    return _first_to_win(opening + grid)


def levels_after(shipped: ShippedLevel) -> list[ShippedLevel]:
    """The levels to offer after a win, the recommended one first.

    The last opening level and the last classic level lead to the first grid level that is still to win.
    """
    chapter = shipped_levels(shipped.group)
    number = chapter.index(shipped) + 1
    leads_to_grid = shipped.group == CLASSIC and number in (OPENING_LEVELS, len(chapter))
    on_grid = _first_to_win(shipped_levels(GRID)) if leads_to_grid else None
    return ([on_grid] if on_grid else []) + chapter[number : number + 1]


def _first_to_win(levels: list[ShippedLevel]) -> ShippedLevel | None:
    return next((shipped for shipped in levels if not has_won(shipped)), None)


def best_win(shipped: ShippedLevel) -> Win | None:
    try:
        replay = read_replay(Archive(best_replay(shipped)))
    except BadFile:
        return None
    return _win(shipped, replay.recording.setup, replay.recording.ticks) if replay.checksum_ok else None


def note_win(shipped: ShippedLevel, session: Session) -> None:
    """Save the replay if it is the best so far. Call it at the tick of the win. Raises OSError."""
    with home_lock():
        if (best := best_win(shipped)) is None or _win(shipped, session.setup, session.tick).beats(best):
            write_save(best_replay(shipped), pack_replay(session))


def _win(shipped: ShippedLevel, played: Setup, ticks: int) -> Win:
    """A win, with its medal by the played edition's times, or by the current ones if those are easier."""
    editions = [level.medals for level in (played, load_level(shipped.path)) if isinstance(level, Level)]
    times = {medal: max(medals.get(medal, -1) for medals in editions) for medal in Medal}
    return Win(ticks, best_medal(ticks, times))
