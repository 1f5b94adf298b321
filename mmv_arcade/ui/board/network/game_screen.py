"""The screen of a board game that is played over the network."""

from __future__ import annotations

import io
from functools import partial

from mmv_arcade.engine.recording import record
from mmv_arcade.engine.session import Session
from mmv_arcade.i18n import N_, _
from mmv_arcade.net.disconnects import NetworkError
from mmv_arcade.net.messages import Ready
from mmv_arcade.net.replays import save_replay
from mmv_arcade.saves.recordings import Replay
from mmv_arcade.sim.board.rules import FEWEST_PLAYERS
from mmv_arcade.sim.board.tasks import owners
from mmv_arcade.ui.board.district import render_preview
from mmv_arcade.ui.board.ending import BoardResults
from mmv_arcade.ui.board.network.chat_panel import ChatPanel
from mmv_arcade.ui.board.network.connected_screen import ConnectionMonitor
from mmv_arcade.ui.board.network.net_session import NetSession
from mmv_arcade.ui.board.network.presence import PlayerList, banner, presence, presence_changes
from mmv_arcade.ui.board.network.presenter import NetPresenter
from mmv_arcade.ui.board.play_screen import BoardPlayScreen
from mmv_arcade.ui.board.seat_names import shown_name
from mmv_arcade.ui.common.saving import PICTURE
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.notices import Choice, Dialog

LEAVING_AS_HOST = N_("If you leave, the game waits for you: resume it from Host a game.")
LEAVING_AS_GUEST = N_("If you leave, your seat is kept: go back to it from Join a game.")


class NetBoardScreen(BoardPlayScreen):
    def __init__(self, window: BaseWindow, net_session: NetSession) -> None:
        super().__init__(window, NetPresenter(net_session.guest))
        self.net_session, self._guest = net_session, net_session.guest
        self._monitor = ConnectionMonitor(self, net_session)
        self._replay_saved = False
        self._pledge = self._guest.mirror and self._guest.mirror.pledge
        self._chat = ChatPanel(self._guest)
        self._funds_panel.chat = self._chat.draw_as_tab
        self._commands["cancel"] = lambda: self.dismiss() if self._chat.typing else self._menu()
        self._rematch_label = ""  # as the results last showed it

    def on_update(self, delta_time: float) -> None:
        """Poll the network and animate. A menu pauses only this window's animation, not the game."""
        guest, before = self._guest, self._guest.roster
        self._monitor.update()
        assert before and guest.roster
        if guest.mirror and guest.mirror.pledge != self._pledge:
            self.window.show_screen(NetBoardScreen(self.window, self.net_session))
            return
        if (said := self._chat.news()) and (self.modal or not self._chat.open):
            self.notify(f"{shown_name(said.name)}: {said.text}", False)
        for text in presence_changes(before, guest.roster):
            self.notify(text, False)
        self._funds_panel.seat_icons = {
            seat: presence(guest.roster.at(seat)).symbol for seat in guest.roster.seats
        }
        super().on_update(delta_time)
        if guest.proven and not self._replay_saved:
            self._save_replay(guest.proven)
        if isinstance(self.modal, BoardResults) and self._rematch().name != self._rematch_label:
            self.show_results()

    def dismiss(self) -> None:
        self._chat.typing = False

    def on_hide_view(self) -> None:
        self.net_session.release(self)

    def request_leave(self, action: Action) -> None:
        self.net_session.release(self)
        action()

    def _top_middle(self, ui: UiContext) -> None:
        if not banner(ui, self.net_session):
            super()._top_middle(ui)

    def _save_replay(self, proven: Session) -> None:
        self._replay_saved, jpeg, shown = True, io.BytesIO(), self.presenter.shown
        picture = render_preview(self.window.gpu, shown.match.board, PICTURE, owners(proven.world))
        picture.convert("RGB").save(jpeg, "JPEG", quality=80)
        try:
            save_replay(proven, jpeg.getvalue())
        except NetworkError as error:
            self.notify(error.message, True)
        if shown.over:  # the seed came late, and with it the replay
            self.show_results()

    def _menu(self) -> None:
        choices = [
            Choice("players", _("Players"), partial(self.show, PlayerList(self, self.net_session))),
            Choice("settings", _("Settings"), self.open_settings),
            self._tips_choice(),
            Choice("title_screen", _("Title screen"), self.window.show_title),
            Choice("quit", _("Quit"), self.window.on_close),
            Choice("resume", _("Resume"), partial(self.show, None), theme.GREEN),
        ]
        leaving = "" if self._guest.proven else LEAVING_AS_HOST if self.net_session.host else LEAVING_AS_GUEST
        self.show(Dialog("cloud", theme.TEAL, _(self.presenter.shown.match.name), leaving, choices))

    def _end_choices(self) -> list[Choice]:
        choices = [
            Choice("title_screen", _("Title screen"), self.window.show_title),
            Choice(
                "new_game",
                _("New game"),
                partial(self.window.set_up_board, self.presenter.shown.match.board),
            ),
            rematch := self._rematch(),
        ]
        self._rematch_label = rematch.name
        if proven := self._guest.proven:
            replay = Replay(record(proven), None, checksum_ok=True)
            choices.insert(
                0, Choice("watch_replay", _("Watch the replay"), partial(self.window.watch, replay))
            )
        return choices

    def _rematch(self) -> Choice:
        """The button that asks for a rematch or takes that back, or else says why there can be none."""
        guest, roster, host = self._guest, self._guest.roster, self.net_session.host
        assert roster
        staying = [place for place in roster.places if not place.away]
        if guest.parting or (roster.makers and len(staying) < FEWEST_PLAYERS):
            why = (
                _("You are no longer connected to the host.")
                if guest.parting
                else _("Everyone else has left.")
            )
            return Choice("rematch", _("No rematch"), partial(self.notify, why, True))
        own = [member.ready for member in host.seating.members if member.hosting] if host else []
        if any(own) or any(place.yours and place.ready for place in staying):
            return Choice("rematch", _("Waiting for others"), partial(guest.send, Ready(ready=False)))
        return Choice("rematch", _("Rematch"), partial(guest.send, Ready(ready=True)), theme.GREEN)
