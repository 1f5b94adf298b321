"""Mistakes and warnings, shown as they are made: on the map, and in a list."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.diagnostics import Diagnostic, printable
from mmv_arcade.ui.editor.document import Workbench
from mmv_arcade.ui.editor.layout import SHEET
from mmv_arcade.ui.editor.properties import Row
from mmv_arcade.ui.editor.tools.buildings import kind_and_tier, phantom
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

MOST_LINES = 5  # of one finding


def tint_of(bench: Workbench) -> Colour:
    return theme.RED if bench.mistakes else theme.ORANGE


def sentence(finding: Diagnostic) -> str:
    cause = printable(finding.cause)
    first = cause.partition(" ")[0]
    cause = first.capitalize() + cause[len(first) :] if first.isalpha() else cause  # a key keeps its spelling
    return cause if cause.endswith((".", "?")) else f"{cause}."


def place(bench: Workbench, finding: Diagnostic) -> str:
    if finding.file == str(bench.file):
        return f"Line {finding.line:,}" if finding.line else "The file"
    return printable(f"{Path(finding.file).name}, line {finding.line or 1:,}")


def listed(bench: Workbench, choose: Callable[[Diagnostic], None], ui: UiContext) -> Iterator[Row]:
    for finding in bench.findings:
        lines = ui.wrap(sentence(finding), SHEET - 44, theme.SMALL, MOST_LINES)
        yield Row(42 + 17 * len(lines), partial(_card, bench, finding, choose))
    if not bench.findings:
        yield Row(100, _all_clear if bench.checked else _unknown)


def marks(sprites: Sprites, bench: Workbench) -> Floats:
    """A building that cannot stand is no part of the level, so it is drawn here, as a ghost."""
    tiles, parts = list(_troubled(bench)), []
    for at in tiles:
        if (entry := bench.text.building_at(at)) and not bench.is_drawn(at):
            kind, tier = kind_and_tier(bench, entry)
            parts += [phantom(sprites, bench, kind, tier, at, fits=False)] if kind else []
    return join([outline(sprites, tiles, tint_of(bench)), *parts])


def tags(ui: UiContext, bench: Workbench, camera: Camera) -> None:
    for at in _troubled(bench):
        if ui.screen.holds(point := camera.to_screen(above(at, 0.8))):
            tag(ui, point, "", tint_of(bench), "warning")


def _troubled(bench: Workbench) -> set[Tile]:
    return {at for finding in bench.findings if (at := bench.tile_of(finding))}


def _card(
    bench: Workbench, finding: Diagnostic, choose: Callable[[Diagnostic], None], ui: UiContext, box: Box
) -> None:
    where = place(bench, finding)
    card(ui, box := box._replace(h=box.h - 8), f"diagnostic.{finding.line}", where, partial(choose, finding))
    ui.icon("warning", box.x + 18, box.y + 16, 15, tint_of(bench))
    ui.text(where, box.x + 32, box.y + 16, theme.SMALL, within=box.w - 64)
    ui.icon("pencil", box.right - 18, box.y + 16, 14, theme.FAINT)
    column = Column(box.x + 10, box.y + 27, box.w - 20)
    ui.paragraph(column, sentence(finding), theme.SMALL, theme.FAINT, most=MOST_LINES)


def _all_clear(ui: UiContext, box: Box) -> None:
    badge(ui, (box.centre[0], box.y + 32), "check", theme.GREEN, radius=24)
    ui.text("No mistakes, and no warnings.", box.centre[0], box.y + 78, align="centre")


def _unknown(ui: UiContext, box: Box) -> None:
    badge(ui, (box.centre[0], box.y + 32), "clock", theme.SLATE, radius=24)
    ui.text("Not checked yet.", box.centre[0], box.y + 78, align="centre")
