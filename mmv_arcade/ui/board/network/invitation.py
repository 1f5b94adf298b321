"""The panel that shows the host's invite."""

from typing import Any

from mmv_arcade.i18n import _
from mmv_arcade.net.invite import SCHEME, Invite
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import button
from mmv_arcade.ui.toolkit.layout import Box, Column

HEIGHT = 116


def invitation(ui: UiContext, column: Column, invite: Invite, screen: Screen[Any]) -> None:
    def copy() -> None:
        screen.window.set_clipboard_text(str(invite))
        screen.notify(_("Copied. Send it only to those you want at the table."), False)

    row = column.row(40, 8)
    ui.icon("lock", row.x + 12, row.centre[1], 22, theme.TEAL)
    ui.text(_("Invite your friends"), row.x + 32, row.centre[1], theme.HEADING, max_width=row.w - 190)
    button(
        ui,
        Box(row.right - 150, row.y, 150, row.h),
        "copy_invite",
        _("Copy invite"),
        copy,
        theme.BLUE,
        icon="copy",
    )
    well = column.row(HEIGHT - 48)
    ui.box(well, theme.WELL, 10)
    for index, line in enumerate((f"{SCHEME}{invite.address}/", f"{invite.fingerprint}/", invite.secret)):
        ink = theme.FAINT if index else theme.INK
        ui.text(line, well.x + 12, well.y + 16 + 18 * index, theme.SMALL, ink, max_width=well.w - 24)
