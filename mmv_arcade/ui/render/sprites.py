"""The baked sprites, loaded as they are first drawn. docs/art.md describes their manifest."""

import json
import math
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from arcade import ArcadeContext
from PIL import Image, ImageDraw

from mmv_arcade.content.window_names import family_of
from mmv_arcade.engine.pausing import pause
from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.ui.render import pictures
from mmv_arcade.ui.render.shapes import SHAPES
from mmv_arcade.ui.toolkit.atlas import TALLEST, WIDTH, Atlas, Region, read_image

FOLDER = RESOURCES / "sprites"
DECODERS = 2  # threads
MARGIN, MOST_MARGIN = 2, 4  # clear around each sprite: in the world, and in texels
WIDEST = 5120  # of the atlas, for a player who has seen nearly every sprite since the launch
PICTURE_PIXELS = 2_000_000  # that the baked sprites leave free in the smallest atlas


class SpriteLayer(NamedTuple):
    """An image's region in the atlas, and its box relative to the sprite's origin at zoom 1."""

    region: Region
    left: float
    top: float
    width: float
    height: float

    def trimmed(self, texels: float) -> "SpriteLayer":
        """Without this much of its margin on each side."""
        left, top, right, bottom = self.region
        edge = texels * self.width / (right - left)
        region = left + texels, top + texels, right - texels, bottom - texels
        return SpriteLayer(
            region, self.left + edge, self.top + edge, self.width - 2 * edge, self.height - 2 * edge
        )


class _Manifest(dict[str, Any]):
    """It lists the baked sprites, and also answers for designers' pictures."""

    def __missing__(self, name: str) -> Any:
        return pictures.ENTRIES[name]


@cache
def manifest() -> dict[str, Any]:
    return _Manifest(json.loads((FOLDER / "sprites.json").read_text(encoding="utf-8")))


def variants(family: str) -> list[str]:
    """The sprite names of a family: `city-2` has `city-2-0`, `city-2-1`..."""
    return _families().get(family) or [name for name in [f"{family}-0"] if name in pictures.ENTRIES]


@cache
def _families() -> dict[str, list[str]]:
    families: dict[str, list[str]] = {}
    for name in sorted(manifest()):
        families.setdefault(family_of(name), []).append(name)
    return families


def covers(name: str, x: float, y: float) -> bool:
    """Whether a sprite's body is solid at this point, measured from its origin at zoom 1."""
    left, top, width, height = manifest()[name]["layers"]["body"]
    if not (left <= x < left + width and top <= y < top + height):
        return False
    alpha = _silhouette(name)
    return bool(
        alpha.getpixel((int((x - left) / width * alpha.width), int((y - top) / height * alpha.height)))
    )


@cache
def _silhouette(name: str) -> Image.Image:
    return _open(name, "body").getchannel("A").point(lambda alpha: alpha > 100)


def _image(name: str, layer: str) -> Image.Image:
    return SHAPES[name]() if name in SHAPES else _open(name, layer)


def _open(name: str, layer: str) -> Image.Image:
    if name in pictures.ENTRIES:
        return pictures.IMAGES[name, layer]
    return read_image(FOLDER / f"{name}.{layer}.png") or _placeholder(name, layer)


def _placeholder(name: str, layer: str) -> Image.Image:
    """A grey shape for a body, so that a building can still be seen and clicked. Other layers are clear."""
    *_, width, height = manifest()[name]["layers"][layer]
    image = Image.new("RGBA", (math.ceil(width), math.ceil(height)))
    if layer == "body":
        ImageDraw.Draw(image).ellipse((0, 0, *image.size), "#9AA3AD")
    return image


class Sprites:
    _room_for_pictures = PICTURE_PIXELS

    def __init__(self, ctx: ArcadeContext) -> None:
        tallest = min(ctx.info.MAX_TEXTURE_SIZE, 2 * TALLEST)
        self.atlas = Atlas(ctx, 1280, tallest, mipmaps=3, widest=WIDEST)
        self._room_for_pictures += (tallest - TALLEST) * WIDTH // 2
        self._layers: dict[tuple[str, str], SpriteLayer] = {}

    def has(self, name: str, layer: str) -> bool:
        return layer in manifest()[name]["layers"]

    def layer(self, name: str, layer: str = "body") -> SpriteLayer:
        if (name, layer) not in self._layers:
            self._layers[name, layer] = self._add(name, layer, _image(name, layer))
        return self._layers[name, layer]

    def preload(self, layers: Iterable[tuple[str, str]]) -> None:
        """Load these layers, by sprite and layer name. Threads decode them while the atlas is written."""
        if missing := [key for key in dict.fromkeys(layers) if key not in self._layers]:
            with ThreadPoolExecutor(DECODERS) as pool:
                for key, image in zip(missing, pool.map(lambda key: _image(*key), missing), strict=True):
                    pause()
                    self._layers[key] = self._layers.get(key) or self._add(*key, image)

    def region(self, name: str) -> Region:
        """Where the sprite's body is in the atlas."""
        return self.layer(name).region

    def bodies(self, names: Sequence[str], which: Any = slice(None)) -> SpriteLayer:
        """The sprites' bodies as one layer of arrays, to place them all at once.

        `which` indexes the names.
        """
        return SpriteLayer._make(
            np.array(column)[which] for column in zip(*map(self.layer, names), strict=True)
        )

    def _add(self, name: str, layer: str, image: Image.Image) -> SpriteLayer:
        if name in SHAPES:
            left, top, width, height = -image.width / 4, -image.height / 4, image.width / 2, image.height / 2
        else:
            left, top, width, height = manifest()[name]["layers"][layer]
        if name in pictures.ENTRIES:
            # The atlas never lets go of anything, so past this many, pictures are drawn coarsely.
            image = image if self._room_for_pictures > 0 else image.reduce(8)
            self._room_for_pictures -= image.width * image.height
        margin = min(math.ceil(MARGIN * image.width / width), MOST_MARGIN)
        edge = margin * width / image.width
        return SpriteLayer(
            self.atlas.add(image, margin), left - edge, top - edge, width + 2 * edge, height + 2 * edge
        )
