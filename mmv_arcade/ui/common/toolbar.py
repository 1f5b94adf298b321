"""The groups of square buttons along the bottom of a screen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mmv_arcade.i18n import _, translated
from mmv_arcade.profile.settings import Settings
from mmv_arcade.ui.common import keys
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import button
from mmv_arcade.ui.toolkit.layout import Box

HEIGHT = 62
STEP = 48


class ToolButton(NamedTuple):
    name: str
    command: str
    icon: str
    tip: str
    on: bool = False
    dim: bool = False
    id: str = ""  # the widget's, if it is not the command


def tool_groups(
    ui: UiContext,
    settings: Settings,
    commands: Mapping[str, Action],
    *groups: Sequence[ToolButton],
    x: float = theme.MARGIN,
) -> float:
    top = ui.screen.h - theme.MARGIN - HEIGHT
    for tools in groups:
        with ui.panel(x, top, len(tools) * STEP + 14, HEIGHT):
            for place, (name, command, icon, tip, on, dim, id) in enumerate(tools):
                if command in keys.COMMANDS:
                    tip = translated(tip) + "\n" + _("Key: {key}", key=keys.key_label(settings, command))
                box, tint = Box(x + 10 + place * STEP, top + 10, 42, 44), theme.BLUE if on else theme.TRACK
                label = "" if icon else name
                button(
                    ui,
                    box,
                    id or command,
                    name,
                    commands[command],
                    tint,
                    icon=icon,
                    label=label,
                    tip=tip,
                    dim=dim,
                )
        x += len(tools) * STEP + 24
    return x - 10


def pause_tool(paused: bool) -> ToolButton:
    id, name = ("play", _("Play")) if paused else ("pause", _("Pause"))
    return ToolButton(name, "pause", id, name, on=paused, id=id)
