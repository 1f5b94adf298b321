"""Many pictures in one texture.

Arcade's own atlas has no mipmaps, and sprites baked for the nearest zoom would glitter at the farthest.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from arcade import ArcadeContext
from arcade.gl import Texture2D
from PIL import Image
from pyglet import gl

Region = tuple[float, float, float, float]  # left, top, right, bottom, from 0 to 1
Size = tuple[int, int]

TALLEST = 8192  # OpenGL 3.3 promises less, but the cards that offer it take this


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


class Shelves:
    """Finds room for boxes in rows."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._shelves: list[_Shelf] = []

    @property
    def filled(self) -> int:
        return sum(shelf.height for shelf in self._shelves)

    def allot(self, width: int, height: int, slack: float) -> tuple[int, int]:
        """A new shelf is begun sooner than use one that is taller by more than `slack`."""
        roomy = [
            shelf for shelf in self._shelves if shelf.height >= height and shelf.used + width <= self.width
        ]
        shelf = min(roomy, key=lambda shelf: shelf.height, default=None)
        top = self.filled
        if (
            (shelf is None or shelf.height > height + slack)
            and top + height <= self.height
            and width <= self.width
        ):
            shelf = _Shelf(top, height)
            self._shelves.append(shelf)
        if shelf is None:
            raise AtlasFull
        shelf.used += width
        return shelf.used - width, shelf.top

    def clear(self) -> None:
        self._shelves.clear()


class Atlas:
    def __init__(
        self, ctx: ArcadeContext, side: int, mipmaps: int = 0, reserved: Iterable[Size] = ()
    ) -> None:
        """It is square, or taller if pictures of the `reserved` sizes need it to be."""
        self._mipmaps = mipmaps
        self._gutter = 1 << mipmaps  # one clear texel round each picture, even at the smallest size
        self._shelves = Shelves(side, TALLEST)
        self._reserved: dict[Size, list[tuple[int, int]]] = {}
        # Tallest first, they pack far tighter than as they come.
        for cell in sorted(map(self._cell, reserved), key=lambda cell: cell[::-1], reverse=True):
            self._reserved.setdefault(cell, []).append(self._shelves.allot(*cell, slack=TALLEST))
        self._shelves.height = max(side, self._shelves.filled)
        self.texture = _blank_texture(ctx, (side, self._shelves.height), mipmaps)

    def add(self, image: Image.Image, margin: int = 0) -> Region:
        """The region takes in `margin` clear pixels on each side, for edges to fade into."""
        gutter = self._gutter
        width, height = self._cell(image.size)
        kept = self._reserved.get((width, height))
        left, top = kept.pop() if kept else self._shelves.allot(width, height, slack=0.3 * height)
        cell = Image.new("RGBa", (width, height))
        cell.paste(image.convert("RGBa"), (gutter, gutter))
        for level in range(self._mipmaps + 1):
            cell = cell.reduce(2) if level else cell
            self.texture.write(cell.tobytes(), level, (left >> level, top >> level, *cell.size))

        left, top = left + gutter, top + gutter
        right, bottom = left + image.width, top + image.height
        across, down = self.texture.size
        return (
            (left - margin) / across,
            (top - margin) / down,
            (right + margin) / across,
            (bottom + margin) / down,
        )

    def clear(self) -> None:
        self._shelves.clear()
        self._reserved.clear()

    def _cell(self, size: Size) -> Size:
        width, height = (-(-side // self._gutter) * self._gutter + 2 * self._gutter for side in size)
        return width, height


def _blank_texture(ctx: ArcadeContext, size: Size, mipmaps: int) -> Texture2D:
    shrink = ctx.LINEAR_MIPMAP_NEAREST if mipmaps else ctx.LINEAR
    edge = ctx.CLAMP_TO_EDGE
    texture = ctx.texture(size, filter=(shrink, ctx.LINEAR), wrap_x=edge, wrap_y=edge)
    # Reserve the smaller sizes without computing them, which takes long under software rendering.
    texture.use(0)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAX_LEVEL, mipmaps)
    for level in range(1, mipmaps + 1):
        width, height = (side >> level for side in size)
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, level, gl.GL_RGBA8, width, height, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None
        )
    return texture
