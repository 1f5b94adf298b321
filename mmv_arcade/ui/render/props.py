"""Props: static sprites that stand on the ground."""

from collections import defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.pausing import pause, pausing
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.rows import Shading, depth_at, join, place
from mmv_arcade.ui.render.sprites import SpriteLayer, Sprites, variants
from mmv_arcade.ui.toolkit.colour import WHITE, colour, fade
from mmv_arcade.ui.toolkit.quads import Floats

FLAT_DEPTH = 1.2  # over the ground, under marks
LAMPLIGHT_DEPTH = 1.25  # of the light that a building casts on the ground, and of nothing else
HALO, LOW_HALO = 0.55, 120  # its strength, up to this height
LAMPLIGHT = colour("#FFA054", 0.5)


class Prop(NamedTuple):
    sprite: str
    x: float
    y: float
    shading: Shading = Shading.PLAIN
    lit: bool = False  # whether its lamps shine at night
    scale: float = 1.0
    flat: bool = False
    share: float = 1.0  # of its width that is drawn, from the left


class PropRows(NamedTuple):
    shadows: Floats
    bodies: Floats  # with their lamps, which come after them at the same depth
    halos: Floats


def tile_random(tile: Tile, salt: int) -> float:
    """A number from 0 to 1, hashed from the tile and the salt. It uses none of the game's randomness."""
    bits = (tile.x * 0x9E3779B1 + tile.y * 0x85EBCA77 + salt * 0xC2B2AE3D + 0x27D4EB2F) & 0xFFFFFFFF
    for multiplier in (0x7FEB352D, 0x846CA68B):
        bits = (bits ^ bits >> 16) * multiplier & 0xFFFFFFFF
    return (bits ^ bits >> 16) / 2**32


def variant(family: str, roll: float) -> str:
    names = variants(family)
    return names[int(roll * len(names))]


def _left_part(sprites: Sprites, name: str, layer: str, share: float) -> SpriteLayer:
    """A layer, cut where this share of the body's width ends."""
    body, whole = sprites.layer(name), sprites.layer(name, layer)
    kept = min(max((body.left + body.width * share - whole.left) / whole.width, 0), 1)
    left, top, right, bottom = whole.region
    return whole._replace(region=(left, top, left + (right - left) * kept, bottom), width=whole.width * kept)


class GroundCover(NamedTuple):
    """What covers the land between buildings: fields, the tiles that they take, and paving."""

    props: list[Prop]
    cleared: Set[Tile]
    paving: Floats


def prop_rows(sprites: Sprites, props: Sequence[Prop]) -> PropRows:
    groups: dict[tuple[str, Shading, bool, bool, float], list[tuple[float, float, float]]] = defaultdict(list)
    for prop in pausing(props):
        groups[prop.sprite, prop.shading, prop.lit, prop.flat, prop.share].append(
            (prop.x, prop.y, prop.scale)
        )

    sprites.preload(
        (name, layer)
        for name, _, lit, _, _ in groups
        for layer in ("shadow", "body", *(("emit", "halo") if lit else ()))
        if sprites.has(name, layer)
    )
    shadows, bodies, halos = [], [], []
    for (name, shading, lit, flat, share), members in groups.items():
        pause()
        x, y, scale = np.array(members).T
        at, depth = project(x, y), FLAT_DEPTH if flat else depth_at(x, y)
        if share < 1:
            for layer, own in (("body", shading), ("emit", Shading.LIGHT))[: 1 + sprites.has(name, "emit")]:
                bodies.append(
                    place(_left_part(sprites, name, layer, share), *at, depth, scale=scale, shading=own)
                )
            continue
        shadows.append(place(sprites.layer(name, "shadow"), *at, scale=scale))
        bodies.append(place(sprites.layer(name), *at, depth, scale=scale, shading=shading))
        if lit and sprites.has(name, "emit"):
            bodies.append(place(sprites.layer(name, "emit"), *at, depth, scale=scale, shading=Shading.LIGHT))
            pool, axes = sprites.layer("lamplight"), (3.45, 0, 0, 1.76)
            bodies.append(place(pool, *at, LAMPLIGHT_DEPTH, axes=axes, tint=LAMPLIGHT, shading=Shading.LIGHT))
            halo = sprites.layer(name, "halo")
            strength = HALO * min(LOW_HALO / halo.height, 1)  # tall halos overlap, and add up
            halos.append(place(halo, *at, scale=scale, tint=fade(WHITE, strength), shading=Shading.LIGHT))
    return PropRows(join(shadows), join(bodies), join(halos))
