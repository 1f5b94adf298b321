"""How far the player has come in the campaign. It is their best replay of each level."""

from contextlib import suppress
from pathlib import Path

from mmv_arcade.files.mistakes import BadFile
from mmv_arcade.files.paths import home
from mmv_arcade.files.recordings import pack_replay
from mmv_arcade.files.shelves import glance, write_save
from mmv_arcade.files.shipped import ShippedLevel, shipped_levels
from mmv_arcade.files.toml_file import TomlFile
from mmv_arcade.game.level import Level
from mmv_arcade.game.session import Session


def campaign() -> list[ShippedLevel]:
    return shipped_levels("campaign")


def place_in_campaign(level: Level) -> int | None:
    """A level is known by its text, so that a loaded save counts and an edited copy does not."""
    for place, shipped in enumerate(campaign()):
        with suppress(BadFile):
            if TomlFile(shipped.path).text == level.text:
                return place
    return None


def best_replay(shipped: ShippedLevel) -> Path:
    return home() / "campaign" / f"{shipped.id}.replay"


def best_time(shipped: ShippedLevel) -> int | None:
    """In ticks; None if it has not been won."""
    try:
        return glance(best_replay(shipped))[0].ticks
    except BadFile:
        return None


def note_win(shipped: ShippedLevel, session: Session) -> None:
    """Call at the tick of the win. Raises OSError."""
    if (best := best_time(shipped)) is None or session.tick < best:
        write_save(best_replay(shipped), pack_replay(session))
