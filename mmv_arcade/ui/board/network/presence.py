"""Shows which players are connected, and lets the host hand a seat to a bot."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from mmv_arcade.i18n import _
from mmv_arcade.net.messages import Roster, RosterSeat
from mmv_arcade.ui.board import details, side_panel
from mmv_arcade.ui.board.network.invitation import invitation
from mmv_arcade.ui.board.network.net_session import NetSession
from mmv_arcade.ui.board.seat_names import shown_name
from mmv_arcade.ui.board.wording import PLAYERS, SEAT_ICONS
from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, button, heading, separator
from mmv_arcade.ui.toolkit.layout import Box

if TYPE_CHECKING:
    from mmv_arcade.ui.common.screen import Screen


class Presence(NamedTuple):
    symbol: TintedIcon
    words: str


def presence(place: RosterSeat) -> Presence:
    if place.bot:
        return Presence(TintedIcon("robot", theme.FAINT), PLAYERS[place.bot][0])
    if place.covered:
        return Presence(TintedIcon("robot", theme.ORANGE), _("A bot stands in"))
    if place.away:
        return Presence(TintedIcon("warning", theme.BAD), _("Dropped out"))
    if place.yours:
        return Presence(TintedIcon("person", theme.BLUE), _("At this machine"))
    return Presence(TintedIcon("cloud", theme.TEAL), _("Hosting") if place.hosting else _("Connected"))


def presence_changes(before: Roster, after: Roster) -> Iterator[str]:
    for was, now in zip(before.places, after.places, strict=False):
        if now.covered and not was.covered:
            yield _("A bot stands in for {name}.", name=shown_name(now.name))
        elif was.away and not now.away:
            yield _("{name} is back.", name=shown_name(now.name))
        elif now.ready and not was.ready and not now.yours:
            yield _("{name} wants a rematch.", name=shown_name(now.name))


def banner(ui: UiContext, net_session: NetSession) -> bool:
    """Draw a banner beside the round for as long as anyone is disconnected. Returns whether it did."""
    guest, roster = net_session.guest, net_session.guest.roster
    if guest.proven or guest.given_up or not roster:
        return False
    missing = next(
        (seat for seat in roster.seats if roster.at(seat).away and not roster.at(seat).covered), None
    )
    if guest.parting:
        missing, headline, note = None, _("Calling the host again"), guest.parting.in_brief
    elif missing:
        headline, note = shown_name(roster.at(missing).name), _("Dropped out. The seat is kept.")
    else:
        return False
    left = theme.MARGIN + details.WIDTH + 10
    box = Box(
        left,
        theme.MARGIN,
        min(ui.screen.w - left - theme.MARGIN - side_panel.WIDTH - 10, 480),
        details.HEIGHT,
    )
    with ui.panel(*box):
        offer = Box(box.right - 122, box.y + 12, 112, 42) if missing and net_session.host else None
        room = (offer.x if offer else box.right) - box.x - 64
        badge(ui, (box.x + 30, box.centre[1]), "warning", theme.ORANGE, radius=19)
        ui.text(headline, box.x + 57, box.y + 22, 16, max_width=room)
        ui.text(note, box.x + 57, box.y + 43, 12, theme.FAINT, max_width=room)
        if offer and missing:
            _hand_over(ui, offer, net_session, missing, _("Hand to a bot"))
    return True


class PlayerList:
    """The modal list of players, opened from the menu."""

    def __init__(self, screen: Screen[Any], net_session: NetSession) -> None:
        self._screen, self._net_session = screen, net_session

    def cancel(self) -> None:
        self._screen.show(None)

    def draw(self, ui: UiContext) -> None:
        roster, host, (x, y) = self._net_session.guest.roster, self._net_session.host, ui.screen.centre
        assert roster
        with ui.panel(x - 270, y - (210 if host else 145), 540, pad=22) as column:
            heading(ui, column.row(36, 10), _("At the table"), self.cancel)
            for seat, place in enumerate(roster.places, 1):
                row, (symbol, words) = column.row(42, 7), presence(place)
                badge(ui, (row.x + 19, row.centre[1]), *SEAT_ICONS[seat], radius=19)
                ui.text(shown_name(place.name), row.x + 48, row.centre[1], 16, max_width=160)
                ui.icon(symbol.icon, row.x + 226, row.centre[1], 18, symbol.tint)
                ui.label(words, Box(row.x + 242, row.y, row.w - 372, row.h), tint=theme.FAINT)
                if host and not (place.bot or place.yours or place.covered or self._net_session.guest.proven):
                    _hand_over(
                        ui,
                        Box(row.right - 124, row.y, 124, row.h),
                        self._net_session,
                        seat,
                        _("Bot for {seat}", seat=seat),
                    )
            if host:
                separator(ui, column)
                invitation(ui, column, host.invite, self._screen)


def _hand_over(ui: UiContext, box: Box, net_session: NetSession, seat: int, name: str) -> None:
    if net_session.host and (member := net_session.host.seating.holder(seat)):
        action, tip = (
            partial(net_session.host.hand_to_a_bot, member),
            _("They take the seat back by joining again."),
        )
        button(
            ui,
            box,
            f"hand_to_bot.{seat}",
            name,
            action,
            theme.BLUE,
            label=_("Hand to a bot"),
            size=theme.BODY,
            tip=tip,
        )
