"""The eraser."""

from mmv_arcade.content.editing.area import Area
from mmv_arcade.formats.schema import KeyPath
from mmv_arcade.i18n import N_, _
from mmv_arcade.ui.editor.tools.tool import Stroke, Tool
from mmv_arcade.ui.game.grid_scene import LINE_REACH
from mmv_arcade.ui.render.effects.cables import planned
from mmv_arcade.ui.render.marks import tint_tiles
from mmv_arcade.ui.render.rows import NO_ROWS, join
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.quads import Floats

MAX_MARKED = 40  # lines


class EraseTool(Tool):
    name, icon, command, sound = N_("Erase"), "eraser", "tool_erase", "scrap"
    aims_at_buildings = True

    @property
    def help_text(self) -> str:
        if self.document.level.rules.live_grid:
            return _("Click a line or a building, or drag a rectangle. A building's lines go with it.")
        return _("Click, or drag a rectangle, to take away buildings, roads and zones.")

    def finish(self, stroke: Stroke) -> bool:
        area = Area.between(stroke[0], stroke[-1])  # off the map too, where a mistake may stand
        line = self._line(stroke)
        return self.document.edit(
            N_("the erasing"), lambda text: text.without(line) if line else text.cleared(area)
        )

    def marks(self, sprites: Sprites, stroke: Stroke) -> Floats:
        if line := self._line(stroke):
            return self._dashes(sprites, [line])
        area, lines = (
            self.clipped(stroke[0], stroke[-1]),
            self.document.text.lines_in(Area.between(stroke[0], stroke[-1])),
        )
        tiles = tint_tiles(sprites, self.mask_of([area] if area else []), theme.RED)
        return join([tiles, self._dashes(sprites, list(lines)[:MAX_MARKED])])

    def _line(self, stroke: Stroke) -> KeyPath | None:
        """The line that a click is on. A building comes first."""
        if len(stroke) > 1 or not self.pointer or self.document.text.is_built(stroke[0]):
            return None
        return self.document.routes.line_near(self.pointer, LINE_REACH / self.zoom)

    def _dashes(self, sprites: Sprites, lines: list[KeyPath]) -> Floats:
        spans = [span for line in lines for span in self.document.routes.of_entry(line).spans]
        return planned(sprites, spans, self.zoom, theme.RED) if spans else NO_ROWS
