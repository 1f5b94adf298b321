"""Draws networks and zones flat on the ground."""

from typing import Any

import numpy as np

from mmv_arcade.engine.tiles import Mask
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.props import Prop
from mmv_arcade.ui.render.road_shapes import mirrored_road
from mmv_arcade.ui.render.rows import IN_FRONT, faded, join, place
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.render.town.roads import PIPE_SIDE, decode_road, road_codes
from mmv_arcade.ui.render.town.roads import is_pipe as is_pipe
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour, colour, fade
from mmv_arcade.ui.toolkit.quads import Floats

PIPE_TINTS = (colour("#1F6FA8"), colour("#7FD6F5"))
ZONE_TINTS = (colour("#2FA65A"), theme.ORANGE, theme.BLUE, theme.PURPLE, theme.RED, theme.TEAL)
TOWN_TINTS = {
    "housing": colour("#1FA35A"),
    "commerce": colour("#2F86E8"),
    "industry": colour("#F5A300"),
    "farmland": colour("#96562A"),
}
SPARE_TINTS = (theme.PURPLE, theme.RED, theme.TEAL)  # for the zones that a script adds to those
BLOCK = 8  # the side of the "block" shape
DECK_DEPTH = 1.1  # a road over water must hide the waves, as paving would not


def zone_tint(script: Script, zone: str) -> Colour:
    if not TOWN_TINTS.keys() <= script.zones.keys():
        return ZONE_TINTS[list(script.zones).index(zone) % len(ZONE_TINTS)]
    others = [name for name in script.zones if name not in TOWN_TINTS]
    return TOWN_TINTS.get(zone) or SPARE_TINTS[others.index(zone) % len(SPARE_TINTS)]


def paving(sprites: Sprites, script: Script, land: Layers, vacant: Mask) -> Floats:
    """All the plots, roads and pipes of a map."""
    rows, codes = [], road_codes(script, land)
    for name, cells in land.zones.items():
        y, x = np.divmod(np.flatnonzero(cells & vacant), land.grid.width)
        rows.append(plot(sprites, script, name, x, y))
    for code in np.unique(codes[codes > 0]).tolist():
        y, x = np.divmod(np.flatnonzero(codes == code), land.grid.width)
        rows.append(road(sprites, code, x, y))
    return join([*rows, pipes(sprites, script, land)])


def plot(sprites: Sprites, script: Script, zone: str, x: Any, y: Any) -> Floats:
    """Empty plots of a zone. Every other zone is striped, so that colour is not the only cue."""
    at, tint = project(x + 0.5, y + 0.5), zone_tint(script, zone)
    pale = tuple(0.62 * part + 0.38 for part in tint)
    rows = [place(sprites.layer("tile"), *at, scale=0.94, tint=faded(pale, 0.8))]
    if list(script.zones).index(zone) % 2:
        rows.append(place(sprites.layer("stripes"), *at, scale=0.86, tint=fade(tint, 0.4)))
    return join([*rows, place(sprites.layer("ring"), *at, scale=0.83, tint=tint)])


def road(sprites: Sprites, code: int, x: Any, y: Any, depth: float = IN_FRONT) -> Floats:
    shape, (across, down) = mirrored_road(*decode_road(code))
    return place(sprites.layer(shape), *project(x + 0.5, y + 0.5), depth, axes=(across, 0, 0, down))


def bridge(code: int, x: int, y: int) -> list[Prop]:
    """The parapets of a road over water. Where roads turn or meet there are none."""
    _, (north, west, east, south) = decode_road(code)
    if (north or south) and (west or east):
        return []
    return [Prop("bridge-y" if north or south else "bridge-x", x + 0.5, y + 0.5, lit=True, flat=True)]


def pipes(sprites: Sprites, script: Script, land: Layers) -> Floats:
    return join(
        rows
        for name, network in land.networks.items()
        if is_pipe(script, name)
        for rows in _pipe(sprites, network.laid.reshape(land.grid.height, land.grid.width))
    )


def _pipe(sprites: Sprites, laid: Mask) -> list[Floats]:
    return [
        _band(sprites, laid, width, tint, PIPE_SIDE)
        for width, tint in zip((0.17, 0.08), PIPE_TINTS, strict=True)
    ]


def _band(sprites: Sprites, laid: Mask, width: float, tint: Colour, shift: float) -> Floats:
    """A square on each tile, and a strip to each east and south neighbour, so that every joint closes."""
    middle = 0.5 + shift
    return join(
        [
            _rectangles(sprites, laid, (middle, middle), (width, width), tint),
            _rectangles(sprites, laid[:, :-1] & laid[:, 1:], (middle + 0.5, middle), (1, width), tint),
            _rectangles(sprites, laid[:-1] & laid[1:], (middle, middle + 0.5), (width, 1), tint),
        ]
    )


def _rectangles(
    sprites: Sprites, where: Mask, middle: tuple[float, float], size: tuple[float, float], tint: Colour
) -> Floats:
    y, x = np.nonzero(where)
    axes = (*project(size[0] / BLOCK, 0), *project(0, size[1] / BLOCK))
    return place(sprites.layer("block"), *project(x + middle[0], y + middle[1]), axes=axes, tint=tint)
