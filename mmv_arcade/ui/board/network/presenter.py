"""The presenter of a network game. The host decides the game, and each window shows it at its own pace."""

from mmv_arcade.engine.events import Event
from mmv_arcade.net.guest import Guest
from mmv_arcade.net.replica import Replica
from mmv_arcade.sim.board import events as news
from mmv_arcade.sim.board.orders import Answer
from mmv_arcade.sim.board.turns import Turn
from mmv_arcade.ui.board.presenter import BoardPresenter
from mmv_arcade.ui.board.shown_state import ShownState


class NetPresenter(BoardPresenter):
    def __init__(self, guest: Guest) -> None:
        assert guest.mirror
        super().__init__(guest.mirror.session)
        self._guest = guest
        self._attach(guest.mirror)

    @property
    def answers(self) -> list[Answer]:
        return self._guest.answers if self._all_shown else []

    @property
    def waiting(self) -> bool:
        roster = self._guest.roster
        asked = self.session.world.resource(Turn).seat
        return self._all_shown and bool(roster and asked not in roster.yours)

    def answer(self, order: Answer) -> None:
        if order in self.answers:
            self._guest.answer(order)
        self.paused = False

    def advance(self, seconds: float) -> list[news.BoardEvent]:
        if self._guest.mirror and self._guest.mirror is not self._mirror:
            self._attach(self._guest.mirror)
        return super().advance(seconds)

    @property
    def _all_shown(self) -> bool:
        caught_up = self._mirror is self._guest.mirror and self._taken == len(self._mirror.events)
        return caught_up and not self.animation and not self._to_show

    def _attach(self, mirror: Replica) -> None:
        """Switch to a new replica. Events missed while disconnected go in the log, but are not animated."""
        self._mirror, self._taken, self.session = mirror, mirror.missed, mirror.session
        self.animation, self.shown = None, ShownState(mirror.match)
        self._to_show.clear()
        for event in news.board_events(mirror.events[: mirror.missed]):
            self.shown.apply(event)

    def _step(self) -> list[Event] | None:
        events, self._taken = self._mirror.events[self._taken :], len(self._mirror.events)
        return events or None
