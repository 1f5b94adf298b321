"""The seek bar under a replay, with its position, event markers and buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from mmv_arcade.i18n import _, decimal
from mmv_arcade.ui.common.timeline import TimelineMarker
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, fade
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import badge, bar, button
from mmv_arcade.ui.toolkit.draw_cache import cached_drawing
from mmv_arcade.ui.toolkit.layout import Box

MARKER_SIZE = 14  # points across
MAX_IN_TOOLTIP = 4  # markers in one tooltip
NOTCHES = 120  # orders closer together than one of this many parts share a notch


class ReplayBarData(NamedTuple):
    """The length of a replay, and everything that is marked along its bar."""

    length: int  # ticks
    periods: Sequence[int]  # the tick at which each day or round begins
    notches: tuple[float, ...]  # where orders were given, as shares of the whole
    marks: Sequence[TimelineMarker]


def notches(ticks: Sequence[int], length: int) -> tuple[float, ...]:
    return tuple(sorted({round(tick / max(length, 1) * NOTCHES) / NOTCHES for tick in ticks}))


def replay_bar(
    ui: UiContext,
    box: Box,
    scale: ReplayBarData,
    tick: int,
    label: str,
    seek: Callable[[int], object],
    play_on: Action,
    leave: Action,
) -> None:
    """Draw the bar. `seek` is called with a tick."""
    with ui.panel(*box):
        wide, length = box.w >= 640, max(scale.length, 1)
        button_width = 176 if wide else 84
        track = Box(box.x + 22, box.y + 36, box.w - button_width - 104, 8)

        def slide() -> None:
            if ui.pointer:
                seek(round(min(max((ui.pointer[0] - track.x) / track.w, 0), 1) * scale.length))

        ui.text(label, track.x - 4, box.y + 12, theme.SMALL, max_width=track.w + 14)
        ui.hit_region(track.inset(-14), "seek", _("Seek"), slide, draggable=True)
        bar(ui, track, tick / length, theme.PURPLE)
        _notches(ui, track, scale.notches)
        _periods(ui, track, scale.periods, length)
        _marks(ui, track, scale.marks, length, seek)
        for radius, tint in ((7, theme.PURPLE), (4, WHITE)):
            ui.disc(track.x + track.w * tick / length, track.centre[1], radius, tint)
        button(
            ui,
            Box(box.right - 58 - button_width, box.y + 10, button_width, 44),
            "play_on_from_here",
            _("Play on from here"),
            play_on,
            theme.GREEN,
            label=None if wide else _("Play on"),
            tip="" if wide else _("Play on from here"),
        )
        leave_box = Box(box.right - 52, box.y + 10, 42, 44)
        button(
            ui,
            leave_box,
            "title_screen",
            _("Title screen"),
            leave,
            icon="home",
            label="",
            tip=_("Title screen"),
        )


@cached_drawing
def _notches(ui: UiContext, track: Box, shares: tuple[float, ...]) -> None:
    for share in shares:
        ui.box(Box(track.x + track.w * share - 1, track.y - 6, 2, 5), theme.BLUE)


def _periods(ui: UiContext, track: Box, starts: Sequence[int], length: int) -> None:
    """Number the days or rounds from 1: each one, or every 2nd, 5th, 10th... so that the labels fit."""
    room = ui.measure(decimal(len(starts)), 11) + 14
    steps = (step * 10**power for power in count() for step in (1, 2, 5))
    every = next(step for step in steps if len(starts) * room <= track.w * step)
    free = 0.0
    for number in sorted({1, *range(every, len(starts) + 1, every)}) if starts else ():
        if (x := track.x + track.w * starts[number - 1] / length) >= free:
            ui.box(Box(x - 0.5, track.y, 1, track.h + 3), fade(theme.INK, 0.4))
            ui.text(decimal(number), x, track.bottom + 10, 11, theme.FAINT, "centre")
            free = x + room - 8


def _marks(
    ui: UiContext, track: Box, marks: Sequence[TimelineMarker], length: int, seek: Callable[[int], object]
) -> None:
    """Draw the markers. Overlapping ones merge into a badge that shows the last and seeks to the first."""
    groups: list[list[TimelineMarker]] = []
    for mark in marks:
        if groups and (mark.tick - groups[-1][0].tick) / length * track.w < MARKER_SIZE:
            groups[-1].append(mark)
        else:
            groups.append([mark])
    for group in groups:
        at, listed = (track.x + track.w * group[0].tick / length, track.y - 9), group[-MAX_IN_TOOLTIP:]
        earlier = (
            [_("{count} more, and then:", count=len(group) - len(listed))] if len(group) > len(listed) else []
        )
        tip = "\n".join([*earlier, *(mark.text for mark in listed)])
        # Seek to the tick before, so that the player sees it happen.
        ui.hit_region(
            Box.around(*at, MARKER_SIZE, MARKER_SIZE),
            f"mark.{group[0].tick}",
            listed[-1].text,
            partial(seek, max(group[0].tick - 1, 0)),
            tip,
        )
        badge(ui, at, listed[-1].icon, listed[-1].tint, radius=MARKER_SIZE / 2)
