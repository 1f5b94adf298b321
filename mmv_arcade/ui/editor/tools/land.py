"""The tools that edit the terrain."""

from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from mmv_arcade.content.editing.edits import Margins
from mmv_arcade.engine.tiles import Ground, Ints, Mask, Terrain, Tile, label_regions
from mmv_arcade.formats import limits
from mmv_arcade.i18n import N_, _
from mmv_arcade.ui.editor.document import edit_of
from mmv_arcade.ui.editor.form import Spinner
from mmv_arcade.ui.editor.tools.tool import PaletteItem, Stroke, Tool
from mmv_arcade.ui.render.marks import tint_tiles
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, colour
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import button
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.quads import Floats

TERRAINS = [
    PaletteItem(
        "water", N_("Water"), "boat-0", tint=colour("#45BFD4"), about=N_("Hydro plants stand beside it.")
    ),
    PaletteItem("forest", N_("Forest"), "grove-0", about=N_("Nothing can be built in it.")),
    PaletteItem(
        "rock",
        N_("Rock"),
        "peak-1-0",
        about=N_("Power cannot cross it. Where it clusters, it rises to peaks."),
    ),
    PaletteItem(
        "sand", N_("Sand"), "palm-0", tint=colour("#F0DFA8"), about=N_("Open land. A map of it is a desert.")
    ),
    PaletteItem("grass", N_("Grass"), "sheep-0", tint=colour("#A5CC62"), about=N_("Open land.")),
]
GRID_ABOUT = {
    "water": N_("Hydro plants and pumped stores stand beside it. Overhead lines cost more across it."),
    "forest": N_("Nothing can be built in it, and storms fell more lines there."),
    "rock": N_("Lines go round it. Where it clusters, it rises to peaks."),
}
GRID_TERRAINS = [item._replace(about=GRID_ABOUT.get(item.id, item.about)) for item in TERRAINS]
TOWN_TERRAINS = [
    item._replace(about=N_("Trees, which are cleared for whatever is built."))
    if item.id == "forest"
    else item
    for item in GRID_TERRAINS
]
WIDEST_BRUSH = 15


class _TerrainTool(Tool):
    def palette_items(self) -> list[PaletteItem]:
        rules = self.document.level.rules
        return TOWN_TERRAINS if rules.is_town else GRID_TERRAINS if rules.live_grid else TERRAINS

    @property
    def terrain(self) -> Terrain:
        assert self.item
        return Terrain[self.item.id.upper()]

    def tiles(self, stroke: Stroke) -> Mask:
        raise NotImplementedError

    def finish(self, stroke: Stroke) -> bool:
        tiles, terrain = self.tiles(stroke), self.terrain
        self.sound = "splash" if terrain is Terrain.WATER else "till"
        return self.document.edit(
            edit_of(_(terrain.name.capitalize())), lambda text: text.painted(tiles, terrain)
        )

    def marks(self, sprites: Sprites, stroke: Stroke) -> Floats:
        return tint_tiles(sprites, self.tiles(stroke[-1:]), WHITE)


class TerrainBrush(_TerrainTool):
    name, icon, command = N_("Brush"), "brush", "tool_brush"
    help_text = N_("Drag to paint the land. The right button pans.")
    width = 1

    def spinners(self) -> list[Spinner]:
        return [Spinner("tool.size", _("Size"), self.width, partial(setattr, self, "width"), 1, WIDEST_BRUSH)]

    def tiles(self, stroke: Stroke) -> Mask:
        ground, middle = self.document.level.ground, (self.width - 1) / 2
        tip = np.argwhere(np.hypot(*(np.indices((self.width,) * 2) - middle)) <= self.width / 2 - 0.1)
        x, y = (_interpolated(stroke)[:, None] + tip - int(middle)).reshape(-1, 2).T
        inside = (x >= 0) & (x < ground.width) & (y >= 0) & (y < ground.height)
        mask = self.mask_of([])
        mask[y[inside], x[inside]] = True
        return mask

    def ground(self, stroke: Stroke) -> Ground:
        terrain = self.document.level.ground.as_written.terrain
        return Ground(np.where(self.tiles(stroke), np.uint8(self.terrain), terrain))


class FillTool(_TerrainTool):
    name, icon, command = N_("Fill"), "bucket", "tool_fill"
    help_text = N_("Click to change all the land that is joined to a tile and like it.")

    def tiles(self, stroke: Stroke) -> Mask:
        ground, at = self.document.level.ground.as_written, stroke[-1]
        if (terrain := ground.at(at)) is None:
            return self.mask_of([])
        patches = _patches(ground, terrain)
        return np.asarray(patches == patches[at.y, at.x])


class ResizeTool(Tool):
    name, icon, command = N_("Resize"), "resize", "tool_resize"
    help_text = N_("Grow or trim the map at any of its edges.")

    def spinners(self) -> list[Spinner]:
        ground = self.document.level.ground
        return [
            Spinner(
                "tool.width",
                _("Width"),
                ground.width,
                lambda side: self._resize(right=side - ground.width),
                1,
                limits.MAP_SIDE,
            ),
            Spinner(
                "tool.height",
                _("Height"),
                ground.height,
                lambda side: self._resize(bottom=side - ground.height),
                1,
                limits.MAP_SIDE,
            ),
        ]

    def begins_stroke(self, tile: Tile) -> bool:
        return False

    def handles(self, ui: UiContext, room: Box) -> None:
        """Draw the edge buttons. They stay put as the map changes, so one can be clicked repeatedly."""
        for side, trim, grow, across, down in (
            ("left", _("Trim the far left edge"), _("Grow the far left edge"), -1, -1),
            ("top", _("Trim the far right edge"), _("Grow the far right edge"), 1, -1),
            ("right", _("Trim the near right edge"), _("Grow the near right edge"), 1, 1),
            ("bottom", _("Trim the near left edge"), _("Grow the near left edge"), -1, 1),
        ):
            x, y = room.centre
            pair = Box.around(
                x + across * room.w * 0.34, y + room.h * (0.4 if down > 0 else -0.22), 80, 40
            ).columns(2, 4)
            for box, (id, name, icon, tiles) in zip(
                pair, (("trim", trim, "minus", -1), ("grow", grow, "plus", 1)), strict=True
            ):
                tint = theme.GREEN if tiles > 0 else theme.SLATE
                button(
                    ui,
                    box,
                    f"{id}.{side}",
                    name,
                    partial(self._resize, **{side: tiles}),
                    tint,
                    icon=icon,
                    label="",
                    tip=name,
                )

    def _resize(self, **margins: int) -> None:
        count = self.document.text.count_built()
        self.document.edit(N_("the resizing"), lambda text: text.resized(Margins(**margins)))
        if self.document.text.count_built() < count:
            self.document.notify(
                _("What stood on the land that was cut went with it. Undo brings it back."), False
            )


def _interpolated(stroke: Stroke) -> Ints:
    """Fill in the tiles that a fast pointer skips, joined edge to edge so that a river stays connected."""
    tiles = [stroke[0]]
    for start, end in pairwise(stroke):
        steps = max(abs(end.x - start.x), abs(end.y - start.y))
        for x, y in np.linspace(start, end, steps + 1).round().astype(int).tolist()[1:]:
            tiles += [Tile(x, tiles[-1].y), Tile(x, y)]
    return np.array(tiles, dtype=np.int64)


@lru_cache(maxsize=len(Terrain))
def _patches(ground: Ground, terrain: Terrain) -> Ints:
    return label_regions(ground.terrain == terrain)
