"""The progress bar that shows while kernels are compiled, or loaded from their cache."""

from collections.abc import Callable

from mmv_arcade.i18n import _
from mmv_arcade.sim.grid.compiling import is_ready, prepare
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import bar
from mmv_arcade.ui.toolkit.layout import Box


def prepare_solver(window: BaseWindow) -> None:
    if not is_ready():
        with_progress(window, _("Preparing the live grid"), prepare)


def with_progress(window: BaseWindow, title: str, work: Callable[[Callable[[float], None]], None]) -> None:
    """Blocks, and draws a frame after each step."""

    def show(share: float) -> None:
        ui, (width, height) = window.ui, window.pixels
        if width and height:
            ui.scale = window.point_size
            ui.screen = Box(0, 0, width / ui.scale, height / ui.scale)
            window.whole_screen()
            ui.build_ui(lambda ui: _draw(ui, title, share))
            ui.flush()
            window.flip()

    work(show)


def _draw(ui: UiContext, title: str, share: float) -> None:
    ui.box(ui.screen, theme.INK)
    with ui.panel(*Box.around(*ui.screen.centre, 420, 132), pad=22) as column:
        ui.paragraph(column, title, theme.LARGE, max_lines=1, centred=True)
        ui.paragraph(
            column, _("The first time takes a few seconds."), tint=theme.FAINT, max_lines=1, centred=True
        )
        column.y += 16
        bar(ui, column.row(14), share, theme.ORANGE)
