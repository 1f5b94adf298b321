"""A table whose game is decided elsewhere. Each window shows it at its own pace."""

from mmv_arcade.engine.events import Event
from mmv_arcade.net.guest import Guest
from mmv_arcade.net.replica import Replica
from mmv_arcade.sim.board import events as news
from mmv_arcade.sim.board.orders import Answer
from mmv_arcade.ui.board.presenter import BoardPresenter
from mmv_arcade.ui.board.shown_state import ShownState


class NetPresenter(BoardPresenter):
    def __init__(self, guest: Guest) -> None:
        assert guest.mirror
        super().__init__(guest.mirror.session)
        self._guest = guest
        self._look_in(guest.mirror)

    @property
    def answers(self) -> list[Answer]:
        return self._guest.answers if self._all_shown else []

    @property
    def waiting(self) -> bool:
        roster = self._guest.roster
        return self._all_shown and bool(roster and self.shown.seat not in roster.yours)

    def answer(self, order: Answer) -> None:
        if order in self.answers:
            self._guest.answer(order)
        self.paused = False

    def advance(self, seconds: float) -> list[news.BoardEvent]:
        if self._guest.mirror and self._guest.mirror is not self._mirror:
            self._look_in(self._guest.mirror)
        return super().advance(seconds)

    @property
    def _all_shown(self) -> bool:
        caught_up = self._mirror is self._guest.mirror and self._taken == len(self._mirror.events)
        return caught_up and not self.animation and not self._to_show

    def _look_in(self, mirror: Replica) -> None:
        """What happened while we were away is in the log, but is not acted out."""
        self._mirror, self._taken, self.session = mirror, mirror.missed, mirror.session
        self.animation, self.shown = None, ShownState(mirror.match)
        self._to_show.clear()
        for happening in news.board_events(mirror.events[: mirror.missed]):
            self.shown.take(happening)

    def _go_on(self) -> list[Event] | None:
        events, self._taken = self._mirror.events[self._taken :], len(self._mirror.events)
        return events or None
