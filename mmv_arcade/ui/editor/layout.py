"""Where the editor's panels stand, in points."""

from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.layout import Box

GAP = 10
BAR = 60  # the height of the top one
TOP = theme.MARGIN + BAR + GAP
RAIL, SHEET = 68, 304  # widths
PALETTE = 120  # its height


def sheet_room(screen: Box) -> Box:
    return Box(screen.w - theme.MARGIN - SHEET, TOP, SHEET, screen.h - theme.MARGIN - PALETTE - GAP - TOP)


def map_room(screen: Box, beside_sheet: bool) -> Box:
    left, sheet = theme.MARGIN + RAIL + GAP, sheet_room(screen)
    return Box(left, TOP, (sheet.x - GAP if beside_sheet else sheet.right) - left, sheet.h)
