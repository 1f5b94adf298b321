"""The settings for ranked runs: the runner's name, and LiveSplit."""

from collections.abc import Callable
from functools import partial

from mmv_arcade.formats import limits
from mmv_arcade.i18n import N_, _, ngettext
from mmv_arcade.profile.settings import Settings, split_address
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import switch
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.toolkit.text_field import TextField

LONGEST_ADDRESS = 259
LIVESPLIT_TIP = N_("Sends a ranked run's start, splits, game time and reset to LiveSplit's TCP server.")


class RaceSettings:
    def __init__(self, settings: Settings, change: Callable[[str, object], None]) -> None:
        self._settings, self._change = settings, change
        self._name = TextField(settings.runner, limits.RUNNER_NAME, self.finish_typing)
        self._address = TextField(settings.livesplit_address, LONGEST_ADDRESS, self.finish_typing)
        self._focused: TextField | None = None

    def finish_typing(self) -> None:
        """Store what was typed. An address that is not valid is put back as it was."""
        if self._focused is self._name:
            self._change("runner", self._name.text.strip())
        elif self._focused is self._address and self._has_valid_address():
            self._change("livesplit_address", self._address.text.strip())
        elif self._focused is self._address:
            self._address.replace(self._settings.livesplit_address)
        self._focused = None

    def draw(self, ui: UiContext, column: Column) -> None:
        self._field(ui, column.row(36, 2), self._name, "runner", _("Runner's name"))
        on = self._settings.livesplit
        toggle = partial(self._change, "livesplit", not on)
        switch(
            ui, column.row(40, 2), "setting.livesplit", _("Send runs to LiveSplit"), on, toggle, LIVESPLIT_TIP
        )
        self._field(ui, column.row(36, 2), self._address, "livesplit_address", _("Its address"))
        if not self._has_valid_address():
            ui.paragraph(column, _("Give a host and a port, as in 127.0.0.1:16834."), theme.SMALL, theme.BAD)
        elif self._focused is self._name and len(self._name.text) == limits.RUNNER_NAME:
            ui.paragraph(
                column,
                ngettext(
                    "A name has at most {n} character.",
                    "A name has at most {n} characters.",
                    limits.RUNNER_NAME,
                ),
                theme.SMALL,
                theme.BAD,
            )

    def _field(self, ui: UiContext, row: Box, field: TextField, key: str, label: str) -> None:
        ui.label(label, row._replace(w=106))
        focus = None if field is self._focused else partial(self._focus, field)
        field.draw(ui, Box(row.x + 112, row.y, row.w - 112, row.h), f"setting.{key}", label, focus)

    def _focus(self, field: TextField) -> None:
        self.finish_typing()
        self._focused = field
        field.select_all()

    def _has_valid_address(self) -> bool:
        try:
            split_address(self._address.text.strip())
        except ValueError:
            return False
        return True
