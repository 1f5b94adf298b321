"""The lobby screen: the seats, the house rules, and who is ready."""

from __future__ import annotations

from functools import partial

from mmv_arcade.bots.board import BOTS
from mmv_arcade.i18n import N_, _, listed
from mmv_arcade.net.messages import Ready, Roster, RosterSeat, Sit, Stand
from mmv_arcade.sim.board.rules import LONGEST_NAME, SEAT_NAMES, HouseRules
from mmv_arcade.ui.board.house_rules import house_rules
from mmv_arcade.ui.board.menu_screen import BESIDE, BoardMenuScreen
from mmv_arcade.ui.board.network import invitation
from mmv_arcade.ui.board.network.chat_panel import ChatPanel
from mmv_arcade.ui.board.network.connected_screen import ConnectionMonitor
from mmv_arcade.ui.board.network.game_screen import NetBoardScreen
from mmv_arcade.ui.board.network.net_session import NetSession
from mmv_arcade.ui.board.rules_page import RulesPage
from mmv_arcade.ui.board.seat_names import shown_name, stored_name
from mmv_arcade.ui.board.wording import PLAYERS, SEAT_ICONS
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import badge, button, separator
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.toolkit.text_field import TextField

INVITE_PANEL = invitation.HEIGHT + 28
CHAT_PANEL = 140


class LobbyScreen(BoardMenuScreen):
    title = N_("The lobby")

    def __init__(self, window: BaseWindow, net_session: NetSession) -> None:
        assert net_session.guest.board
        super().__init__(window, net_session.guest.board)
        self.net_session, self._guest, self._host = net_session, net_session.guest, net_session.host
        self._monitor = ConnectionMonitor(self, net_session)
        self._names: dict[int, TextField] = {}  # for the seats at this machine
        self._chat = ChatPanel(self._guest)
        self._commands["cancel"] = lambda: self.dismiss() if self.typing or self._chat.typing else self.back()

    @property
    def _roster(self) -> Roster:
        assert self._guest.roster
        return self._guest.roster

    @property
    def _below_chat(self) -> float:
        return INVITE_PANEL + 8 if self._host else 0

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self._monitor.update()
        if self._guest.mirror:
            show_net_session(self.window, self.net_session)

    def table(self) -> tuple[HouseRules, int]:
        return self._roster.house, sum(not place.empty for place in self._roster.places)

    def dismiss(self) -> None:
        self.typing, self._chat.typing = None, False

    def field(self, ui: UiContext, box: Box, id: str, name: str, field: TextField) -> None:
        def focus() -> None:
            self._chat.typing = False
            self._type_in(field)

        field.draw(ui, box, id, name, None if field is self.typing and not self._chat.typing else focus)

    def on_hide_view(self) -> None:
        self.net_session.release(self)

    def request_leave(self, action: Action) -> None:
        self.net_session.release(self)
        action()

    def resized(self) -> None:
        screen, covered = self.world_view.camera.screen, self._below_chat + CHAT_PANEL
        self.world_view.camera.fit(Box(BESIDE, 110, screen.w - BESIDE - 12, screen.h - 130 - covered))

    def beside(self, ui: UiContext, left: float, width: float) -> None:
        self.board_card(ui, left, width)
        box = Box(left, ui.screen.h - theme.MARGIN - self._below_chat - CHAT_PANEL, width, CHAT_PANEL)
        with ui.panel(*box):
            self._chat.draw(ui, box.inset(10))
        if self._host:
            with ui.panel(left, ui.screen.h - theme.MARGIN - INVITE_PANEL, width, pad=14) as column:
                invitation.invitation(ui, column, self._host.invite, self)

    def panel(self, ui: UiContext, column: Column) -> None:
        roster = self._roster
        self._names = {seat: self._names.get(seat) or self._name_field(seat) for seat in roster.yours}
        for seat in roster.seats:
            self._seat(ui, column.row(42, 7), seat, roster.at(seat))
        separator(ui, column)
        house = self._host.seating.house if self._host else roster.house
        house_rules(ui, column, house, [place.name for place in roster.places], self._choose)
        separator(ui, column)
        ui.paragraph(
            column, self._state(), tint=theme.BAD if self._guest.parting else theme.FAINT, max_lines=2
        )
        column.y += 10
        read, go = column.row(52).columns(2, 10)
        page = RulesPage(self.board, *self.table(), partial(self.show, None))
        button(ui, read, "rules", _("Rules"), partial(self.show, page), icon="book", size=17)
        if self._host:
            button(
                ui,
                go,
                "start",
                _("Start"),
                self._start,
                theme.GREEN,
                icon="dice",
                size=20,
                dim=bool(self._unready()) or not self._host.seating.enough,
            )
        elif set(roster.yours) & set(self._unready()):
            ready = partial(self._guest.send, Ready(ready=True))
            button(ui, go, "ready", _("I am ready"), ready, theme.GREEN, icon="check", size=20)
        else:
            button(
                ui,
                go,
                "not_ready",
                _("Not yet"),
                partial(self._guest.send, Ready(ready=False)),
                icon="pause",
                size=17,
            )

    def _seat(self, ui: UiContext, row: Box, seat: int, place: RosterSeat) -> None:
        badge(ui, (row.x + 19, row.centre[1]), *SEAT_ICONS[seat], radius=19)
        name = Box(row.x + 46, row.y, row.w - 250, row.h)
        first, second = Box(name.right + 8, row.y, 196, row.h).columns(2, 6)
        if place.bot or place.empty:
            self._bot(ui, name, seat, place.bot)
            self._seat_buttons(ui, first, second, seat)
            return
        if place.yours:
            self.field(ui, name, f"name.{seat}", _("Name {seat}", seat=seat), self._names[seat])
        else:
            ui.box(name, theme.WELL, 10)
            ui.text(shown_name(place.name), name.x + 12, name.centre[1], 16, max_width=name.w - 24)
        icon, word, ink = (
            ("check", _("Ready"), theme.GOOD) if place.ready else ("clock", _("Not ready"), theme.FAINT)
        )
        ui.icon("home" if place.hosting else icon, first.x + 12, first.centre[1], 18, ink)
        ui.label(
            _("Host") if place.hosting else word, first._replace(x=first.x + 27, w=first.w - 27), tint=ink
        )
        if place.yours and len(self._names) > 1:
            stand = partial(self._guest.send, Stand(seat=seat))
            button(
                ui,
                second,
                f"stand_up.{seat}",
                _("Stand up {seat}", seat=seat),
                stand,
                label=_("Stand up"),
                size=theme.BODY,
            )
        elif self._host and not place.yours and (member := self._host.seating.holder(seat)):
            remove = partial(self._host.remove, member)
            button(
                ui,
                second,
                f"remove.{seat}",
                _("Remove {seat}", seat=seat),
                remove,
                label=_("Remove"),
                size=theme.BODY,
            )

    def _bot(self, ui: UiContext, box: Box, seat: int, bot: str | None) -> None:
        kinds: list[str | None] = [None, *reversed(BOTS)] if self._roster.makers else [*BOTS]
        change = partial(self._change_bot, seat, kinds[(kinds.index(bot) + 1) % len(kinds)])
        label, tip = _("Empty seat"), _("If nobody takes it, the game is played without it.")
        if bot:
            label, tip = (
                PLAYERS[bot][0],
                _("It plays if nobody takes the seat. {about}", about=PLAYERS[bot][1]),
            )
        if self._host:
            tip += "\n" + _("Click to change.")
        button(
            ui,
            box,
            f"bot.{seat}",
            _("Bot {seat}", seat=seat),
            change,
            icon="robot" if bot else "",
            label=label,
            tip=tip,
            dim=not self._host,
        )

    def _seat_buttons(self, ui: UiContext, first: Box, second: Box, seat: int) -> None:
        if self._names:
            leaving = max(self._names)
            name = stored_name(self._names[leaving].text, leaving)
            move = Sit(seat=seat, name="" if name == SEAT_NAMES[leaving - 1] else name, leaving=leaving)
            button(
                ui,
                first,
                f"move_to.{seat}",
                _("Move to {seat}", seat=seat),
                partial(self._guest.send, move),
                label=_("Move here"),
                size=14,
            )
        if self._host or self._roster.room:
            add, tip = (
                partial(self._guest.send, Sit(seat=seat, name="")),
                _("Another person at this machine."),
            )
            button(
                ui,
                second,
                f"add_player.{seat}",
                _("Add a player {seat}", seat=seat),
                add,
                label=_("Add player"),
                size=14,
                tip=tip,
            )

    def _name_field(self, seat: int) -> TextField:
        def rename(name: str) -> None:
            self._guest.send(Sit(seat=seat, name=stored_name(name, seat)))

        return TextField(shown_name(self._roster.at(seat).name), LONGEST_NAME, self.dismiss, rename)

    def _unready(self) -> list[int]:
        places = enumerate(self._roster.places, 1)
        return [seat for seat, place in places if not (place.bot or place.empty or place.ready)]

    def _state(self) -> str:
        if self._guest.parting:
            return _("{cause} Trying again.", cause=self._guest.parting.in_brief)
        if unready := self._unready():
            return _(
                "Not ready yet: {names}.",
                names=listed([shown_name(self._roster.at(seat).name) for seat in unready], ","),
            )
        if not self._host:
            return _("Everyone is ready. The host starts the game.")
        if not self._host.seating.guests:
            return _("Nobody has joined yet. Send them the invite.")
        return (
            _("Everyone is ready.")
            if self._roster.makers
            else _("Everyone is ready. Bots play any free seats.")
        )

    def _choose(self, house: HouseRules) -> None:
        if self._host:
            self._host.seating.change_rules(house)
        else:
            self.notify(_("The host chooses the rules."), True)

    def _change_bot(self, seat: int, bot: str | None) -> None:
        if self._host:
            self._host.seating.bots[seat] = bot
        else:
            self.notify(_("The host chooses the bots."), True)

    def _start(self) -> None:
        assert self._host
        if not self._host.seating.ready:
            self.notify(self._state(), True)
        elif not self._host.seating.enough:
            self.notify(_("A game needs two players."), True)
        elif not self._host.umpire:
            self._host.begin()


def show_net_session(window: BaseWindow, net_session: NetSession) -> None:
    """Show the session's game if it has begun, and otherwise its lobby."""
    window.show_screen(
        NetBoardScreen(window, net_session) if net_session.guest.mirror else LobbyScreen(window, net_session)
    )
