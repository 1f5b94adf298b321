"""The player's best score in the endless game, for each climate and difficulty."""

from contextlib import suppress
from pathlib import Path

from mmv_arcade.content.endless import Endless
from mmv_arcade.engine.session import Session
from mmv_arcade.formats.atomic import home_lock
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.formats.paths import home
from mmv_arcade.profile.save_slots import write_save
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Save, pack_save, read_save
from mmv_arcade.sim.grid.trust import Standing, score


def best_game(climate: str, difficulty: str) -> Path:
    """A save of the game as it was lost."""
    return home() / "endless" / f"{climate}-{difficulty}.save"


def best_score(climate: str, difficulty: str) -> int:
    """0 if there is none."""
    with suppress(BadFile):
        world = read_save(Archive(best_game(climate, difficulty))).session.world
        return score(world) if world.has_resource(Standing) else 0
    return 0


def note_score(endless: Endless, session: Session) -> int:
    """Keep the game if it is the best so far. Returns the best score before it. Raises OSError."""
    with home_lock():
        if score(session.world) > (best := best_score(endless.climate, endless.difficulty)):
            write_save(best_game(endless.climate, endless.difficulty), pack_save(Save(session)))
        return best
