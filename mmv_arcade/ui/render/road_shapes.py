"""The picture of each kind of road tile, computed from the roads that meet on it."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Arms = tuple[int, ...]  # north, west, east, south; each is NONE, STREET or AVENUE
Field = NDArray[Any]  # of floats

NONE, STREET, AVENUE = range(3)
HALF_WIDTHS = (0.0, 0.25, 0.40)  # of the tarmac, in tiles
PAVEMENTS = (0.0, 0.15, 0.085)
HEADINGS = ((0, -1), (-1, 0), (1, 0), (0, 1))
SIZE = 288, 144  # pixels; the tile is 256 by 128
PIXEL = 1 / 110  # in tiles
OVERLAP = 0.045  # into the next tile, so that no seam shows from afar
PAVEMENT, GUTTER, TARMAC = (228, 220, 200), (92, 95, 108), ((0, 0, 0), (123, 127, 140), (104, 108, 123))
WHITE_PAINT, YELLOW_PAINT = (246, 239, 216), (255, 205, 84)

# The mirror images of a tile: which arm each arm becomes, and the signs of the screen's axes.
_MIRRORS = (
    ((0, 1, 2, 3), (1, 1)),
    ((1, 0, 3, 2), (-1, 1)),
    ((2, 3, 0, 1), (1, -1)),
    ((3, 2, 1, 0), (-1, -1)),
)
ALL_ROADS = [(own, arms) for own in (STREET, AVENUE) for arms in product(range(own + 1), repeat=4)]


def road_name(own: int, arms: Arms) -> str:
    return f"road-{own}-{''.join(map(str, arms))}"


def mirrored_road(own: int, arms: Arms) -> tuple[str, tuple[int, int]]:
    """The shape that shows a tile, and the signs of its axes. Mirror images share one, to save the atlas."""
    return min((road_name(own, tuple(arms[arm] for arm in order)), signs) for order, signs in _MIRRORS)


def road_image(own: int, arms: Arms) -> Image.Image:
    down, across = np.mgrid[: SIZE[1], : SIZE[0]].astype(np.float32)
    across, down = (across + 0.5 - SIZE[0] / 2) / 256, (down + 0.5 - SIZE[1] / 2) / 128
    inside = np.maximum(abs(down + across), abs(down - across)) < 0.5 + OVERLAP
    x, y = (down + across)[inside], (down - across)[inside]
    present = [arm for arm in range(4) if arms[arm]]
    is_bend = len(present) == 2 and sum(present) != 3 and arms[present[0]] == arms[present[1]]
    edge, white, yellow = _bend(x, y, present, arms[present[0]]) if is_bend else _arms(x, y, own, arms)

    colours = np.empty((len(x), 4), dtype=np.float32)
    colours[:, :3], colours[:, 3] = PAVEMENT, 255 * _cover(edge - PAVEMENTS[max(*arms, STREET)])
    for tint, cover in (
        (GUTTER, _cover(edge)),
        (TARMAC[own], _cover(edge + 0.016)),
        (WHITE_PAINT, white * _cover(edge + 0.03)),
        (YELLOW_PAINT, yellow),
    ):
        colours[:, :3] += (np.array(tint, dtype=np.float32) - colours[:, :3]) * cover[:, None]
    pixels = np.zeros((*inside.shape, 4), dtype=np.uint8)
    pixels[inside] = colours
    return Image.fromarray(pixels)


def _bend(x: Field, y: Field, present: list[int], kind: int) -> tuple[Field, Field, Field]:
    """A quarter circle about the corner between two arms."""
    corner_x, corner_y = np.sum([HEADINGS[arm] for arm in present], axis=0).tolist()
    x, y = 0.5 - x * corner_x, 0.5 - y * corner_y
    aside = np.hypot(x, y) - 0.5
    return abs(aside) - HALF_WIDTHS[kind], *_lane_lines(np.arctan2(y, x) * 2 / np.pi, aside, kind)


def _arms(x: Field, y: Field, own: int, arms: Arms) -> tuple[Field, Field, Field]:
    """The distance outside the tarmac, and the cover of the white and the yellow paint."""
    count = np.count_nonzero(arms)
    middle = np.hypot(x, y) - (HALF_WIDTHS[own] if count > 1 else max(HALF_WIDTHS[own], 0.3))
    edges, white, yellow = [np.ones_like(x), np.ones_like(x)], np.zeros_like(x), np.zeros_like(x)
    for (east, south), kind in zip(HEADINGS, arms, strict=True):
        if not kind:
            continue
        along, aside = x * east + y * south, x * south - y * east
        edges[east != 0] = np.minimum(
            edges[east != 0], np.hypot(np.minimum(along, 0), aside) - HALF_WIDTHS[kind]
        )
        crossing = HALF_WIDTHS[max(arms[0], arms[3]) if east else max(arms[1], arms[2])]
        start = min(crossing + 0.06, 0.35) if crossing else 0
        if count > 2:
            stripes = _cover(abs((aside + 0.05) % 0.1 - 0.05) - 0.026) * _cover(
                abs(along - start - 0.05) - 0.05
            )
            white += stripes * _cover(abs(aside) - HALF_WIDTHS[kind] + 0.02)
            start += 0.13
        lines = _lane_lines(along, aside, kind)
        white, yellow = white + lines[0] * (along >= start), yellow + lines[1] * (along >= start)
    rounding = np.maximum(0.12 - abs(edges[0] - edges[1]), 0) ** 2 / 0.48 if count > 2 else 0
    return np.minimum(np.minimum(*edges) - rounding, middle), white.clip(0, 1), yellow.clip(0, 1)


def _lane_lines(along: Field, aside: Field, kind: int) -> tuple[Field, Field]:
    dashes = _cover(abs((along + 0.25) % 0.5 - 0.25) - 0.11)
    if kind == STREET:
        return dashes * _cover(abs(aside) - 0.013), np.zeros_like(along)
    return dashes * _cover(abs(abs(aside) - 0.2) - 0.01), _cover(abs(abs(aside) - 0.018) - 0.009)


def _cover(outside: Field) -> Field:
    """How much of a pixel a shape covers, from the pixel's distance outside it."""
    return (0.5 - outside / PIXEL).clip(0, 1)
