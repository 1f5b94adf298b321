"""Sprite instances as rows of floats, in the shaders' layout. Any argument may be an array."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mmv_arcade.ui.render.camera import HALF_HEIGHT
from mmv_arcade.ui.render.sprites import SpriteLayer
from mmv_arcade.ui.toolkit.colour import WHITE
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.quads import Floats

ATTRIBUTES = ("origin", "sides", "region", "tint")
NO_ROWS: Floats = np.zeros((0, 16), dtype=np.float32)

# Depths. A dynamic sprite is hidden where the static layers have a greater depth; the ground's is 1.
IN_THE_SKY, ON_THE_GROUND, IN_FRONT = 0.5, 1.5, 1e6


class Shading(IntEnum):
    PLAIN = 0
    GREY = 1
    RED = 2
    LIGHT = 3  # emissive: not dimmed at night


def depth_at(x: Any, y: Any) -> Any:
    return 10 + x + y


def depth_over_roofs(down: Any) -> Any:
    """The depth, at this y of the world, of something that a tower in front hides and a house does not."""
    return depth_at(down / HALF_HEIGHT, 2.2)


def place(
    layer: SpriteLayer,
    x: ArrayLike,
    y: ArrayLike,
    depth: ArrayLike = IN_FRONT,
    *,
    scale: ArrayLike = 1.0,
    axes: tuple[Any, Any, Any, Any] = (1.0, 0.0, 0.0, 1.0),
    tint: ArrayLike = WHITE,
    shading: ArrayLike = Shading.PLAIN,
) -> Floats:
    """Rows that put a layer's origin at a world point. `axes` are its right and down vectors."""
    by = scale if isinstance(scale, float) else np.asarray(scale)  # plain numbers are far quicker
    right_x, right_y, down_x, down_y = (part * by for part in axes)
    x, y = np.asarray(x), np.asarray(y)
    return _rows(
        x + right_x * layer.left + down_x * layer.top,
        y + right_y * layer.left + down_y * layer.top,
        depth,
        shading,
        right_x * layer.width,
        right_y * layer.width,
        down_x * layer.height,
        down_y * layer.height,
        region=layer.region,
        tint=tint,
    )


def strokes(
    layer: SpriteLayer, start: Any, end: Any, width: Any, tint: ArrayLike, depth: ArrayLike = IN_FRONT
) -> Floats:
    """Lines between two arrays of world points, with the layer's middle as their cross-section."""
    along = end - start
    side = along[..., ::-1] * (-1, 1) * width / np.maximum(np.hypot(along[..., :1], along[..., 1:]), 1e-6)
    left, top, right, bottom = layer.region
    corner, middle = start - side / 2, (left + right) / 2
    columns = (
        corner[..., 0],
        corner[..., 1],
        depth,
        Shading.LIGHT,
        *np.moveaxis(along, -1, 0),
        *np.moveaxis(side, -1, 0),
    )
    return _rows(*columns, region=(middle, top, middle, bottom), tint=tint)


def turned(angle: ArrayLike) -> tuple[Any, Any, Any, Any]:
    cos, sin = np.cos(angle), np.sin(angle)
    return cos, sin, -sin, cos


def faded(tint: ArrayLike, alpha: ArrayLike) -> Any:
    """An array of tints, one for each alpha."""
    return np.asarray(alpha)[..., None] * tint


def join(parts: Iterable[Floats]) -> Floats:
    return np.concatenate([NO_ROWS, *parts])


def any_recoloured(rows: Floats) -> bool:
    shading = rows[:, 3]
    return bool(((shading == Shading.GREY.value) | (shading == Shading.RED.value)).any())


def within(rows: Floats, view_box: Box) -> Floats:
    """Cull the rows that lie outside the view."""
    x, y, _, _, right_x, right_y, down_x, down_y = rows[:, :8].T
    middle_x, middle_y = view_box.centre
    across = abs(2 * (x - middle_x) + right_x + down_x) < abs(right_x) + abs(down_x) + view_box.w
    down = abs(2 * (y - middle_y) + right_y + down_y) < abs(right_y) + abs(down_y) + view_box.h
    return rows.compress(across & down, axis=0)


def outside(rows: Floats, boxes: Sequence[Box]) -> Floats:
    """Cull the rows that lie wholly inside any of the boxes."""
    left, top, right, bottom = edges_of(rows).T
    x, y, w, h = np.array(boxes, dtype=np.float32).reshape(-1, 4).T[..., None]
    return rows.compress(~((left > x) & (top > y) & (right < x + w) & (bottom < y + h)).any(axis=0), axis=0)


def bounding_box(rows: Floats) -> Box:
    origin, right, down = rows[:, :2], rows[:, 4:6], rows[:, 6:8]
    corners = np.vstack([origin, origin + right, origin + down, origin + right + down])
    return Box(*corners.min(axis=0).tolist(), *np.ptp(corners, axis=0).tolist())


def edges_of(rows: Floats) -> Floats:
    """The left, top, right and bottom of each row."""
    origin, right, down = rows[:, :2], rows[:, 4:6], rows[:, 6:8]
    return np.hstack([origin + pick(right, 0) + pick(down, 0) for pick in (np.minimum, np.maximum)])


def _rows(*columns: ArrayLike, region: ArrayLike, tint: ArrayLike) -> Floats:
    rows = np.empty((*np.broadcast(*columns).shape, 16), dtype=np.float32)
    for index, column in enumerate(columns):
        rows[..., index] = column
    rows[..., 8:12] = region
    rows[..., 12:] = tint
    return rows.reshape(-1, 16)
