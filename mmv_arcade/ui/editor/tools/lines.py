"""The tool that draws the live grid's lines."""

from mmv_arcade.content.editing.edits import Ends
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.schema import fold
from mmv_arcade.i18n import N_, _
from mmv_arcade.ui.editor.tools.buildings import SUBSTATION_SPRITE
from mmv_arcade.ui.editor.tools.tool import PaletteItem, Stroke, Tool
from mmv_arcade.ui.render.effects.cables import planned
from mmv_arcade.ui.render.grid_lines import line_style
from mmv_arcade.ui.render.marks import ghost, outline
from mmv_arcade.ui.render.rows import join
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE
from mmv_arcade.ui.toolkit.quads import Floats


class LineTool(Tool):
    name, icon, command = N_("Lines"), "pylon", "tool_lines"
    help_text = N_("Drag from end to end, or click each. An empty end is a substation.")
    aims_at_buildings = ends_at_buildings = True
    _first: Tile | None = None  # the end that a click has set

    @property
    def applies(self) -> bool:
        return self.document.level.rules.live_grid

    def palette_items(self) -> list[PaletteItem]:
        return [
            PaletteItem(
                kind.id,
                _(kind.name),
                icon=line_style(kind),
                tint=theme.SLATE,
                about=_("{capacity} MW. {about}", capacity=kind.capacity, about=_(kind.about)).strip(),
            )
            for kind in self.document.level.rules.lines.values()
        ]

    def finish(self, stroke: Stroke) -> bool:
        if not (ends := self._ends(stroke)):
            is_first_click = len(stroke) == 1 and not self._first and self.on_the_map(stroke[0])
            self._first = stroke[0] if is_first_click else None
            return False
        self._first, kind = None, self._kind
        if refusal_text := self._refusal(ends):
            self.document.notify(refusal_text, True)
            return False
        return self.document.edit(N_("the line"), lambda text: text.with_line(kind, *ends))

    def cancel(self) -> bool:
        first, self._first = self._first, None
        return first is not None

    def refusal_text(self, stroke: Stroke) -> str:
        return self._refusal(ends) if (ends := self._ends(stroke)) else ""

    def overlay(self, sprites: Sprites) -> Floats:
        return outline(sprites, [self._first] if self._first else [], theme.BLUE)

    def marks(self, sprites: Sprites, stroke: Stroke) -> Floats:
        if not (ends := self._ends(stroke)) or not self.on_the_map(ends[1]):
            return super().marks(sprites, stroke)
        fits, spans = not self._refusal(ends), self.document.routes.between(self._kind, ends).spans
        empty = [at for at in ends if not self.document.text.is_built(at)]
        return join(
            [
                outline(sprites, ends, WHITE if fits else theme.RED),
                *(ghost(sprites, SUBSTATION_SPRITE, at, fits) for at in empty),
                planned(sprites, spans, self.zoom, theme.BLUE if fits else theme.RED),
            ]
        )

    @property
    def _kind(self) -> str:
        assert self.item
        return self.item.id

    def _ends(self, stroke: Stroke) -> Ends | None:
        start = stroke[0] if stroke[0] != stroke[-1] else self._first
        return (start, stroke[-1]) if start and start != stroke[-1] else None

    def _refusal(self, ends: Ends) -> str:
        text = self.document.text
        if (old := text.line_between(*ends)) and fold(str(text.get(*old, "kind"))) == self._kind:
            return _("A line of that kind joins those two already.")
        return self.document.routes.between(self._kind, ends).refusal
