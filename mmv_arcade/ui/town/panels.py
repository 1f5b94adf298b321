"""A town's own panels: its figures, its tools, and the tool in hand."""

from functools import partial

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.sim.buildings.orders import check_price
from mmv_arcade.sim.glassbox.rule_context import Globals
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.power import hud, popups, toolbar
from mmv_arcade.ui.power.state import Desk
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Pen
from mmv_arcade.ui.toolkit.controls import button, tag
from mmv_arcade.ui.toolkit.layout import Box, Point
from mmv_arcade.ui.town.brushes import brushes

LEFT = popups.PLACE.right + 8  # clear of the popup, and as far as the sidebar in the smallest window
ROOM = 414
MOST_FIGURES, MOST_TOOLS = 4, 6
BAR, TOP_ROW = 66, 52


def figures(pen: Pen, desk: Desk) -> None:
    script, world = desk.game.level.rules.script, desk.game.grid
    if not (shown := [name for name, held in script.globals.items() if held.shown][:MOST_FIGURES]):
        return
    box = centred(pen, len(shown) * ROOM / MOST_FIGURES, hud.BOTTOM + 10, TOP_ROW)
    with pen.panel(*box):
        for cell, name in zip(box.inset(6).columns(len(shown), 4), shown, strict=True):
            amount = world.the(BinTable).units(world.the(Globals).named[name])
            pen.text(wording.number(amount), cell.centre[0], box.y + 18, 19, align="centre", within=cell.w)
            pen.text(
                wording.spaced(script.spelt(name)),
                cell.centre[0],
                box.y + 38,
                12,
                theme.FAINT,
                "centre",
                cell.w,
            )


def tool_bar(pen: Pen, desk: Desk) -> None:
    script = desk.game.level.rules.script
    if not (script.networks or script.zones or script.maps):
        return
    tools = [
        (
            brush.name,
            brush.icon,
            partial(desk.take_brush, brush),
            brush.tint if brush == desk.brush else None,
            "" if brush == desk.brush else brush.about,  # it would hide the tutorial's step
        )
        for brush in (() if desk.game.watched else brushes(script))
    ]
    if len(tools) >= MOST_TOOLS:
        first, room = desk.first_brush % len(tools), MOST_TOOLS - 2
        more = partial(setattr, desk, "first_brush", first + room if first + room < len(tools) else 0)
        tools = [*tools[first : first + room], ("More tools", "next", more, None, "")]
    looking = theme.BLUE if desk.layer or desk.window == "maps" else None
    tools.append(("Maps", "map", partial(desk.toggle_window, "maps"), looking, "See a map, or the traffic."))

    top = pen.screen.h - theme.MARGIN - toolbar.HEIGHT - 8 - BAR
    box = centred(pen, len(tools) * (ROOM - 12) / MOST_TOOLS + 12, top, BAR)
    with pen.panel(*box):
        for cell, (name, icon, action, tint, tip) in zip(
            box.inset(7).columns(len(tools), 4), tools, strict=True
        ):
            button(pen, cell, name, action, tint or theme.TRACK, icon=icon, stacked=True, tip=tip)


def brush_panel(pen: Pen, desk: Desk, pointer: Point | None) -> None:
    assert desk.brush
    brush, stroke = desk.brush, desk.stroke
    # No taller than the town's figures beside it, so that it hides no more of the map than they do.
    box = popups.PLACE._replace(h=TOP_ROW)
    with pen.panel(*box):
        pen.spot(box._replace(w=box.w - 90), "Tool in hand", tip=brush.about)
        price = f": {wording.dollars(brush.cost)} a tile" if brush.cost else ""
        pen.text(brush.name + price, box.x + 14, box.y + 17, 16, within=box.w - 104)
        advice = "Drag on the map. Right-drag pans."
        pen.text(advice, box.x + 14, box.y + 37, 12, theme.FAINT, within=box.w - 104)
        button(pen, Box(box.right - 82, box.y + 8, 74, 36), "Done", desk.put_away, size=theme.BODY)
    if stroke and pointer:
        count = int(brush.cells(desk.game.world, *stroke).sum())
        verdict, text = check_price(desk.game.world, count * brush.cost), wording.count(count, "tile")
        text += f": {wording.dollars(count * brush.cost)}" if brush.cost else ""
        if gaps := int(brush.gaps(desk.game.world, *stroke).sum()):
            text += f", but {wording.count(gaps, 'tile is', 'tiles are')} in the way"
        tint, icon = (theme.INK, "") if isinstance(verdict, int) and not gaps else (theme.BAD, "warning")
        tag(pen, (pointer[0], pointer[1] - 14), text, tint, icon, pointing=False)


def centred(pen: Pen, width: float, top: float, height: float) -> Box:
    return Box(max(LEFT, (pen.screen.w - width) / 2), top, width, height)
