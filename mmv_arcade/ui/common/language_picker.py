"""The language's row in the settings."""

from collections.abc import Callable
from functools import partial

from mmv_arcade.content.catalogues import catalogues_in, locale_of
from mmv_arcade.i18n import _
from mmv_arcade.profile.settings import Settings
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import button
from mmv_arcade.ui.toolkit.layout import Box, Column


class LanguagePicker:
    def __init__(self, settings: Settings, change: Callable[[str, object], None]) -> None:
        self._settings, self._change = settings, change
        self._names = {"": "", "en": "English"}  # each in itself, so that its reader can find it
        for code in catalogues_in():
            if (locale := locale_of(code)) and (name := locale.get_display_name()):
                self._names[code] = name[0].upper() + name[1:]

    def draw(self, ui: UiContext, column: Column) -> None:
        row, codes = column.row(34), list(self._names)
        place = codes.index(self._settings.language) if self._settings.language in codes else 0
        ui.label(_("Language"), Box(row.x, row.y - 2, 80, row.h))
        button(
            ui,
            Box(row.x + 84, row.y, row.w - 84, row.h),
            "setting.language",
            _("Language"),
            partial(self._change, "language", codes[(place + 1) % len(codes)]),
            icon="chat",
            label=self._names[codes[place]] or _("The system's"),
            tip=_("Click to change."),
        )
        # Translators: one short line that says who made this translation.
        credit, row = _("translator-credits"), column.row(18)
        if credit != "translator-credits":
            ui.text(credit, row.right, row.y + 8, 11, theme.FAINT, "right", row.w)
