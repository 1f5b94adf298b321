"""The base class of the editor's tools."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mmv_arcade.content.editing.area import Area
from mmv_arcade.engine.tiles import Ground, Mask, Tile
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.editor.form import Spinner
from mmv_arcade.ui.render.marks import outline
from mmv_arcade.ui.render.rows import NO_ROWS
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, Colour
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box, Point
from mmv_arcade.ui.toolkit.quads import Floats

Stroke = Sequence[Tile]  # the tiles dragged over since the press; before a press, the hovered tile


class PaletteItem(NamedTuple):
    """Something that a tool can place. It is shown by its sprite, or else by its icon."""

    id: str
    name: str
    sprite: str = ""
    icon: str = ""
    tint: Colour = theme.MEADOW
    about: str = ""


class Tool:
    name: str
    icon: str
    command: str  # of its key
    sound = "build"
    aims_at_buildings = False  # rather than at the ground behind them
    ends_at_buildings = False  # the same, for the end of a drag

    def __init__(self, document: EditorDocument) -> None:
        self.document = document
        self.chosen = ""
        self.zoom = 1.0  # the camera's
        self.pointer: Point | None = None  # in the world

    @property
    def help_text(self) -> str:
        raise NotImplementedError

    @property
    def applies(self) -> bool:
        """Whether it has a use under the level's ruleset."""
        return True

    def palette_items(self) -> list[PaletteItem]:
        return []

    @property
    def item(self) -> PaletteItem | None:
        items = self.palette_items()
        return next((item for item in items if item.id == self.chosen), items[0] if items else None)

    @property
    def needs_scripts(self) -> bool:
        """Whether it has nothing to offer until the level has scripts."""
        return False

    def spinners(self) -> list[Spinner]:
        return []

    def begins_stroke(self, tile: Tile) -> bool:
        """Whether a press here begins a stroke. Otherwise it pans."""
        return not self.needs_scripts

    def ground(self, stroke: Stroke) -> Ground | None:
        """The terrain to show while the stroke is in progress, if the tool changes it."""
        return None

    def finish(self, stroke: Stroke) -> bool:
        """Apply the stroke. Returns whether the level changed."""
        return False

    def cancel(self) -> bool:
        """Forget what was begun by an earlier click. Returns whether there was anything."""
        return False

    def marks(self, sprites: Sprites, stroke: Stroke) -> Floats:
        return outline(sprites, [tile for tile in stroke[-1:] if self.on_the_map(tile)], WHITE)

    def overlay(self, sprites: Sprites) -> Floats:
        """Sprite rows to show for as long as the tool is selected."""
        return NO_ROWS

    def refusal_text(self, stroke: Stroke) -> str:
        """Why finishing the stroke here would be refused, or "" if it would not."""
        return ""

    def handles(self, ui: UiContext, room: Box) -> None:
        """Draw the tool's own buttons on the map."""

    def on_the_map(self, tile: Tile) -> bool:
        return self.document.level.ground.at(tile) is not None

    def clipped(self, one: Tile, other: Tile) -> Area | None:
        ground, area = self.document.level.ground, Area.between(one, other)
        whole = Area(0, 0, ground.width - 1, ground.height - 1)
        return area.shared_with(whole) if area.meets(whole) else None

    def mask_of(self, areas: Sequence[Area]) -> Mask:
        mask = np.zeros(self.document.level.ground.terrain.shape, dtype=bool)
        for left, top, right, bottom in areas:
            mask[top : bottom + 1, left : right + 1] = True
        return mask
