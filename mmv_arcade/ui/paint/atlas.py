"""Many pictures in one texture.

Arcade's own atlas has no mipmaps, and sprites baked for the nearest zoom would glitter at the farthest.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from arcade import ArcadeContext
from PIL import Image
from pyglet import gl

Region = tuple[float, float, float, float]  # left, top, right, bottom, from 0 to 1
Size = tuple[int, int]


def read_image(path: Path) -> Image.Image:
    with Image.open(path) as file:
        image: Image.Image = file.convert("RGBA")
    return image


class AtlasFull(Exception):
    pass


@dataclass
class _Shelf:
    top: int
    height: int
    used: int = 0


class Atlas:
    def __init__(self, ctx: ArcadeContext, side: int, mipmaps: int = 0) -> None:
        self._side, self._mipmaps = side, mipmaps
        self._gutter = 1 << mipmaps  # one clear texel round each picture, even at the smallest size
        self._shelves: list[_Shelf] = []
        self._reserved: dict[Size, list[tuple[int, int]]] = {}
        shrink = ctx.LINEAR_MIPMAP_NEAREST if mipmaps else ctx.LINEAR
        self.texture = ctx.texture((side, side), filter=(shrink, ctx.LINEAR))
        # Reserve the smaller sizes without computing them, which takes long under software rendering.
        self.texture.use(0)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAX_LEVEL, mipmaps)
        for level in range(1, mipmaps + 1):
            size = side >> level
            gl.glTexImage2D(
                gl.GL_TEXTURE_2D, level, gl.GL_RGBA8, size, size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None
            )

    def reserve(self, sizes: Iterable[Size]) -> None:
        """Keep room for pictures of these sizes. Tallest first, they pack far tighter than as they come."""
        for cell in sorted(map(self._cell, sizes), key=lambda cell: cell[::-1], reverse=True):
            self._reserved.setdefault(cell, []).append(self._allot(*cell, slack=self._side))

    def add(self, image: Image.Image, margin: int = 0) -> Region:
        """The region takes in `margin` clear pixels on each side, for edges to fade into."""
        gutter = self._gutter
        width, height = self._cell(image.size)
        kept = self._reserved.get((width, height))
        left, top = kept.pop() if kept else self._allot(width, height, slack=0.3 * height)
        cell = Image.new("RGBa", (width, height))
        cell.paste(image.convert("RGBa"), (gutter, gutter))
        for level in range(self._mipmaps + 1):
            cell = cell.reduce(2) if level else cell
            self.texture.write(cell.tobytes(), level, (left >> level, top >> level, *cell.size))

        left, top, side = left + gutter, top + gutter, self._side
        right, bottom = left + image.width, top + image.height
        return (
            (left - margin) / side,
            (top - margin) / side,
            (right + margin) / side,
            (bottom + margin) / side,
        )

    def clear(self) -> None:
        self._shelves.clear()
        self._reserved.clear()

    def _cell(self, size: Size) -> Size:
        width, height = (-(-side // self._gutter) * self._gutter + 2 * self._gutter for side in size)
        return width, height

    def _allot(self, width: int, height: int, slack: float) -> tuple[int, int]:
        """A new shelf is begun sooner than use one that is taller by more than `slack`."""
        roomy = [
            shelf for shelf in self._shelves if shelf.height >= height and shelf.used + width <= self._side
        ]
        shelf = min(roomy, key=lambda shelf: shelf.height, default=None)
        top = sum(shelf.height for shelf in self._shelves)
        if (
            (shelf is None or shelf.height > height + slack)
            and top + height <= self._side
            and width <= self._side
        ):
            shelf = _Shelf(top, height)
            self._shelves.append(shelf)
        if shelf is None:
            raise AtlasFull
        shelf.used += width
        return shelf.used - width, shelf.top
