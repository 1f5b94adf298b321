"""The parts of the static layers that are out of date, to be drawn again a few in each frame."""

import numpy as np

from mmv_arcade.ui.toolkit.layout import Box

BLOCK = 256  # pixels; changes within one block are drawn together
OVERHEAD = 12_000  # the pixels that could be drawn in the time that it takes to set up a block


class RedrawQueue:
    def __init__(self) -> None:
        self._added: list[tuple[np.ndarray, bool]] = []
        self._blocks: dict[tuple[int, int], list[float]] = {}  # the edges of what is stale in each, in order

    def __bool__(self) -> bool:
        return bool(self._added or self._blocks)

    def add(self, edges: np.ndarray, first: bool = False) -> None:
        """Add parts of the world, as rows of left, top, right and bottom."""
        if len(edges):
            self._added.append((edges, first))

    def clear(self) -> None:
        self._added, self._blocks = [], {}

    def take(self, kept: Box, density: float, pixels: float) -> list[Box]:
        """The next boxes to draw: about so many pixels. What lies outside the `kept` area is dropped."""
        for edges, first in self._added:
            blocks = _by_block(edges, kept, BLOCK / density)
            for block in blocks.keys() & self._blocks.keys():
                old, new = self._blocks[block], blocks[block]
                blocks[block] = [*map(min, old[:2], new[:2]), *map(max, old[2:], new[2:])]
            self._blocks = blocks | self._blocks | blocks if first else self._blocks | blocks
        self._added, boxes = [], []
        while self._blocks and pixels > 0:
            left, top, right, bottom = self._blocks.pop(next(iter(self._blocks)))
            boxes.append(Box(left, top, right - left, bottom - top))
            pixels -= (right - left) * (bottom - top) * density**2 + OVERHEAD
        return boxes


def _by_block(edges: np.ndarray, kept: Box, side: float) -> dict[tuple[int, int], list[float]]:
    """For each block of the kept area, one box around the parts that lie in it."""
    blocks = {}
    for row in range(int(kept.y // side), int(kept.bottom // side) + 1):
        top, bottom = max(row * side, kept.y), min((row + 1) * side, kept.bottom)
        band = edges[(edges[:, 1] < bottom) & (edges[:, 3] > top)]
        for column in range(int(kept.x // side), int(kept.right // side) + 1) if len(band) else ():
            left, right = max(column * side, kept.x), min((column + 1) * side, kept.right)
            if len(own := band[(band[:, 0] < right) & (band[:, 2] > left)]):
                blocks[column, row] = [
                    *map(max, own[:, :2].min(axis=0).tolist(), (left, top)),
                    *map(min, own[:, 2:].max(axis=0).tolist(), (right, bottom)),
                ]
    return blocks
