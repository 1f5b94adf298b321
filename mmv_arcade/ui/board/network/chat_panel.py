"""The chat's lines and its text field. A line is only ever drawn, as plain text."""

from itertools import islice

from mmv_arcade.i18n import _, ngettext
from mmv_arcade.net.guest import Guest
from mmv_arcade.net.messages import LONGEST_CHAT, Said, Say
from mmv_arcade.ui.board.seat_names import shown_name
from mmv_arcade.ui.board.wording import SEAT_ICONS
from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import button, icon_button
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.text_field import TextField

HEADING, FIELD, LINE = 24, 34, 17
WATCHER = TintedIcon("home", theme.FAINT)


class ChatPanel:
    def __init__(self, guest: Guest) -> None:
        self.typing = self.open = False
        self._guest, self._field = guest, TextField("", LONGEST_CHAT, self._send)
        self._heard = self._read = guest.heard
        self._scrolled = 0  # lines back from the newest

    def news(self) -> Said | None:
        """The newest line, once, if it has come since the last call."""
        fresh, self._heard = self._guest.heard > self._heard, self._guest.heard
        return self._guest.chat[-1] if fresh and self._guest.chat else None

    def draw_as_tab(self, ui: UiContext, box: Box) -> bool:
        """Draw the button that swaps the log for the chat, and the chat if open. Returns whether it is."""
        tab, unread = Box(box.x + 96, box.y - 1, 96, HEADING + 1), self._guest.heard - self._read
        if self.open:
            self.draw(ui, box)
            button(ui, tab, "log", _("Log"), self._toggle, label=_("Show log"), size=12)
        else:
            label, tint = (
                (_("Chat ({unread})", unread=unread), theme.BLUE) if unread > 0 else (_("Chat"), theme.TRACK)
            )
            button(ui, tab, "chat", _("Chat"), self._toggle, tint, icon="chat", label=label, size=12)
        return self.open

    def draw(self, ui: UiContext, box: Box) -> None:
        self._read, y = self._guest.heard, box.y + HEADING / 2
        ui.text(_("Chat, earlier") if self._scrolled else _("Chat"), box.x, y, max_width=92)
        icon_button(ui, (box.right - 40, y), "earlier", _("Earlier"), "back", lambda: self._scroll(1))
        icon_button(ui, (box.right - 10, y), "later", _("Later"), "next", lambda: self._scroll(-1))
        field = Box(box.x, box.bottom - FIELD, box.w, FIELD)
        self._lines(ui, Box(box.x, box.y + HEADING + 2, box.w, box.h - HEADING - FIELD - 6))
        self._field.draw(
            ui, field, "say", _("Say"), None if self.typing else lambda: setattr(self, "typing", True)
        )
        if not (self.typing or self._field.text):
            hint = ngettext(
                "Say something, in {n} letter or fewer",
                "Say something, in {n} letters or fewer",
                LONGEST_CHAT,
            )
            ui.label(hint, field._replace(x=field.x + 12, w=field.w - 20), 12, theme.FAINT)

    def _lines(self, ui: UiContext, box: Box) -> None:
        top, room = box.bottom, max(1, int(box.h // LINE))
        for said in islice(reversed(self._guest.chat), self._scrolled, None):
            lines = ui.wrap(f"{shown_name(said.name)}: {said.text}", box.w - 18, theme.SMALL, max_lines=room)
            if (top := top - LINE * len(lines)) < box.y:
                return
            symbol = SEAT_ICONS[said.seat] if said.seat else WATCHER
            ui.icon(symbol.icon, box.x + 6, top + LINE / 2, 12, symbol.tint)
            for index, line in enumerate(lines):
                ui.text(line, box.x + 18, top + LINE * (index + 0.5), theme.SMALL, max_width=box.w - 18)

    def _scroll(self, lines: int) -> None:
        self._scrolled = max(0, min(self._scrolled + lines, len(self._guest.chat) - 1))

    def _toggle(self) -> None:
        self.typing = self.open = not self.open

    def _send(self) -> None:
        """Send the line, and give the keys back to the game."""
        self.typing, self._scrolled = False, 0
        if self._guest.parting:
            self._guest.complaints.append(_("That was not sent: you are not connected."))
        elif self._field.text.strip():
            self._guest.send(Say(text=self._field.text))
            self._field.replace("")
