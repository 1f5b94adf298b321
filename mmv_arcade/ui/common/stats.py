"""Rows of labelled values, and the icon that stands for each subject throughout the interface."""

from typing import NamedTuple

from mmv_arcade.sim.medals import Medal
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour, colour
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box, Column


class TintedIcon(NamedTuple):
    icon: str
    tint: Colour


POWER = TintedIcon("bolt", theme.AMBER)
MONEY = TintedIcon("dollar", theme.GREEN)
FUEL = TintedIcon("drop", theme.BLUE)
PENALTY = TintedIcon("cloud", theme.FAINT)
CITIES = TintedIcon("city", theme.TEAL)
SITE = TintedIcon("pin", theme.PURPLE)
REACH = TintedIcon("reach", theme.TEAL)
TIME = TintedIcon("clock", theme.BLUE)
RESEARCH = TintedIcon("flask", theme.PURPLE)
NEXT = TintedIcon("up", theme.BLUE)
MET = TintedIcon("check", theme.GOOD)
UNMET = TintedIcon("minus", theme.FAINT)
DARK = TintedIcon("bolt-off", theme.SLATE)
DARKENS = TintedIcon("bolt-off", theme.BAD)
LIGHTS = TintedIcon("bolt", theme.GOOD)
DRY = TintedIcon("drop", theme.RED)
LOW = TintedIcon("warning", theme.AMBER)
OFF = TintedIcon("power", theme.SLATE)
HINT = TintedIcon("bulb", theme.ORANGE)
PLANT = TintedIcon("plant", theme.BLUE)

MEDAL_TINTS = {
    Medal.GOLD: colour("#E9A80F"),
    Medal.SILVER: colour("#94A0B4"),
    Medal.BRONZE: colour("#B9713C"),
}


class StatRows:
    def __init__(self, ui: UiContext, column: Column, height: float) -> None:
        self._ui, self._column, self._height = ui, column, height

    def add(
        self,
        symbol: TintedIcon,
        label: str,
        value: str,
        ink: Colour = theme.INK,
        tip: str = "",
        id: str = "fact",
    ) -> Box:
        ui, row = self._ui, self._column.row(self._height)
        y = row.centre[1]
        if tip:
            ui.hit_region(row, id, label, tip=tip)
        ui.icon(symbol.icon, row.x + 9, y, 17, symbol.tint)
        room = max(row.w * 0.4, row.w - 36 - ui.measure(label, theme.BODY))
        width = ui.text(value, row.right, y, theme.BODY, ink, "right", room)
        ui.text(label, row.x + 26, y, theme.BODY, theme.FAINT, max_width=row.w - width - 32)
        return row
