"""The settings, over the title screen or a game."""

from collections.abc import Callable
from functools import partial

from pyglet.window import key

from mmv_arcade.files.settings import LARGEST_SCALE, SMALLEST_SCALE, Settings
from mmv_arcade.ui import keys, theme
from mmv_arcade.ui.paint.layout import Box, Column
from mmv_arcade.ui.paint.pen import Action, Pen
from mmv_arcade.ui.widgets.controls import bar, button, switch

DIALS = (
    ("Effects", "effects_volume", 0, 100),
    ("Ambience", "ambience_volume", 0, 100),
    ("Interface", "interface_scale", SMALLEST_SCALE, LARGEST_SCALE),
)
SWITCHES = (
    ("Full screen", "full_screen", ""),
    ("Less motion", "less_motion", "Stops smoke, blades, water, clouds, coins, rubble and confetti."),
    ("Steady light", "steady_light", "Keeps the valley in daylight. The clock still runs."),
    ("Auto-buy for new plants", "auto_buy", "Each plant that you build buys its own fuel."),
)


class SettingsPanel:
    def __init__(
        self,
        settings: Settings,
        change: Callable[[str, object], None],
        close: Action,
        room: Callable[[], float],
    ) -> None:
        """`room` gives the largest interface scale that fits the window."""
        self._room = room
        self._settings, self._change, self.cancel = settings, change, close
        self.rebinding: str | None = None  # the command that waits for its new key

    def take_key(self, symbol: int) -> None:
        assert self.rebinding
        if symbol != key.ESCAPE or self.rebinding == "cancel":  # else the player is backing out
            self._change("keys", keys.rebound(self._settings, self.rebinding, symbol))
        self.rebinding = None

    def draw(self, pen: Pen) -> None:
        frame = Box.around(*pen.screen.centre, 920, 600)
        with pen.panel(*frame):
            self._comfort(pen, Column(frame.x + 24, frame.y + 20, 320))
            pen.box(Box(frame.x + 366, frame.y + 24, 1.5, frame.h - 48), theme.TRACK)
            self._keys(pen, Column(frame.x + 390, frame.y + 20, frame.w - 414))
            button(
                pen, Box(frame.x + 24, frame.bottom - 68, 320, 46), "Done", self.cancel, theme.GREEN, size=17
            )

    def _comfort(self, pen: Pen, column: Column) -> None:
        pen.paragraph(column, "Settings", theme.TITLE)
        column.y += 12
        for label, name, least, most in DIALS:
            row, value = column.row(34, 10), getattr(self._settings, name)
            y = row.centre[1] - 2
            pen.text(label, row.x, y)
            for word, icon, x, step in (
                ("down", "minus", row.x + 84, -10),
                ("up", "plus", row.right - 80, 10),
            ):
                action = partial(self._change, name, min(max(value + step, least), most))
                button(pen, Box(x, row.y, 34, 34), f"{label} {word}", action, icon=icon, label="")
            bar(pen, Box(row.x + 126, y - 5, row.w - 214, 10), (value - least) / (most - least), theme.BLUE)
            pen.text(f"{value}%", row.right, y, tint=theme.FAINT, align="right")
        if self._settings.interface_scale > self._room():
            note = f"This window has room for {int(self._room())}%."
            pen.text(note, column.x + column.w, column.y, theme.SMALL, theme.BAD, "right")
        column.y += 12
        for label, name, tip in SWITCHES:
            on = getattr(self._settings, name)
            switch(pen, column.row(42), label, on, partial(self._change, name, not on), tip)

    def _keys(self, pen: Pen, column: Column) -> None:
        row = column.row(34, 12)
        pen.text("Keys", row.x, row.centre[1], theme.HEADING)
        pen.text(
            "Click one, then press its new key.", row.x + 56, row.centre[1] + 1, theme.SMALL, theme.FAINT
        )
        button(
            pen,
            Box(row.right - 110, row.y, 110, 34),
            "Usual keys",
            partial(self._change, "keys", {}),
            size=theme.BODY,
        )
        rows = -(-len(keys.COMMANDS) // 2)
        cells = [
            cell for half in column.row(min(rows * 37, 518)).columns(2, 20) for cell in half.grid(1, rows, 5)
        ]
        for cell, (command, (label, _)) in zip(cells, keys.COMMANDS.items(), strict=False):
            waiting = command == self.rebinding
            pen.text(label, cell.x, cell.centre[1] - 2, within=cell.w - 98)
            shown = "Press a key" if waiting else keys.spelled(self._settings, command)
            action = partial(setattr, self, "rebinding", None if waiting else command)
            tint = theme.ORANGE if waiting else theme.TRACK
            button(
                pen,
                Box(cell.right - 92, cell.y, 92, cell.h),
                label,
                action,
                tint,
                label=shown,
                size=theme.SMALL,
            )
