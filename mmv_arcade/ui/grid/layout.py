"""Where the live grid's bottom panels stand, in points."""

from mmv_arcade.ui.common import toolbar
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box

BAR_WIDTH, BAR_HEIGHT = 710, 80
HEIGHT = BAR_HEIGHT + 8 + toolbar.HEIGHT
WIDEST_FORECAST = 640


def build_bar_box(ui: UiContext) -> Box:
    """Above the toolbar."""
    return Box(theme.MARGIN, ui.screen.h - theme.MARGIN - HEIGHT, BAR_WIDTH, BAR_HEIGHT)


def forecast_box(ui: UiContext, is_replay: bool) -> Box:
    """In the bottom right corner, or above a replay's bar."""
    width = min(ui.screen.w - 2 * theme.MARGIN - BAR_WIDTH - 8, WIDEST_FORECAST)
    bottom = ui.screen.h - theme.MARGIN - is_replay * (toolbar.HEIGHT + 8)
    return Box(ui.screen.w - theme.MARGIN - width, bottom - HEIGHT, width, HEIGHT)
