"""Rows of figures, each with the sign that stands for its subject everywhere."""

from typing import NamedTuple

from mmv_arcade.sim.medals import Medal
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour, colour
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box, Column


class Sign(NamedTuple):
    icon: str
    tint: Colour


POWER = Sign("bolt", theme.AMBER)
MONEY = Sign("dollar", theme.GREEN)
FUEL = Sign("drop", theme.BLUE)
PENALTY = Sign("cloud", theme.FAINT)
CITIES = Sign("city", theme.TEAL)
SITE = Sign("pin", theme.PURPLE)
REACH = Sign("reach", theme.TEAL)
TIME = Sign("clock", theme.BLUE)
RESEARCH = Sign("flask", theme.PURPLE)
NEXT = Sign("up", theme.BLUE)
MET = Sign("check", theme.GOOD)
UNMET = Sign("minus", theme.FAINT)
DARK = Sign("bolt-off", theme.SLATE)
DARKENS = Sign("bolt-off", theme.BAD)
LIGHTS = Sign("bolt", theme.GOOD)
DRY = Sign("drop", theme.RED)
LOW = Sign("warning", theme.AMBER)
OFF = Sign("power", theme.SLATE)
HINT = Sign("bulb", theme.ORANGE)
PLANT = Sign("plant", theme.BLUE)

MEDAL_TINTS = {
    Medal.GOLD: colour("#E9A80F"),
    Medal.SILVER: colour("#94A0B4"),
    Medal.BRONZE: colour("#B9713C"),
}


class Facts:
    def __init__(self, ui: UiContext, column: Column, height: float) -> None:
        self._ui, self._column, self._height = ui, column, height

    def add(
        self, sign: Sign, label: str, value: str, ink: Colour = theme.INK, tip: str = "", id: str = "fact"
    ) -> Box:
        ui, row = self._ui, self._column.row(self._height)
        y = row.centre[1]
        if tip:
            ui.spot(row, id, label, tip=tip)
        ui.icon(sign.icon, row.x + 9, y, 17, sign.tint)
        room = max(row.w * 0.4, row.w - 36 - ui.measure(label, theme.BODY))
        width = ui.text(value, row.right, y, theme.BODY, ink, "right", room)
        ui.text(label, row.x + 26, y, theme.BODY, theme.FAINT, within=row.w - width - 32)
        return row
