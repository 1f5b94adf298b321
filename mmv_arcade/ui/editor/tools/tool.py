"""What every tool answers to."""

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
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.quads import Floats

Stroke = Sequence[Tile]  # where the pointer has been since the press; before it, only where it is


class PaletteItem(NamedTuple):
    """One of the things that a tool can put down. It is shown by its sprite, or else by its icon."""

    id: str
    name: str
    sprite: str = ""
    icon: str = ""
    tint: Colour = theme.MEADOW
    about: str = ""


class Tool:
    name: str
    icon: str
    advice: str
    sound = "build"
    aims_at_buildings = False  # rather than at the ground behind them

    def __init__(self, document: EditorDocument) -> None:
        self.document = document
        self.chosen = ""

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

    def takes(self, tile: Tile) -> bool:
        """Whether a press here begins a stroke. Otherwise it pans."""
        return not self.needs_scripts

    def ground(self, stroke: Stroke) -> Ground | None:
        """The land as it should show while the stroke is still being made."""
        return None

    def finish(self, stroke: Stroke) -> bool:
        """Returns whether the level changed."""
        return False

    def marks(self, sprites: Sprites, stroke: Stroke) -> Floats:
        return outline(sprites, [tile for tile in stroke[-1:] if self.on_the_map(tile)], WHITE)

    def overlay(self, sprites: Sprites) -> Floats:
        """What it shows for as long as it is in hand."""
        return NO_ROWS

    def objection(self, stroke: Stroke) -> str:
        """Why finishing here would do nothing."""
        return ""

    def handles(self, ui: UiContext, room: Box) -> None:
        """Buttons of its own, on the map."""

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
