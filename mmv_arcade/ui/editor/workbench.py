"""A draft on the bench: what it comes to as a level, what is wrong with it, and the way to change it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mmv_arcade.board.rules import Board
from mmv_arcade.core.grid import Tile
from mmv_arcade.core.world import World
from mmv_arcade.files.checking import check
from mmv_arcade.files.drafts.draft import Draft
from mmv_arcade.files.drafts.edits import CannotEdit, LevelText
from mmv_arcade.files.levels import read_level
from mmv_arcade.files.mistakes import Mistake
from mmv_arcade.files.own_levels import levels_folder
from mmv_arcade.files.schema import KeyPath
from mmv_arcade.files.terrain_text import KEY as TERRAIN
from mmv_arcade.game.level import Level
from mmv_arcade.game.power_mode import start
from mmv_arcade.glassbox.bins import AmountOverflow

NOTHING_TO_SHOW = 'name = "Unreadable"\nmap.terrain = "."'


class Workbench:
    def __init__(self, draft: Draft, say: Callable[[str, bool], None]) -> None:
        self.draft, self.say = draft, say
        self.level = read_level(NOTHING_TO_SHOW, "")  # as much of it as is sound
        self.selected: Tile | None = None
        self.revision = 0
        self.read()

    @property
    def file(self) -> Path:
        return self.draft.path or levels_folder() / "level.toml"

    @property
    def findings(self) -> list[Mistake]:
        return self.mistakes or self.warnings

    def read(self) -> None:
        """Call this when the draft's text has changed, or a script has."""
        self.text = LevelText(self.draft.text)
        sound, self.mistakes, self.warnings = check(self.file, self.draft.text)
        self.level = self._level_of(sound)
        self.world = first_tick(self.level)
        if self.selected and not self.text.building_at(self.selected):
            self.selected = None
        self.revision += 1

    def _level_of(self, sound: Level | Board | None) -> Level:
        return sound if isinstance(sound, Level) else self.level

    def edit(self, what: str, change: Callable[[LevelText], LevelText]) -> bool:
        """One step of undo. Returns whether anything changed."""
        try:
            text = change(self.text).text
        except CannotEdit as cannot:
            self.say(str(cannot), True)
            return False
        if changed := text != self.draft.text:
            self.draft.change(text, what)
            self.read()
        return changed

    def set(self, what: str, path: KeyPath, value: object) -> None:
        self.edit(what, lambda text: text.with_key(path, value))

    def remove(self, at: Tile) -> None:
        if entry := self.text.building_at(at):
            self.edit("the removal", lambda text: text.without(entry))

    def undo(self) -> None:
        self.say(f"Undid {self.draft.undo()}." if self.draft.undos else "There is nothing to undo.", False)
        self.read()

    def redo(self) -> None:
        self.say(f"Redid {self.draft.redo()}." if self.draft.redos else "There is nothing to redo.", False)
        self.read()

    def tile_of(self, finding: Mistake) -> Tile | None:
        match finding.key:
            case (*key, int(y), int(x)) if tuple(key) == TERRAIN:
                return Tile(x, y)
            case (str(name), int(index), *_):
                return (
                    self.text.tile(*finding.key)
                    or self.text.tile(name, index, "at")
                    or self.text.tile(name, index, "from")
                )
        return None


def first_tick(level: Level) -> World:
    """So that power flows in the picture."""
    session = start(level)
    with suppress(AmountOverflow):
        session.step()
    return session.world
