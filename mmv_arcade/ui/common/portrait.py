"""Draws a building's sprite inside a panel."""

from mmv_arcade.ui.render.camera import RISE, project
from mmv_arcade.ui.render.sprites import manifest
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.draw_cache import cached_drawing
from mmv_arcade.ui.toolkit.layout import Box


@cached_drawing
def draw_portrait(ui: UiContext, sprite: str, box: Box, grey: bool = False, zoom: float = 9) -> None:
    """Draw the sprite at the bottom of the box, adding any rotor blades, which are separate sprites."""
    left, top, width, height = manifest()[sprite]["layers"]["body"]
    parts = [(sprite, Box(left, top, width, height))]
    for x, y, z, radius in manifest()[sprite].get("rotors", ()):
        parts.append(("rotor", Box.around(*project(x, y, z), 1.7 * radius * RISE, 2 * radius * RISE)))

    bottom = top + height
    top, half_width = min(part.y for _, part in parts), max(max(-part.x, part.right) for _, part in parts)
    zoom = min(zoom, box.w / 2 / half_width, box.h / (bottom - top))
    x, y = box.centre[0], box.bottom - bottom * zoom
    for name, part in parts:
        ui.sprite(name, Box(x + part.x * zoom, y + part.y * zoom, part.w * zoom, part.h * zoom), grey)
