"""Campaign progress, stored as the player's best replay of each level."""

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


class Win(NamedTuple):
    ticks: int
    medal: Medal | None

    def beats(self, other: "Win") -> bool:
        order = [*Medal, None]
        return (order.index(self.medal), self.ticks) < (order.index(other.medal), other.ticks)


def campaign() -> list[ShippedLevel]:
    """Both chapters, in order."""
    return shipped_levels("campaign", "grid-campaign")


def place_in_campaign(level: Level) -> int | None:
    """A level's index in the campaign. Any shipped edition counts, but an edited copy does not."""
    edition, ids = edition_of(level), [shipped.id for shipped in campaign()]
    return ids.index(edition.id) if edition and edition.id in ids else None


def best_replay(shipped: ShippedLevel) -> Path:
    return home() / "campaign" / f"{shipped.id}.replay"


def best_win(shipped: ShippedLevel) -> Win | None:
    try:
        replay = read_replay(Archive(best_replay(shipped)))
    except BadFile:
        return None
    return _win(shipped, replay.recording.setup, replay.recording.ticks) if replay.sealed else None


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
