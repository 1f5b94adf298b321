"""The rail of tools at the left, and the chosen one's wares and dials along the bottom."""

from collections.abc import Callable, Sequence
from functools import partial

from mmv_arcade.profile.settings import Settings
from mmv_arcade.ui.common import keys
from mmv_arcade.ui.common.portrait import draw_portrait
from mmv_arcade.ui.editor.form import Form
from mmv_arcade.ui.editor.layout import GAP, PALETTE, RAIL, TOP
from mmv_arcade.ui.editor.tools.tool import Tool, Ware
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, mix
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, bare_button, button
from mmv_arcade.ui.toolkit.layout import Box

CARD, DIAL, ARROW = 84, 150, 30  # widths
NO_SCRIPTS = "These come from rule scripts, and this level's declare none."


def rail(
    ui: UiContext, settings: Settings, tools: Sequence[Tool], chosen: Tool, choose: Callable[[Tool], None]
) -> None:
    with ui.panel(theme.MARGIN, TOP, RAIL, pad=7) as column:
        for command, tool in zip(keys.TOOL_COMMANDS, tools, strict=False):
            box = column.row(52)
            hovered = ui.spot(
                box,
                command,
                tool.name,
                partial(choose, tool),
                f"{tool.advice}\nKey: {keys.spelled(settings, command)}",
            )
            if hovered or tool is chosen:
                ui.box(box.inset(1), theme.BLUE if tool is chosen else theme.TRACK, 11)
            ink = WHITE if tool is chosen else theme.INK
            ui.icon(tool.icon, box.centre[0], box.y + 19, 22, ink)
            ui.text(tool.name, box.centre[0], box.y + 40, 12, ink, "centre")


class Palette:
    def __init__(self, form: Form) -> None:
        self._form = form
        self._pages: dict[str, int] = {}  # by tool

    def draw(self, ui: UiContext, tool: Tool) -> None:
        wares, dials = tool.wares(), tool.dials()
        advice, left = NO_SCRIPTS if tool.needs_scripts else tool.advice, theme.MARGIN + RAIL + GAP
        room = ui.screen.w - theme.MARGIN - left - 24 - DIAL * len(dials)
        each = len(wares) if CARD * len(wares) <= room else int((room - 2 * ARROW) // CARD)
        shelf = CARD * each + 2 * ARROW * (each < len(wares))
        words = ui.measure(tool.name, 15) + 12 + ui.measure(advice, theme.SMALL) + 8
        height = PALETTE if wares or dials or tool.needs_scripts else 42
        width = max(shelf + DIAL * len(dials), words) + 24
        with ui.panel(left, ui.screen.h - theme.MARGIN - height, width, height, pad=12) as column:
            row = column.row(18, 6)
            x = row.x + 4 + ui.text(tool.name, row.x + 2, row.centre[1], 15) + 8
            ui.text(advice, x, row.centre[1] + 1, theme.SMALL, theme.FAINT)
            row = column.row(PALETTE - 46)
            self._shelf(ui, row._replace(w=shelf), tool, wares, each)
            for place, dial in enumerate(dials):
                x = row.x + shelf + DIAL * place + 10 * bool(wares or place)
                ui.text(dial.name, x + 69, row.y + 14, theme.SMALL, theme.FAINT, "centre")
                self._form.dial(ui, Box(x, row.y + 28, 138, 34), dial)
            if tool.needs_scripts and not tool.bench.level.rules.script:
                adopt = partial(tool.bench.set, "the ruleset", ("ruleset",), "valley")
                box = Box(row.x, row.y + 14, 310, 46)
                button(
                    ui,
                    box,
                    "use_valley_rules",
                    "Use the Living Valley's rules",
                    adopt,
                    theme.TEAL,
                    icon="home",
                )

    def _shelf(self, ui: UiContext, row: Box, tool: Tool, wares: list[Ware], each: int) -> None:
        if each < len(wares):
            page = self._pages.get(tool.name, 0) % -(-len(wares) // each)
            for id, name, icon, x, step in (
                ("earlier", "Fewer", "back", row.x + 12, -1),
                ("more", "More", "next", row.right - 18, 1),
            ):
                turn = partial(self._pages.update, {tool.name: page + step})
                bare_button(ui, (x, row.centre[1]), id, name, icon, turn)
            wares, row = wares[page * each :][:each], row._replace(x=row.x + ARROW)
        for place, ware in enumerate(wares):
            _card(ui, Box(row.x + place * CARD, row.y, CARD - 6, row.h), tool, ware)


def _card(ui: UiContext, box: Box, tool: Tool, ware: Ware) -> None:
    hovered = ui.spot(
        box, f"palette.{ware.id}", ware.name, partial(setattr, tool, "chosen", ware.id), ware.about
    )
    if hovered or ware == tool.ware:
        ui.box(box.inset(-3), theme.BLUE if ware == tool.ware else mix(theme.BLUE, WHITE, 0.55), 14)
    ui.box(box, theme.WELL, 11)
    picture = Box(box.x + 3, box.y + 3, box.w - 6, box.h - 23)
    if ware.sprite:
        ui.box(picture, ware.tint, 9)
        draw_portrait(ui, ware.sprite, picture.inset(3), zoom=1.2)
    else:
        badge(ui, picture.centre, ware.icon, ware.tint, radius=21)
    ui.text(ware.name, box.centre[0], box.bottom - 10, 12, align="centre", within=box.w - 4)
