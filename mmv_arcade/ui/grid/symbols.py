"""The icons that stand for the live grid's subjects."""

from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.toolkit import theme

BANK = TintedIcon("bank", theme.SLATE)
BUILDING = TintedIcon("hammer", theme.BLUE)
CARBON = TintedIcon("co2", theme.SLATE)
CONTRACT = TintedIcon("contract", theme.TEAL)
FAULT = TintedIcon("wrench", theme.RED)
FULL = TintedIcon("warning", theme.RED)
PRICE = TintedIcon("price", theme.PURPLE)
STORM = TintedIcon("storm", theme.PURPLE)
TRUST = TintedIcon("heart", theme.RED)
UPKEEP = TintedIcon("wrench", theme.SLATE)
WAITING = TintedIcon("pole", theme.BLUE)
OVERDUE = TintedIcon("pole", theme.RED)
