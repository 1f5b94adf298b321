"""Designers' own pictures, made into sprites with the same layers as the baked ones."""

import hashlib
from functools import cache
from typing import Any

from PIL import Image, ImageFilter

from mmv_arcade.formats import limits
from mmv_arcade.formats.png import decode_png
from mmv_arcade.sim.kinds import Picture
from mmv_arcade.ui.render.camera import RISE

# A picture is scaled to a tile's width, and its lowest half-width is the tile. These are in image pixels.
WIDTH, TALLEST, DENSITY = 256, 512, 2
SHADOW_SLANT, SHADOW_STRENGTH = 0.55, 0.3
GLOW = 16  # how far the night layer's halo spreads

ENTRIES: dict[str, dict[str, Any]] = {}  # by sprite, as in the manifest
IMAGES: dict[tuple[str, str], Image.Image] = {}  # by sprite and layer


@cache
def family_of(picture: Picture) -> str | None:
    """The family of a picture's one sprite. None if it is missing, damaged or blank."""
    try:
        body = _fitted(picture.day)
        lights = _fitted(picture.night) if picture.night else Image.new("RGBA", body.size)
    except ValueError:
        return None
    if not (solid := body.getbbox()):
        return None
    family = f"picture{hashlib.sha256(picture.day + picture.night).hexdigest()[:16]}"
    origin = body.width / 2, body.height - WIDTH / 4
    lights = lights.crop((0, 0, *body.size))
    halo = lights.crop((-GLOW, -GLOW, body.width + GLOW, body.height + GLOW)).convert("RGBa").reduce(4)
    layers = {
        "body": (body, origin, DENSITY),
        "emit": (lights, origin, DENSITY),
        "halo": (
            halo.filter(ImageFilter.GaussianBlur(GLOW / 8)).convert("RGBA"),
            ((origin[0] + GLOW) / 4, (origin[1] + GLOW) / 4),
            DENSITY / 4,
        ),
        "shadow": (_shadow(body, origin[1]), (origin[0] / 4, origin[1] / 4), DENSITY / 4),
    }
    boxes = {}
    for layer, (image, (x, y), density) in layers.items():
        left, top, right, bottom = image.getbbox() or (0, 0, 2, 2)
        IMAGES[f"{family}-0", layer] = image.crop((left, top, right, bottom))
        boxes[layer] = [side / density for side in (left - x, top - y, right - left, bottom - top)]
    roof = max(origin[1] - solid[1], 0) / DENSITY / RISE
    ENTRIES[f"{family}-0"] = {"layers": boxes, "wire": [0, 0, round(min(max(roof / 2, 0.2), 0.8), 2)]}
    return family


def _fitted(data: bytes) -> Image.Image:
    """As wide as a tile, unless it would then be too tall. Small pixel art keeps its hard edges."""
    image = decode_png(data, limits.PICTURE_SIDE).convert("RGBA")
    scale = min(WIDTH / image.width, TALLEST / image.height)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, Image.Resampling.NEAREST if scale >= 2 else Image.Resampling.LANCZOS)


def _shadow(body: Image.Image, ground: float) -> Image.Image:
    """The outline, laid flat and slanted to the right like the baked shadows, at a quarter of the size."""
    outline, ground, flat = body.getchannel("A").reduce(4), ground / 4, 0.3
    # From each pixel of the shadow to the one that casts it.
    cast = 1, SHADOW_SLANT / flat, -SHADOW_SLANT / flat * ground, 0, 1 / flat, ground - ground / flat
    size = outline.width + round(ground * SHADOW_SLANT) + 4, outline.height + 2
    alpha = outline.transform(size, Image.Transform.AFFINE, cast, Image.Resampling.BILINEAR)
    shadow = Image.new("RGBA", size, (20, 30, 50))
    shadow.putalpha(
        alpha.filter(ImageFilter.GaussianBlur(1)).point(lambda level: round(level * SHADOW_STRENGTH))
    )
    return shadow
