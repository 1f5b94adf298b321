"""Caches text and icons in an atlas, at the screen's resolution so that they are sharp at any scale.

HarfBuzz is imported only for text with uncommon letters, which keeps the launch quick.
"""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from arcade import ArcadeContext
from PIL import Image, ImageDraw, ImageFont

from mmv_arcade.ui.toolkit import letters
from mmv_arcade.ui.toolkit.atlas import Atlas, Region, read_image
from mmv_arcade.ui.toolkit.colour import Colour
from mmv_arcade.ui.toolkit.letters import is_mark, printable

LINE = 1.4  # the height of a line's image, in font sizes
SMALLEST = 0.8  # the fraction of its size that a line may shrink to
BASELINE = 1.05
SPARE_ROWS = 64  # of the atlas: room for the new lines of any one frame
COMMON = re.compile("[\x00-\x7f\xa0-\xff−…‘’“”]*")  # letters that the game's font is known to have
SPACES = re.compile(r"[^\S\u00a0\u202f]+")  # but for those that forbid a break, as in a Spanish price
UNSPACED = re.compile("[\u2e80-\u9fff\uff00-\uffef]")  # Chinese and Japanese
BETWEEN_IDEOGRAPHS = re.compile("(?<=[\u4e00-\u9fff])(?=[\u4e00-\u9fff])")


class AtlasImage(NamedTuple):
    region: Region
    width: int
    height: int


class TextCache:
    """An atlas of rendered lines, icons and images. Sizes are in pixels."""

    def __init__(self, ctx: ArcadeContext, icons: Path) -> None:
        self._icons = icons
        self.atlas = Atlas(ctx, 256, 4096)
        self._images: dict[Hashable, AtlasImage] = {}
        # As they were drawn, since the last `clear` and before it, which makes starting again quick.
        self._lines: dict[tuple[str, int], Image.Image] = {}
        self._earlier_lines: dict[tuple[str, int], Image.Image] = {}

    def clear(self) -> None:
        self.atlas.clear()
        self._images.clear()
        self._lines, self._earlier_lines = {}, self._lines

    def is_full_of_old_text(self, shown: int) -> bool:
        """Whether the atlas would soon grow, though few of its lines are `shown`. Growing holds a frame."""
        return len(self._lines) > 3 * shown + 100 and self.atlas.free_rows < SPARE_ROWS

    def text(self, text: str, size: int) -> AtlasImage:
        def draw() -> Image.Image:
            self._lines[text, size] = self._earlier_lines.get((text, size)) or _draw_text(text, size)
            return self._lines[text, size]

        return self.picture((text, size), draw)

    def icon(self, name: str, size: int) -> AtlasImage:
        return self.picture(("icon", name, size), lambda: _sized_icon(self._icons, name, size))

    def marker(self, icon: str, tint: Colour, size: int) -> AtlasImage:
        return self.picture(("marker", icon, tint, size), lambda: _draw_marker(self._icons, icon, tint, size))

    def picture(self, key: Hashable, draw: Callable[[], Image.Image]) -> AtlasImage:
        if key not in self._images:
            image = draw()
            self._images[key] = AtlasImage(self.atlas.add(image), *image.size)
        return self._images[key]


@cache
def icon_image(folder: Path, name: str) -> Image.Image:
    """The icon of this name, or a dot if its file cannot be read."""
    if image := read_image(folder / f"{name}.png"):
        return image
    dot = Image.new("RGBA", (64, 64), (255, 255, 255, 0))
    ImageDraw.Draw(dot).circle((31.5, 31.5), 16, "white")
    return dot


@lru_cache(maxsize=256)
def _sized_icon(folder: Path, name: str, size: int) -> Image.Image:
    return icon_image(folder, name).resize((size, size))


def _draw_marker(folder: Path, icon: str, tint: Colour, size: int) -> Image.Image:
    """Drawn four times as large and reduced, which smooths its edge."""
    side = 4 * size
    image, fill = (
        Image.new("RGBA", (side, side), (255, 255, 255, 0)),
        tuple(round(255 * part) for part in tint),
    )
    ImageDraw.Draw(image).ellipse((0, 0, side - 1, side - 1), fill, "white", round(side * 0.07))
    symbol = _sized_icon(folder, icon, round(side * 0.27) * 2)
    image.alpha_composite(symbol, ((side - symbol.width) // 2,) * 2)
    return image.reduce(4)


@lru_cache(maxsize=4096)
def text_width(text: str, size: int) -> float:
    if _is_simple(text):
        return _font(size).getlength(text)
    from mmv_arcade.ui.toolkit.shaping import shape

    return shape(text).width * size


def caret_offset(text: str, index: int, size: int) -> float:
    if _is_simple(text):
        return text_width(text[:index], size)
    from mmv_arcade.ui.toolkit.shaping import caret_in

    return caret_in(text, index) * size


@lru_cache(maxsize=2048)
def fit(text: str, size: int, width: float) -> tuple[str, int]:
    text = printable(text)
    smallest = round(size * SMALLEST)
    while text_width(text, size) > width and size > smallest:
        size -= 1
    return _truncate(text, size, width), size


@lru_cache(maxsize=512)
def wrap(text: str, size: int, width: float, max_lines: int, whole_words: bool = False) -> tuple[str, ...]:
    """Wrap text into lines. The last takes all that is left, and is cut if it could not shrink to fit."""
    lines: list[str] = []
    for gap, word in _words(text):
        if lines and (len(lines) == max_lines or text_width(lines[-1] + gap + word, size) <= width):
            lines[-1] += gap + word
        else:
            lines.append(word)
        # A long word, or a script without spaces, breaks where it meets the edge.
        while (
            not whole_words
            and len(lines) < max_lines
            and len(last := lines[-1]) > 1
            and (wide := text_width(last, size)) > width
        ):
            cut = max(1, int(len(last) * width / wide) - 1)
            while cut > 1 and is_mark(last[cut]):
                cut -= 1
            lines[-1:] = last[:cut], last[cut:]
    if lines and text_width(lines[-1], round(size * SMALLEST)) > width:
        lines[-1] = _truncate(lines[-1], size, width)
    return tuple(lines)


def _words(text: str) -> Iterator[tuple[str, str]]:
    """The pieces that a line may break between, each after its space if it has one."""
    for word in filter(None, SPACES.split(text)):
        parts = BETWEEN_IDEOGRAPHS.split(word)  # always a break, and far quicker to find
        first, *rest = (piece for part in parts for piece in _unbreakable(part))
        yield " ", first
        yield from (("", piece) for piece in rest)


@lru_cache(maxsize=4096)
def _unbreakable(word: str) -> tuple[str, ...]:
    """Split by Unicode's line breaking algorithm, UAX 14. Its tables are slow to import."""
    if len(word) == 1 or not UNSPACED.search(word):
        return (word,)
    from uniseg.linebreak import line_break_units  # type: ignore[import-untyped]

    return tuple(line_break_units(word))


def _truncate(text: str, size: int, width: float) -> str:
    while (wide := text_width(text, size)) > width and len(text) > 1:
        text = text[: min(len(text) - 2, max(0, int(len(text) * width / wide)))].rstrip() + "…"
    return text


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine; the other depends on what is installed.
    return ImageFont.truetype(letters.FONT, size, layout_engine=ImageFont.Layout.BASIC)


def _is_simple(text: str) -> bool:
    """Whether it needs no shaping: all is in the game's font, left to right, with no separate accent."""
    return bool(COMMON.fullmatch(text)) or all(map(_is_simple_letter, text))


@lru_cache(maxsize=4096)
def _is_simple_letter(letter: str) -> bool:
    from mmv_arcade.ui.toolkit.fonts import own_font

    in_order = unicodedata.bidirectional(letter) not in ("R", "AL") and not is_mark(letter)
    return in_order and bool(own_font().get_nominal_glyph(ord(letter)))


def _draw_text(text: str, size: int) -> Image.Image:
    picture, baseline = (int(text_width(text, size)) + 2, round(size * LINE)), round(size * BASELINE)
    if _is_simple(text):
        ink = Image.new("L", picture)
        ImageDraw.Draw(ink).text((0, baseline), text, fill=255, font=_font(size), anchor="ls")
    else:
        from mmv_arcade.ui.toolkit.shaping import draw_line

        ink = draw_line(text, size, picture, baseline)
    image = Image.new("RGBA", picture, "white")
    image.putalpha(ink)
    return image
