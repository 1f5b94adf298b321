"""Particle effects for the `effect` events of rule scripts."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.rows import IN_FRONT, Shading, depth_at, faded, join, place
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, Colour, colour
from mmv_arcade.ui.toolkit.quads import Floats

MAX_INSTANCES = 400  # of one effect, at once
RETRIGGER = 0.45  # of an effect's life, before it can begin again on its tile


class EffectStyle(NamedTuple):
    sprite: str
    tint: Colour
    seconds: float
    pieces: int
    spread: float  # in tiles
    heights: tuple[float, float]  # at the start and the end, like the scales
    scales: tuple[float, float]
    shading: Shading = Shading.PLAIN
    opacity: Callable[[Any], Any] = lambda age: np.minimum(age * 8, 1) * (1 - age)


STYLES = {
    "dust": EffectStyle("puff", colour("#F4EAD6"), 1.1, 5, 0.45, (0.05, 0.3), (0.35, 0.8)),
    "sawdust": EffectStyle("puff", colour("#F0D28E"), 1.2, 4, 0.3, (0.2, 0.55), (0.15, 0.4)),
    "smoke": EffectStyle("puff", colour("#A9A4AC"), 2.6, 2, 0.12, (0.75, 1.7), (0.25, 0.8)),
    "coins": EffectStyle(
        "coin",
        WHITE,
        1.4,
        1,
        0,
        (0.6, 1.1),
        (0.7, 0.7),
        Shading.LIGHT,
        lambda age: np.minimum((1 - age) * 3, 1),
    ),
    "flames": EffectStyle(
        "flame",
        WHITE,
        1.4,
        4,
        0.26,
        (0.3, 0.55),
        (1.7, 1.1),
        Shading.LIGHT,
        lambda age: np.sin(age * np.pi) ** 0.4,
    ),
}
SPARKLE = EffectStyle("spark", theme.YELLOW, 1.0, 5, 0.35, (0.4, 0.9), (0.3, 0.1), Shading.LIGHT)


class RuleEffects:
    """The particle effects that a script's rules have started, and that are still playing."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._began: dict[EffectStyle, np.ndarray] = {}  # rows of a cell and a time

    def begin(self, name: str, cells: np.ndarray, time: float) -> None:
        """Start an effect on these cells. At 8x a rule fires more often, but its effect plays no faster."""
        style = STYLES.get(name.casefold(), SPARKLE)
        live = self._began.get(style, np.zeros((0, 2)))
        fresh = np.setdiff1d(cells, live[time - live[:, 1] < style.seconds * RETRIGGER, 0])
        fresh = fresh[: max(MAX_INSTANCES - len(live), 0)]
        self._began[style] = np.concatenate([live, np.stack([fresh, np.full(len(fresh), time)], axis=1)])

    def rows(self, sprites: Sprites, time: float) -> Floats:
        self._began = {style: live[time - live[:, 1] < style.seconds] for style, live in self._began.items()}
        return join(
            self._draw(sprites, style, live, time) for style, live in self._began.items() if live.size
        )

    def _draw(self, sprites: Sprites, style: EffectStyle, live: np.ndarray, time: float) -> Floats:
        cells, began = live.T[:, :, None]
        age, heading = (time - began) / style.seconds, np.arange(style.pieces) * 2.4 + began * 5 + cells
        y, x = np.divmod(cells, self._width)
        reach = style.spread * (0.6 + 0.4 * age)
        z, scale = (np.interp(age, (0, 1), ends) for ends in (style.heights, style.scales))
        at = project(
            x + 0.5 + np.cos(heading) * reach, y + 0.5 + np.sin(heading) * reach, z + 0.1 * np.sin(heading)
        )
        depth = IN_FRONT if style.shading is Shading.LIGHT else depth_at(x, y) + 1.6
        return place(
            sprites.layer(style.sprite),
            *at,
            depth,
            scale=scale,
            tint=faded(style.tint, style.opacity(age)),
            shading=style.shading,
        )
