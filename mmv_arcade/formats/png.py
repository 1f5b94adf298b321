"""Decoding a PNG file that someone else made."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image


def decode_png(data: bytes, longest_side: int) -> Image:
    """Its size is checked before any pixel is unpacked. Raises ValueError, with the cause."""
    from PIL.PngImagePlugin import PngImageFile  # a game with no window rarely needs Pillow

    try:
        image = PngImageFile(io.BytesIO(data))
        if max(image.size) <= longest_side:
            image.load()
            return image
    except (OSError, SyntaxError, ValueError):
        raise ValueError("this is not a PNG picture, or it is damaged") from None
    size = f"{image.width:,} by {image.height:,} pixels"
    raise ValueError(f"the picture is {size}, above the limit of {longest_side:,} a side")
