"""The positions of the editor's panels, in points."""

from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.layout import Box

GAP = 10
BAR = 60  # the height of the top one
TOP = theme.MARGIN + BAR + GAP
TOOL_BAR, SIDE_PANEL = 68, 304  # widths
PALETTE = 120  # its height


def side_panel_room(screen: Box) -> Box:
    return Box(
        screen.w - theme.MARGIN - SIDE_PANEL, TOP, SIDE_PANEL, screen.h - theme.MARGIN - PALETTE - GAP - TOP
    )


def map_room(screen: Box, beside_panel: bool) -> Box:
    left, panel = theme.MARGIN + TOOL_BAR + GAP, side_panel_room(screen)
    return Box(left, TOP, (panel.x - GAP if beside_panel else panel.right) - left, panel.h)
