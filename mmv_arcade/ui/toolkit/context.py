"""The drawing context of the immediate-mode GUI. Positions are in points, from the top left.

The interface is rebuilt every frame: widgets read the game, draw, and add hit regions. So no value can go
stale, and there is no widget tree to keep in step with the game.
"""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from arcade import ArcadeContext
from PIL import Image

from mmv_arcade.i18n import translated
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.atlas import Atlas, AtlasFull, Region
from mmv_arcade.ui.toolkit.batches import rim_and_corners
from mmv_arcade.ui.toolkit.colour import WHITE, Colour, fade
from mmv_arcade.ui.toolkit.draw_cache import DrawCache, DrawnText, cached_drawing
from mmv_arcade.ui.toolkit.layout import Box, Column, Point
from mmv_arcade.ui.toolkit.renderer import QUAD, FillMode, UiRenderer
from mmv_arcade.ui.toolkit.text_cache import (
    SMALLEST,
    AtlasImage,
    TextCache,
    caret_offset,
    fit,
    text_width,
    wrap,
)

Align = Literal["left", "centre", "right"]
Action = Callable[[], object]

LEADING = 1.3
TWO_LINES = 12  # the least height of each line, where a label takes two
LONGEST_TEXT = 600  # characters; a level's description can be megabytes


class HitRegion(NamedTuple):
    """A box that responds to the pointer. With no action, it only blocks what lies under it."""

    box: Box
    id: str = ""  # lower case, the same in any language, and not always unique; code and levels use this
    name: str = ""  # what the player calls it: its label, or a description if it shows only an icon
    action: Action | None = None
    tip: str = ""
    draggable: bool = False  # its action is also called as the pointer is dragged


class TextInput(Protocol):
    """The widget that has keyboard focus."""

    enter: Action

    def type(self, text: str) -> None: ...

    def move(self, motion: int) -> None: ...

    def select_all(self) -> None: ...


class SpriteSheet(Protocol):
    """The application's sprites, by name."""

    atlas: Atlas

    def region(self, name: str) -> Region: ...


@dataclass
class DrawList:
    """The output of one frame's interface, from the bottom up."""

    quads: list[bytes] = field(default_factory=list)
    hit_regions: list[HitRegion] = field(default_factory=list)
    panels: list[Box] = field(default_factory=list)
    backgrounds: list[int] = field(default_factory=list)  # the index of each panel's background quad
    texts: list[DrawnText] = field(default_factory=list)
    text_input: TextInput | None = None
    modal_from: tuple[int, int] = (0, 0)  # the first panel and hit region that no modal has dimmed

    def hit_test(self, point: Point | None) -> HitRegion | None:
        return next((hit for hit in reversed(self.hit_regions) if point and hit.box.contains(point)), None)


class UiContext:
    def __init__(self, ctx: ArcadeContext, sprites: SpriteSheet, icons: Path) -> None:
        """`icons` is a folder of white PNG files, one for each icon."""
        self._sprites, self._text_cache = sprites, TextCache(ctx, icons)
        self.renderer = UiRenderer(ctx, self._text_cache.atlas, sprites.atlas)
        self.draw_cache = DrawCache()
        self.open_panel = -1  # its index in the draw list's panels
        self.draw_list = DrawList()
        self.screen = Box(0, 0, 1, 1)
        self.scale = 1.0  # pixels to the point
        self.pointer: Point | None = None
        self.hovered: HitRegion | None = None
        self.pressed = False
        self._versions: dict[Hashable, object] = {}  # of each changing image

    def build_ui(self, draw: Callable[["UiContext"], None]) -> None:
        if self._text_cache.is_full_of_old_text(len(self.draw_list.texts)):
            self._forget_text()
        self.draw_list = DrawList()
        self.draw_cache.next_frame()
        try:
            draw(self)
        except AtlasFull:  # of what is no longer shown
            self._forget_text()
            draw(self)

    def _forget_text(self) -> None:
        self._text_cache.clear()
        self.renderer.invalidate()
        self.draw_list, self.draw_cache, self.open_panel = DrawList(), DrawCache(), -1

    def flush(self) -> None:
        self.renderer.draw(
            self.draw_list.quads,
            self.draw_list.backgrounds,
            (self.screen.w * self.scale, self.screen.h * self.scale),
        )

    def hit_region(
        self,
        box: Box,
        id: str = "",
        name: str = "",
        action: Action | None = None,
        tip: str = "",
        draggable: bool = False,
    ) -> bool:
        """Add a hit region. Returns whether the pointer is on it."""
        id = id.lower()  # some hold a name from a level's script
        self.draw_list.hit_regions.append(
            HitRegion(box, id, translated(name), action, translated(tip), draggable)
        )
        return self.hovered is not None and (self.hovered.box, self.hovered.id) == (box, id)

    def is_on(self, id: str) -> bool:
        """Whether the pointer is on a widget with this id."""
        return self.hovered is not None and self.hovered.id == id.lower()

    @contextmanager
    def panel(
        self, x: float, y: float, w: float, h: float | None = None, *, pad: float = 16, solid: bool = True
    ) -> Iterator[Column]:
        """A panel behind whatever the block draws. With no height, it ends where the column does."""
        draw_list, column = self.draw_list, Column(x + pad, y + pad, w - 2 * pad)
        first_quad, first_region = len(draw_list.quads), len(draw_list.hit_regions)
        self.open_panel = len(draw_list.panels)
        yield column
        self.open_panel = -1

        box = Box(x, y, w, column.y + pad - y if h is None else h)
        contents = draw_list.quads[first_quad:]
        del draw_list.quads[first_quad:]
        self._panel_background(box)
        added = len(draw_list.quads) - first_quad
        draw_list.backgrounds[:] = [
            *(index + added * (index >= first_quad) for index in draw_list.backgrounds),
            len(draw_list.quads) - 1,
        ]
        draw_list.quads += contents
        draw_list.panels.append(box)
        if solid:
            draw_list.hit_regions.insert(first_region, HitRegion(box))

    def box(self, box: Box, tint: Colour, radius: float = 0, angle: float = 0) -> None:
        self._add(self._pixels(box), tint, radius=radius, angle=angle)

    def disc(self, x: float, y: float, radius: float, tint: Colour) -> None:
        self.box(Box.around(x, y, 2 * radius, 2 * radius), tint, radius)

    @cached_drawing
    def shadow(self, box: Box, radius: float, blur: float = 9) -> None:
        """Draw a drop shadow. Only its rim is drawn, since the box that casts it hides the rest."""
        pixels = self._pixels(box._replace(y=box.y + blur / 3))
        reach = 0.8 * blur + 1  # as in widget.vert
        wide, high, edge = box.w + 2 * reach, box.h + 2 * reach, reach + 1  # with a margin under the box
        parts: list[Region] = [(0, 0, 1, 1)]
        if min(box.w, box.h) > 2 * radius + 4:
            top, bottom = (edge - blur / 3) / high, 1 - (edge + blur / 3) / high
            parts = rim_and_corners(edge / wide, top, 1 - edge / wide, bottom, radius / wide, radius / high)
        for part in parts:
            self._add(pixels, theme.SHADOW, part, radius=radius, blur=blur)

    def line(self, start: Point, end: Point, width: float, tint: Colour) -> None:
        (x0, y0), (x1, y1), scale = start, end, self.scale
        length = math.dist(start, end) + width
        box = Box.around((x0 + x1) / 2 * scale, (y0 + y1) / 2 * scale, length * scale, width * scale)
        self._add(box, tint, radius=width / 2, angle=math.atan2(y1 - y0, x1 - x0))

    @cached_drawing
    def icon(self, name: str, x: float, y: float, size: float, tint: Colour = WHITE) -> None:
        image = self._text_cache.icon(name, round(size * self.scale))
        self._add_image(image, x * self.scale - image.width / 2, y * self.scale - image.height / 2, tint)

    def marker(self, icon: str, tint: Colour, at: Point, radius: float) -> None:
        """An icon on a disc with a white rim. It is one quad, since a map may have a hundred."""
        image = self._text_cache.marker(icon, tint, round(2 * radius * self.scale))
        self._add_image(
            image, at[0] * self.scale - image.width / 2, at[1] * self.scale - image.height / 2, WHITE
        )

    def sprite(self, name: str, box: Box, grey: bool = False, alpha: float = 1) -> None:
        region = self._sprites.region(name)
        self._add(
            self._pixels(box), fade(WHITE, alpha), region, FillMode.GREY_SPRITE if grey else FillMode.SPRITE
        )

    def cached_image(
        self, key: Hashable, render: Callable[[tuple[int, int]], Image.Image], box: Box, radius: float
    ) -> None:
        """Draw an image that `render` makes only once, at the box's size in pixels."""
        pixels = self._pixels(box)
        size = pixels[2:]
        image = self._text_cache.picture((key, size), lambda: render(size))
        self._add(pixels, WHITE, image.region, FillMode.TEXT, radius)

    def changing_image(
        self, key: Hashable, version: object, render: Callable[[tuple[int, int]], Image.Image], box: Box
    ) -> None:
        """Draw an image that is rendered again for each new version, into the same place in the atlas."""
        pixels = self._pixels(box)
        size = pixels[2:]
        image = self._text_cache.picture((key, size), lambda: render(size))
        if self._versions.setdefault((key, size), version) != version:
            self._versions[key, size] = version
            self._text_cache.atlas.overwrite(image.region, render(size))
            self.renderer.invalidate()
        self._add(pixels, WHITE, image.region, FillMode.TEXT)

    def measure(self, text: str, size: float) -> float:
        return text_width(translated(text), round(size * self.scale)) / self.scale

    def caret(self, text: str, index: int, size: float) -> float:
        """The x offset of a caret before `text[index]` from the line's left end, in either text direction."""
        return caret_offset(text, index, round(size * self.scale)) / self.scale

    @cached_drawing
    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = theme.BODY,
        tint: Colour = theme.INK,
        align: Align = "left",
        max_width: float = 900,
    ) -> float:
        """Draw one line, centred on y. If too wide it shrinks a little, then is cut. Returns its width."""
        text = translated(text)[:LONGEST_TEXT]
        text, pixels = fit(text, round(size * self.scale), min(max_width, 900) * self.scale)
        width = text_width(text, pixels) / self.scale
        x -= {"left": 0, "centre": width / 2, "right": width}[align]
        image = self._text_cache.text(text, pixels)
        self._add_image(image, x * self.scale, y * self.scale - image.height / 2, tint)
        self.draw_list.texts.append(DrawnText(text, Box(x, y - size / 2, width, size), self.open_panel))
        return width

    def label(
        self, text: str, box: Box, size: float = theme.BODY, tint: Colour = theme.INK, align: Align = "left"
    ) -> None:
        """Draw a text in a box: on one line if it can shrink to fit, or else small, and on two lines."""
        x, y = {"left": box.x, "centre": box.centre[0], "right": box.right}[align], box.centre[1]
        if self._shrinks_to(text, size, box.w):
            self.text(text, x, y, size, tint, align, box.w)
            return
        if box.h < 2 * TWO_LINES:
            self.text(text, x, y, min(size, theme.SMALL), tint, align, box.w)
            return
        size = min(size, box.h // 2 - 1, theme.SMALL)
        lines = self.wrap(text, box.w, size, 2, whole_words=True)
        for index, line in enumerate(lines):
            self.text(line, x, y + (index - (len(lines) - 1) / 2) * (size + 0.5), size, tint, align, box.w)

    def wrap(
        self, text: str, width: float, size: float = theme.BODY, max_lines: int = 6, whole_words: bool = False
    ) -> tuple[str, ...]:
        return wrap(
            translated(text)[:LONGEST_TEXT],
            round(size * self.scale),
            width * self.scale,
            max_lines,
            whole_words,
        )

    def paragraph(
        self,
        column: Column,
        text: str,
        size: float = theme.BODY,
        tint: Colour = theme.INK,
        *,
        max_lines: int = 6,
        centred: bool = False,
    ) -> None:
        """Draw wrapped text. One that is too long gets smaller letters, and more lines in the same height."""
        height, smallest = max_lines * round(size * LEADING), round(size * SMALLEST)
        while size > smallest and len(self.wrap(text, column.w, size, max_lines + 1)) > max_lines:
            size -= 1
            max_lines = height // round(size * LEADING)
        for line in self.wrap(text, column.w, size, max_lines):
            row = column.row(round(size * LEADING))
            x, y = row.centre
            self.text(line, x if centred else row.x, y, size, tint, "centre" if centred else "left", row.w)

    def _shrinks_to(self, text: str, size: float, width: float) -> bool:
        return text_width(translated(text), round(round(size * self.scale) * SMALLEST)) <= width * self.scale

    @cached_drawing
    def _panel_background(self, box: Box) -> None:
        self.shadow(box, theme.RADIUS)
        self.box(box, theme.PANEL, theme.RADIUS)

    def _pixels(self, box: Box) -> tuple[int, int, int, int]:
        (x, y, w, h), scale = box, self.scale
        return round(x * scale), round(y * scale), round(w * scale), round(h * scale)

    def _add_image(self, image: AtlasImage, left: float, top: float, tint: Colour) -> None:
        self._add((round(left), round(top), image.width, image.height), tint, image.region, FillMode.TEXT)

    def _add(
        self,
        pixels: tuple[float, float, float, float],
        tint: Colour,
        region: Region = (0, 0, 1, 1),
        fill: FillMode = FillMode.COLOUR,
        radius: float = 0,
        blur: float = 0,
        angle: float = 0,
    ) -> None:
        self.draw_list.quads.append(
            QUAD.pack(*pixels, *region, *tint, radius * self.scale, blur * self.scale, angle, fill)
        )
