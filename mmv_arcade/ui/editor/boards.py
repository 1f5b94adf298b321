"""The editor for a board. It edits the terrain, name and story; the ring is edited in a text editor."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from mmv_arcade.content.editing.edits import LevelText
from mmv_arcade.content.terrain_text import KEY as TERRAIN
from mmv_arcade.content.terrain_text import read_terrain
from mmv_arcade.engine.tiles import Ground, Tile
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.i18n import N_, NP_, _
from mmv_arcade.runtime.draft import Draft
from mmv_arcade.sim.board.rules import Board
from mmv_arcade.sim.level import Level
from mmv_arcade.ui.board.district import BoardScene
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.editor import properties
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.editor.scene import EditorView
from mmv_arcade.ui.editor.screen import EditorScreen
from mmv_arcade.ui.editor.side_panel import Tab
from mmv_arcade.ui.editor.tools.land import FillTool, ResizeTool, TerrainBrush
from mmv_arcade.ui.editor.tools.tool import Tool
from mmv_arcade.ui.render.animated_scene import AnimatedScene


class BoardDocument(EditorDocument):
    """A board being edited. Its `level` is the board's bare terrain."""

    board: Board | None = None  # None while it has mistakes

    def _level_of(self, valid: Level | Board | None) -> Level:
        self.board = valid if isinstance(valid, Board) else None
        if not isinstance(terrain := self.text.get(*TERRAIN), str):
            return self.level
        ground = read_terrain(TomlFile(self.file, self.draft.text), terrain).ground
        name, story = (str(self.text.get(key) or "") for key in ("name", "description"))
        return replace(self.level, name=name, description=story, ground=ground)


class BoardEditorView(EditorView):
    """Shows the district, or its bare terrain while there are mistakes or a stroke is in progress."""

    _document: BoardDocument
    _district: tuple[Board, BoardScene] | None = None

    def follow(self, preview_ground: Ground | None) -> AnimatedScene:
        land, board = super().follow(preview_ground), self._document.board
        if preview_ground or board is None:
            return land
        if self._district is None or self._district[0] is not board:
            self._district = board, BoardScene(self._gpu, board)
            self._district[1].take_over_from(land)
            self._district[1].show({})
        return self._district[1]


class PanTool(Tool):
    name, icon, command = NP_("tool", "Look"), "hand", "tool_select"
    help_text = N_("Drag to pan. A board's ring and numbers are changed in a text editor.")

    def begins_stroke(self, tile: Tile) -> bool:
        return False


class BoardEditorScreen(EditorScreen):
    document: BoardDocument
    document_type, view_type = BoardDocument, BoardEditorView
    tool_types = PanTool, TerrainBrush, FillTool, ResizeTool
    tabs = (Tab("board", N_("Board"), properties.name_and_story),)
    browsers = ()

    def _play_test(self) -> None:
        if self._require_valid():
            self.request_leave(partial(self.window.set_up_board, self.document.board))

    def _ask_the_bot(self) -> None:
        self.notify(_("Some seat always wins a board. The command board stats tells how fair it is."), False)


def editor_for(window: BaseWindow, draft: Draft) -> EditorScreen:
    return (BoardEditorScreen if LevelText(draft.text).is_a_board else EditorScreen)(window, draft)
