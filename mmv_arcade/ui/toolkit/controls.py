"""Basic widgets: buttons, switches, bars, badges and tags."""

from collections.abc import Callable, Iterator, Sequence

from mmv_arcade.i18n import _
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import BLACK, WHITE, Colour, fade, mix
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.draw_cache import cached_drawing
from mmv_arcade.ui.toolkit.layout import Box, Column, Point

LIP = 4  # the height of a button's raised edge


def button(
    ui: UiContext,
    box: Box,
    id: str,
    name: str,
    action: Action,
    tint: Colour = theme.TRACK,
    *,
    icon: str = "",
    label: str | None = None,
    note: str = "",
    subtitle: str = "",
    tip: str = "",
    size: float = 15,
    dim: bool = False,
    stacked: bool = False,
) -> None:
    """A push button. It shows `label`, or else `name`. See `HitRegion` for `id` and `name`.

    With a `note`, the icon, label and note are stacked. A `subtitle` goes under the label, beside the icon.
    A dim button can still be clicked: its action then says why nothing can be done.
    """
    hovered = ui.hit_region(box, id, name, action, tip)
    label, pressed = name if label is None else label, hovered and ui.pressed
    _button_face(ui, box, tint, icon, label, note, subtitle, size, dim, stacked, hovered, pressed)


@cached_drawing
def _button_face(
    ui: UiContext,
    box: Box,
    tint: Colour,
    icon: str,
    label: str,
    note: str,
    subtitle: str,
    size: float,
    dim: bool,
    stacked: bool,
    hovered: bool,
    pressed: bool,
) -> None:
    tint = theme.TRACK if dim else tint
    ink = mix(theme.FAINT, theme.TRACK, 0.25) if dim else theme.INK if tint == theme.TRACK else WHITE
    sunk = LIP - 1 if pressed else 0
    radius = min(box.h / 4 + 1, 14)
    face = Box(box.x, box.y + sunk, box.w, box.h - LIP)
    ui.box(Box(box.x, face.y, box.w, box.h - sunk), mix(tint, BLACK, 0.1 if ink != WHITE else 0.22), radius)
    ui.box(face, mix(tint, WHITE, 0.18) if hovered else tint, radius)

    x, y = face.centre
    if note:
        ui.icon(icon, x, y - 17, 20, ink)
        ui.text(label, x, y + 4, theme.BODY, ink, "centre", box.w - 8)
        ui.text(note, x, y + 20, 12, ink, "centre", box.w - 8)
    elif subtitle:
        ui.icon(icon, box.x + 28, y, 30, ink)
        ui.text(label, box.x + 54, y - 10, size, ink, max_width=box.w - 62)
        ui.text(subtitle, box.x + 54, y + 14, theme.BODY, ink, max_width=box.w - 62)
    elif stacked:
        ui.icon(icon, x, y - 8, 22, ink)
        ui.text(label, x, y + 14, 12, ink, "centre", box.w - 4)
    elif icon and label:
        icon_size = size * 1.25
        room = box.w - icon_size - 24
        left = x - (icon_size + 8 + min(ui.measure(label, size), room)) / 2
        ui.icon(icon, left + icon_size / 2, y, icon_size, ink)
        ui.label(label, face._replace(x=left + icon_size + 8, w=room), size, ink)
    elif icon:
        ui.icon(icon, x, y, min(face.h * 0.6, 24), ink)
    else:
        pad = 6 if box.w > 80 else 3
        ui.label(label, face._replace(x=box.x + pad, w=box.w - 2 * pad), size, ink, "centre")


def cells_for(ui: UiContext, row: Box, labels: Sequence[str], gap: float) -> Iterator[Box]:
    """Share a row among stacked buttons, so that a long label gets more of it."""
    widths = [max(ui.measure(label, 12), 36) for label in labels]
    edges = gap + 4  # a button keeps 2 points clear on each side
    scale, x = (row.w + gap - edges * len(widths)) / sum(widths), row.x
    for width in widths:
        yield row._replace(x=x, w=width * scale + edges - gap)
        x += width * scale + edges


def icon_button(ui: UiContext, at: Point, id: str, name: str, icon: str, action: Action) -> None:
    hovered = ui.hit_region(Box.around(*at, 32, 32), id, name, action)
    if hovered:
        ui.disc(*at, 15, theme.TRACK)
    ui.icon(icon, *at, 17, theme.INK if hovered else theme.FAINT)


def heading(ui: UiContext, row: Box, title: str, back: Action) -> None:
    icon_button(ui, (row.x + 12, row.centre[1]), "back", _("Back"), "back", back)
    ui.text(title, row.x + 38, row.centre[1], theme.TITLE, max_width=row.w - 38)


def pager(ui: UiContext, row: Box, page: int, pages: int, go_to: Callable[[int], object]) -> None:
    """Draw paging buttons at the row's right end. Pages count from 0, and wrap around."""
    if pages > 1:
        y = row.centre[1]
        icon_button(
            ui,
            (row.right - 126, y),
            "previous_page",
            _("Previous page"),
            "back",
            lambda: go_to((page - 1) % pages),
        )
        ui.text(
            _("{page} of {pages}", page=page + 1, pages=pages),
            row.right - 70,
            y,
            tint=theme.FAINT,
            align="centre",
            max_width=76,
        )
        icon_button(
            ui, (row.right - 14, y), "next_page", _("Next page"), "next", lambda: go_to((page + 1) % pages)
        )


def card(ui: UiContext, box: Box, id: str, name: str, action: Action, tip: str = "") -> None:
    """A large clickable card. The caller draws its contents."""
    if ui.hit_region(box, id, name, action, tip):
        ui.box(box.inset(-3), theme.BLUE, 15)
    ui.box(box, theme.WELL, 12)


def switch(ui: UiContext, row: Box, id: str, name: str, on: bool, action: Action, tip: str = "") -> None:
    ui.hit_region(row, id, name, action, tip)
    y = row.centre[1]
    taken = ui.text(_("On") if on else _("Off"), row.right - 52, y, theme.SMALL, theme.FAINT, "right")
    ui.label(name, row._replace(w=row.w - 60 - taken))
    ui.box(Box(row.right - 44, y - 12, 44, 24), theme.GREEN if on else mix(theme.TRACK, BLACK, 0.12), 12)
    ui.disc(row.right - (12 if on else 32), y, 9, WHITE)


@cached_drawing
def bar(ui: UiContext, box: Box, share: float, tint: Colour) -> None:
    ui.box(box, theme.TRACK, box.h / 2)
    if share > 0:
        filled = box._replace(w=max(box.h, box.w * min(share, 1)))
        ui.box(filled, tint, box.h / 2)
        ui.box(Box(box.x + 4, box.y + 2, max(filled.w - 8, 0), 2), fade(WHITE, 0.35), 1)


@cached_drawing
def badge(ui: UiContext, at: Point, icon: str, tint: Colour, ink: Colour = WHITE, radius: float = 22) -> None:
    ui.disc(*at, radius, tint)
    ui.icon(icon, *at, radius * 1.25, ink)


def separator(ui: UiContext, column: Column) -> None:
    row = column.row(15)
    ui.box(Box(row.x, row.y + 7, row.w, 1.5), theme.TRACK)


@cached_drawing
def tag(ui: UiContext, at: Point, text: str, tint: Colour, icon: str = "", pointing: bool = True) -> Box:
    """A pill-shaped label over a point on the map."""
    width = (min(ui.measure(text, theme.SMALL), 900) + 18 if text else 8) + (16 if icon else 0)
    box = Box(at[0] - width / 2, at[1] - 29, width, 24)
    ui.shadow(box, 12, blur=4)
    for side in (-3, 3) if pointing else ():
        ui.line((at[0] + side, at[1] - 7), (at[0], at[1] - 3), 5, tint)
    ui.box(box, tint, 12)
    if icon:
        ui.icon(icon, box.x + (14 if text else 12), box.centre[1], 15)
    if text:
        ui.text(text, box.right - 9, box.centre[1], theme.SMALL, WHITE, "right")
    return box
