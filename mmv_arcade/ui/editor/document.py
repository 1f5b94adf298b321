"""The editor's document: a draft, the level parsed from it, its diagnostics, and the ways to edit it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mmv_arcade.content.checking import CheckResult, check
from mmv_arcade.content.editing.edits import CannotEdit, LevelText
from mmv_arcade.content.levels import read_level
from mmv_arcade.content.terrain_text import KEY as TERRAIN
from mmv_arcade.engine.gc_pause import gc_paused
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import OPEN_LAND, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.formats.diagnostics import Diagnostic
from mmv_arcade.formats.schema import KeyPath
from mmv_arcade.i18n import N_, _, translated
from mmv_arcade.profile.own_levels import levels_folder
from mmv_arcade.runtime.draft import Draft
from mmv_arcade.sim.board.rules import Board
from mmv_arcade.sim.buildings.components import BuildingIndex
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.grid.compiling import prepare
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.level import Level
from mmv_arcade.ui.editor.first_tick import first_tick
from mmv_arcade.ui.editor.large.checker import BackgroundChecker
from mmv_arcade.ui.editor.large.details import LevelDetails
from mmv_arcade.ui.editor.large.reading import check_site_in_text, updated_level
from mmv_arcade.ui.editor.line_routes import LineRoutes

PLACEHOLDER = 'name = "Unreadable"\nmap.terrain = "."'
# Above any of these a level is large: its check runs in the background, and its scene is static.
MAX_ENTRIES, MAX_TILES, MAX_RULES = 100, 64 * 64, 300


class TileRequest(NamedTuple):
    """A question that the next click on the map answers."""

    prompt: str
    answer: Callable[[Tile], object]


def edit_of(label: str) -> str:
    """What Undo calls a change to the thing with this label."""
    # Translators: any field's label, as in "Undid the start money." It may go without an article.
    return _("the {label}", label=translated(label).lower())


class EditorDocument:
    def __init__(
        self, draft: Draft, notify: Callable[[str, bool], None], prepare_solver: Callable[[], None] = prepare
    ) -> None:
        """`prepare_solver` is called before a live grid is checked, and may show its progress."""
        self.draft, self.notify, self._prepare_solver = draft, notify, prepare_solver
        self.text = LevelText(PLACEHOLDER)
        self.level = read_level(PLACEHOLDER, "")  # as much of it as is valid; see also `finish_check`
        self.world: World | None = None  # a large level has none
        self.details: LevelDetails | None = None  # a large level's, once they are known for this text
        self.mistakes: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.checked = True  # the mistakes and warnings are known
        self.selected: Tile | None = None
        self.tile_request: TileRequest | None = None
        self.revision = 0
        self._texts: dict[str, LevelText] = {}  # parsed and indexed, for undo and redo
        self._checker: BackgroundChecker | None = None
        self._sent_revision = 0  # the revision that the checker has
        self._site: tuple[object, Refusal | None] = None, None  # the last site query, and its answer
        self._routes: tuple[object, LineRoutes] | None = None
        self.read()

    @property
    def file(self) -> Path:
        return self.draft.path or levels_folder() / "level.toml"

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self.mistakes or self.warnings

    @property
    def routes(self) -> LineRoutes:
        if not self._routes or self._routes[0] != (self.revision, self.checked):
            self._routes = (self.revision, self.checked), LineRoutes(self.level, self.text, self.world)
        return self._routes[1]

    @property
    def is_waiting(self) -> bool:
        """Whether any part of a large level's check is still to come."""
        return self.world is None and self.details is None

    @property
    def check_failed(self) -> bool:
        return self.is_waiting and bool(self._checker and self._checker.failed)

    @gc_paused()
    def read(self) -> None:
        """Parse the draft again. Call this when its text has changed, or a script has."""
        draft, before = self.draft, self.text
        self.text = self._texts.get(draft.text) or LevelText(draft.text)
        near = (step.text for step in (*draft.undos, *draft.redos))
        self._texts = {text: self._texts[text] for text in near if text in self._texts}
        self._texts[draft.text] = self.text
        if self.check_failed:
            self.stop_checking()
        self.world = self.details = None
        self.mistakes, self.warnings, self.checked = [], [], False
        if self.text.is_toml and not self.text.is_a_board:
            self.level = updated_level(self.level, before, self.text, self.file)
        if not self._is_large():
            self.finish_check()
            self.world, stops = first_tick(self.level, self.file)
            self.warnings = stops + self.warnings
        self.tile_request = None  # the key that it was for may be gone
        if self.selected and not self.text.is_built(self.selected):
            self.selected = None
        self.revision += 1

    @gc_paused()
    def finish_check(self) -> None:
        """Wait for the diagnostics and the whole level. Until then a large one lacks its entries."""
        if not self.checked or self.level.text != self.draft.text:
            if self.level.rules.live_grid:
                self._prepare_solver()
            self._apply_check(check(self.file, self.draft.text))

    def update(self) -> None:
        """Poll a large level's background check. Call this every frame."""
        if not self.is_waiting:
            return
        self._checker = self._checker or BackgroundChecker()
        if self._sent_revision != self.revision:
            self._sent_revision = self.revision
            self._checker.ask(self.file, self.draft.text)
        if isinstance(answer := self._checker.answer(), LevelDetails):
            self.details = answer
        elif answer:
            self._apply_check(answer)

    def stop_checking(self) -> None:
        """Stop the background check, until the next `update`."""
        if self._checker:
            self._checker.close()
        self._checker, self._sent_revision = None, 0

    def _is_large(self) -> bool:
        level = self.level
        sizes = len(self.text.entries.lists), level.ground.terrain.size, len(level.rules.script.rules)
        above = any(
            size > most for size, most in zip(sizes, (MAX_ENTRIES, MAX_TILES, MAX_RULES), strict=True)
        )
        return above and self.text.is_toml and not self.text.is_a_board

    def _apply_check(self, result: CheckResult) -> None:
        valid, self.mistakes, self.warnings = result
        level, ground = self._level_of(valid), self.level.ground
        # Keep the old object if the terrain is the same, since caches are keyed on it.
        self.level = (
            replace(level, ground=ground) if np.array_equal(level.ground.terrain, ground.terrain) else level
        )
        self.checked = True

    def _level_of(self, valid: Level | Board | None) -> Level:
        return valid if isinstance(valid, Level) else self.level

    def check_site(self, kind: BuildingKind, at: Tile) -> Refusal | None:
        """A substation is not in the way: a building takes its place, and its lines."""
        if self.world and not self.text.lines_at(at):
            return check_site(self.world, kind, at)
        if self._site[0] != (query := (self.revision, self.checked, kind.id, at)):
            self._site = query, check_site_in_text(self.level, self.text, kind, at)
        return self._site[1]

    def is_drawn(self, at: Tile) -> bool:
        """Whether the scene shows the building that the text puts there."""
        return (
            at in self.world.resource(BuildingIndex).built
            if self.world
            else self.level.ground.at(at) in OPEN_LAND
        )

    def edit(self, what: str, change: Callable[[LevelText], LevelText]) -> bool:
        """Apply a change as one undo step. Returns whether anything changed."""
        try:
            text = change(self.text)
        except CannotEdit as error:
            self.notify(error.args[0], True)
            return False
        if changed := text.text != self.draft.text:
            self.draft.change(text.text, what)
            self._texts[text.text] = text
            self.read()
        return changed

    def set(self, what: str, path: KeyPath, value: object) -> None:
        self.edit(what, lambda text: text.with_key(path, value))

    def remove(self, at: Tile) -> None:
        self.edit(N_("the removal"), lambda text: text.removed(at))

    def undo(self) -> None:
        # Translators: {edit} is a phrase such as "the move".
        self.notify(
            _("Undid {edit}.", edit=self.draft.undo())
            if self.draft.undos
            else _("There is nothing to undo."),
            False,
        )
        self.read()

    def redo(self) -> None:
        self.notify(
            _("Redid {edit}.", edit=self.draft.redo())
            if self.draft.redos
            else _("There is nothing to redo."),
            False,
        )
        self.read()

    def tile_of(self, diagnostic: Diagnostic) -> Tile | None:
        match diagnostic.key:
            case (*key, int(y), int(x)) if tuple(key) == TERRAIN:
                return Tile(x, y)
            case (str(name), int(index), *_):
                return (
                    self.text.tile(*diagnostic.key)
                    or self.text.tile(*diagnostic.key[:-1], "at")
                    or self.text.tile(name, index, "at")
                    or self.text.tile(name, index, "from")
                )
        return None
