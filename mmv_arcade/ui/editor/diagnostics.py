"""Shows the draft's mistakes and warnings, on the map and in a list."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.diagnostics import Diagnostic, printable
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.editor.layout import SIDE_PANEL
from mmv_arcade.ui.editor.properties import PanelRow
from mmv_arcade.ui.editor.tools.buildings import ghost_building, kind_and_tier
from mmv_arcade.ui.render.camera import Camera, above
from mmv_arcade.ui.render.marks import outline
from mmv_arcade.ui.render.rows import join
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, card, tag
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.toolkit.quads import Floats

MOST_LINES = 5  # of one diagnostic


def tint_of(document: EditorDocument) -> Colour:
    return theme.RED if document.mistakes else theme.ORANGE


def sentence(diagnostic: Diagnostic) -> str:
    cause = printable(diagnostic.cause)
    first = cause.partition(" ")[0]
    cause = first.capitalize() + cause[len(first) :] if first.isalpha() else cause  # a key keeps its spelling
    return cause if cause.endswith((".", "?")) else f"{cause}."


def place(document: EditorDocument, diagnostic: Diagnostic) -> str:
    if diagnostic.file == str(document.file):
        return f"Line {diagnostic.line:,}" if diagnostic.line else "The file"
    return printable(f"{Path(diagnostic.file).name}, line {diagnostic.line or 1:,}")


def listed(
    document: EditorDocument, choose: Callable[[Diagnostic], None], ui: UiContext
) -> Iterator[PanelRow]:
    for diagnostic in document.diagnostics:
        lines = ui.wrap(sentence(diagnostic), SIDE_PANEL - 44, theme.SMALL, MOST_LINES)
        yield PanelRow(42 + 17 * len(lines), partial(_card, document, diagnostic, choose))
    if not document.diagnostics:
        yield PanelRow(100, _all_clear if document.checked else _not_checked)


def marks(sprites: Sprites, document: EditorDocument) -> Floats:
    """Outlines for the flagged tiles, and ghosts for misplaced buildings, which the level lacks."""
    tiles, parts = list(_flagged_tiles(document)), []
    for at in tiles:
        if (entry := document.text.building_at(at)) and not document.is_drawn(at):
            kind, tier = kind_and_tier(document, entry)
            parts += [ghost_building(sprites, document, kind, tier, at, fits=False)] if kind else []
    return join([outline(sprites, tiles, tint_of(document)), *parts])


def tags(ui: UiContext, document: EditorDocument, camera: Camera) -> None:
    for at in _flagged_tiles(document):
        if ui.screen.contains(point := camera.to_screen(above(at, 0.8))):
            tag(ui, point, "", tint_of(document), "warning")


def _flagged_tiles(document: EditorDocument) -> set[Tile]:
    return {at for diagnostic in document.diagnostics if (at := document.tile_of(diagnostic))}


def _card(
    document: EditorDocument,
    diagnostic: Diagnostic,
    choose: Callable[[Diagnostic], None],
    ui: UiContext,
    box: Box,
) -> None:
    where = place(document, diagnostic)
    card(
        ui,
        box := box._replace(h=box.h - 8),
        f"diagnostic.{diagnostic.line}",
        where,
        partial(choose, diagnostic),
    )
    ui.icon("warning", box.x + 18, box.y + 16, 15, tint_of(document))
    ui.text(where, box.x + 32, box.y + 16, theme.SMALL, max_width=box.w - 64)
    ui.icon("pencil", box.right - 18, box.y + 16, 14, theme.FAINT)
    column = Column(box.x + 10, box.y + 27, box.w - 20)
    ui.paragraph(column, sentence(diagnostic), theme.SMALL, theme.FAINT, max_lines=MOST_LINES)


def _all_clear(ui: UiContext, box: Box) -> None:
    badge(ui, (box.centre[0], box.y + 32), "check", theme.GREEN, radius=24)
    ui.text("No mistakes, and no warnings.", box.centre[0], box.y + 78, align="centre")


def _not_checked(ui: UiContext, box: Box) -> None:
    badge(ui, (box.centre[0], box.y + 32), "clock", theme.SLATE, radius=24)
    ui.text("Not checked yet.", box.centre[0], box.y + 78, align="centre")
