"""The bar under a replay: where it stands, and the ways to move about in it."""

from collections.abc import Callable

from mmv_arcade.ui import theme
from mmv_arcade.ui.paint.colour import WHITE
from mmv_arcade.ui.paint.layout import Box
from mmv_arcade.ui.paint.pen import Action, Pen
from mmv_arcade.ui.widgets.controls import bar, button


def reel_bar(
    pen: Pen,
    box: Box,
    share: float,
    label: str,
    seek: Callable[[float], object],
    play_on: Action,
    leave: Action,
) -> None:
    """`seek` is given a share of the whole."""
    with pen.panel(*box):
        track = Box(box.x + 22, box.y + 38, box.w - 280, 10)

        def slide() -> None:
            if pen.pointer:
                seek(min(max((pen.pointer[0] - track.x) / track.w, 0), 1))

        pen.icon("film", track.x + 6, box.y + 19, 17, theme.PURPLE)
        pen.text(label, track.x + 22, box.y + 19, within=track.w - 22)
        pen.spot(track.inset(-14), "Seek", slide, slides=True)
        bar(pen, track, share, theme.PURPLE)
        for radius, tint in ((10, theme.PURPLE), (6, WHITE)):
            pen.disc(track.x + track.w * share, track.centre[1], radius, tint)
        button(pen, Box(box.right - 234, box.y + 10, 176, 44), "Play on from here", play_on, theme.GREEN)
        leave_box = Box(box.right - 52, box.y + 10, 42, 44)
        button(pen, leave_box, "Title screen", leave, icon="home", label="", tip="Title screen")
