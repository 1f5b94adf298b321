"""Draws networks and zones flat on the ground."""

import numpy as np

from mmv_arcade.engine.tiles import Mask
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.countryside import KERB, PAINT, TARMAC
from mmv_arcade.ui.render.rows import join, place
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour, colour, fade
from mmv_arcade.ui.toolkit.quads import Floats

PIPE_SIDE = -0.36  # a pipe keeps to the verge, so that it shows where it shares a tile with a road
PIPE_TINTS = (colour("#1F6FA8"), colour("#7FD6F5"))
ZONE_TINTS = (colour("#2FA65A"), theme.ORANGE, theme.BLUE, theme.PURPLE, theme.RED, theme.TEAL)
BLOCK = 8  # the side of the "block" shape


def is_pipe(script: Script, network: str) -> bool:
    return (script.networks[network].look or network) == "pipe"


def zone_tint(script: Script, zone: str) -> Colour:
    return ZONE_TINTS[list(script.zones).index(zone) % len(ZONE_TINTS)]


def paving(sprites: Sprites, script: Script, land: Layers, vacant: Mask) -> Floats:
    rows = []
    for index, (name, cells) in enumerate(land.zones.items()):
        y, x = np.divmod(np.flatnonzero(cells & vacant), land.grid.width)
        at, tint = project(x + 0.5, y + 0.5), zone_tint(script, name)
        # Every other zone is striped, so that colour is not the only cue.
        rows.append(
            place(sprites.layer("stripes" if index % 2 else "tile"), *at, scale=0.9, tint=fade(tint, 0.42))
        )
        rows.append(place(sprites.layer("ring"), *at, scale=0.8, tint=fade(tint, 0.8)))
    for name in sorted(land.networks, key=lambda name: is_pipe(script, name)):
        laid = land.networks[name].laid.reshape(land.grid.height, land.grid.width)
        rows += _pipe(sprites, laid) if is_pipe(script, name) else _road(sprites, laid)
    return join(rows)


def _road(sprites: Sprites, laid: Mask) -> list[Floats]:
    return [_band(sprites, laid, 0.94, KERB), _band(sprites, laid, 0.68, TARMAC), _dashes(sprites, laid)]


def _pipe(sprites: Sprites, laid: Mask) -> list[Floats]:
    return [
        _band(sprites, laid, width, tint, PIPE_SIDE)
        for width, tint in zip((0.17, 0.08), PIPE_TINTS, strict=True)
    ]


def _band(sprites: Sprites, laid: Mask, width: float, tint: Colour, shift: float = 0) -> Floats:
    """A square on each tile, and a strip to each east and south neighbour, so that every joint closes."""
    middle = 0.5 + shift
    return join(
        [
            _rectangles(sprites, laid, (middle, middle), (width, width), tint),
            _rectangles(sprites, laid[:, :-1] & laid[:, 1:], (middle + 0.5, middle), (1, width), tint),
            _rectangles(sprites, laid[:-1] & laid[1:], (middle, middle + 0.5), (width, 1), tint),
        ]
    )


def _dashes(sprites: Sprites, laid: Mask) -> Floats:
    return join(
        [
            _rectangles(sprites, laid[:, :-1] & laid[:, 1:], (1, 0.5), (0.36, 0.04), PAINT),
            _rectangles(sprites, laid[:-1] & laid[1:], (0.5, 1), (0.04, 0.36), PAINT),
        ]
    )


def _rectangles(
    sprites: Sprites, where: Mask, middle: tuple[float, float], size: tuple[float, float], tint: Colour
) -> Floats:
    y, x = np.nonzero(where)
    axes = (*project(size[0] / BLOCK, 0), *project(0, size[1] / BLOCK))
    return place(sprites.layer("block"), *project(x + middle[0], y + middle[1]), axes=axes, tint=tint)
