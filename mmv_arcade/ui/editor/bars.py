"""The editor's top bars, and the banners under them."""

from collections.abc import Mapping
from typing import NamedTuple

from mmv_arcade.formats.diagnostics import printable
from mmv_arcade.i18n import N_, _
from mmv_arcade.profile.settings import Settings
from mmv_arcade.ui.common import keys
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.editor.layout import BAR, GAP, SIDE_PANEL
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, Colour, mix
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import button
from mmv_arcade.ui.toolkit.layout import Box

FILE_BAR = 520  # its width


class Banner(NamedTuple):
    text: str
    icon: str
    tint: Colour
    verb: str = ""  # the label of its button
    action: Action | None = None


def file_bar(
    ui: UiContext, document: EditorDocument, settings: Settings, commands: Mapping[str, Action]
) -> None:
    draft, bar = document.draft, Box(theme.MARGIN, theme.MARGIN, FILE_BAR, BAR)
    with ui.panel(*bar):
        button(
            ui,
            Box(bar.x + 10, bar.y + 9, 48, 44),
            "menu",
            _("Menu"),
            commands["menu"],
            icon="menu",
            label="",
            tip=_("Menu"),
        )
        ui.text(document.level.name, bar.x + 70, bar.y + 21, theme.HEADING, max_width=230)
        state = _("Changed") if draft.unsaved else _("Saved") if draft.is_on_disk else _("Not saved yet")
        if draft.path:
            state = _("{state}: {file}", state=state, file=printable(draft.path.name))
        tint = theme.BAD if draft.unsaved else theme.FAINT
        ui.text(state, bar.x + 70, bar.y + 42, theme.SMALL, tint, max_width=230)
        for place, (command, name, about, steps) in enumerate(
            (
                ("undo", _("Undo"), N_("Undo {edit}"), draft.undos),
                ("redo", _("Redo"), N_("Redo {edit}"), draft.redos),
            )
        ):
            box = Box(bar.right - 208 + 48 * place, bar.y + 9, 42, 44)
            tip = _(about, edit=steps[-1].what) if steps else name
            tip += "\n" + _("Key: {key}", key=keys.key_label(settings, command))
            button(ui, box, command, name, commands[command], icon=command, label="", tip=tip, dim=not steps)
        tint = theme.ORANGE if draft.unsaved or not draft.is_on_disk else theme.TRACK
        box = Box(bar.right - 108, bar.y + 9, 98, 44)
        tip = _("Key: {key}", key=keys.key_label(settings, "editor_save"))
        button(ui, box, "save", _("Save"), commands["quick_save"], tint, icon="save", tip=tip)


def trial_bar(ui: UiContext, settings: Settings, commands: Mapping[str, Action]) -> None:
    bar = Box(ui.screen.w - theme.MARGIN - SIDE_PANEL, theme.MARGIN, SIDE_PANEL, BAR)
    with ui.panel(*bar):
        tip = _("The bot plays it, and sets a par.\nKey: {key}", key=keys.key_label(settings, "hint"))
        box = Box(bar.x + 10, bar.y + 9, 176, 44)
        button(
            ui, box, "bot_trial", _("Can it be won?"), commands["hint"], theme.PURPLE, icon="robot", tip=tip
        )
        tip = _("Try it as it stands, saved or not.\nKey: {key}", key=keys.key_label(settings, "play_test"))
        box = Box(bar.right - 112, bar.y + 9, 102, 44)
        button(ui, box, "play", _("Play"), commands["play_test"], theme.GREEN, icon="play", size=17, tip=tip)


def banners(ui: UiContext, room: Box, banners: list[Banner]) -> None:
    top = room.y
    for index, (text, icon, tint, verb, action) in enumerate(banners):
        end = ui.measure(verb, theme.SMALL) + 30 if verb else 8
        lines = ui.wrap(text, room.w - 50 - end, theme.BODY, max_lines=2)
        width = max(ui.measure(line, theme.BODY) for line in lines) + 50 + end
        box = Box(room.x, top, width, 18 + 18 * len(lines))
        hovered = ui.hit_region(box, f"note.{index}", verb, action)
        ui.shadow(box, 18, blur=6)
        ui.box(box, tint, 18)
        ui.icon(icon, box.x + 21, box.centre[1], 19)
        for index, line in enumerate(lines):
            ui.text(line, box.x + 40, box.y + 18 + 18 * index, theme.BODY, WHITE)
        if verb:
            pill = Box(box.right - end, box.centre[1] - 12, end - 7, 24)
            ui.box(pill, WHITE if hovered else mix(tint, WHITE, 0.85), 12)
            ui.text(verb, *pill.centre, theme.SMALL, align="centre")
        top = box.bottom + GAP - 4
