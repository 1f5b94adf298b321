"""The lower half of a popup: where each unit of power comes from or goes, and why a city is dark."""

from functools import partial

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.components import Building, City, Plant, building_at
from mmv_arcade.sim.routing.links import Link
from mmv_arcade.sim.routing.outage_causes import causes
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.power.state import Desk
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour
from mmv_arcade.ui.toolkit.context import Pen
from mmv_arcade.ui.toolkit.layout import Box, Column

ROW = 20
FLOOR = 106  # above the bottom of the screen: the toolbar, and the popup's own edge


def where_power_goes(pen: Pen, column: Column, desk: Desk, plant: Plant) -> None:
    links = [link for link in desk.game.grid.the(Supply).links if link.plant == plant.at]
    if not plant.generator.output:
        advice = "Buy fuel, and it starts at once." if plant.dry else "It is making no power now."
        pen.paragraph(column, advice, tint=theme.FAINT)
        return
    pen.paragraph(column, "Where its power goes")
    lost, unused = plant.generator.lost, plant.generator.spare
    _links(pen, column, desk, [(link.city, link) for link in links], rows_after=2)
    _row(pen, column, "Lost on the way", wording.power(lost), theme.BAD if lost else theme.FAINT)
    _row(pen, column, "Unused", wording.power(unused), theme.INK if unused else theme.FAINT)


def where_power_comes_from(pen: Pen, column: Column, desk: Desk, city: City) -> None:
    if not city.consumer.powered:
        pen.paragraph(column, "Why it is dark")
        for cause in desk.finding("causes", lambda grid: causes(grid, city), about=city.at)[:3]:
            column.y += 3
            top = column.y
            pen.paragraph(column, wording.cause(cause), theme.SMALL, theme.BAD, most=3)
            if cause.plant:
                _pointer(pen, Box(column.x, top, column.w, column.y - top), desk, cause.plant)
    if links := [(link.plant, link) for link in desk.game.grid.the(Supply).links if link.city == city.at]:
        column.y += 0 if city.consumer.powered else 8
        pen.paragraph(column, "Where its power comes from")
        _links(pen, column, desk, links, rows_after=0)
    elif city.consumer.powered:
        pen.paragraph(column, "It needs no power.", tint=theme.FAINT)


def _links(pen: Pen, column: Column, desk: Desk, links: list[tuple[Tile, Link]], rows_after: int) -> None:
    """As many as fit, and the rest as one row, so that the figures always add up."""
    room = max(1, int((pen.screen.h - FLOOR - column.y) // ROW) - rows_after)
    shown = links if len(links) <= room else links[: room - 1]
    for tile, link in shown:
        if other := building_at(desk.game.grid, tile):
            how = "by the grid" if link.pooled else f"{wording.power(link.loss)} lost" if link.loss else ""
            name = wording.named(other)
            hovered = _pointer(pen, Box(column.x, column.y, column.w, ROW), desk, other)
            label, ink = f"{name} ({how})" if how else name, theme.BLUE if hovered else theme.FAINT
            _row(pen, column, label, wording.power(link.given), label_ink=ink)
    if rest := links[len(shown) :]:
        _row(pen, column, f"{len(rest):,} more", wording.power(sum(link.given for _, link in rest)))


def _pointer(pen: Pen, box: Box, desk: Desk, building: Building) -> bool:
    """Words about a building point it out on the map under the pointer, and a click goes there."""
    hovered = pen.spot(box, wording.named(building), partial(desk.jump_to, building.at))
    if hovered:
        desk.pointed_out = building.at
    return hovered


def _row(
    pen: Pen,
    column: Column,
    label: str,
    amount: str,
    ink: Colour = theme.INK,
    label_ink: Colour = theme.FAINT,
) -> None:
    row = column.row(ROW)
    width = pen.text(amount, row.right, row.centre[1], theme.SMALL, ink, "right", 90)
    pen.text(label, row.x, row.centre[1], theme.SMALL, label_ink, within=row.w - width - 8)
