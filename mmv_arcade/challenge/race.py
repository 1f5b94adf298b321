"""A ranked run of a challenge: a live game with clocks and splits, and no undo."""

from collections.abc import Sequence
from datetime import UTC, datetime

from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.splits import Splits
from mmv_arcade.challenge.timing import TimingLog
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.orders import Order, Refusal
from mmv_arcade.profile.runner_id import runner_id
from mmv_arcade.runtime.live_game import LiveGame
from mmv_arcade.saves.header import Attempt
from mmv_arcade.saves.recordings import Save
from mmv_arcade.sim.power_mode import start


class Race(LiveGame):
    """A ranked game. It starts paused, so that the player can lay out an opening before the first tick."""

    ranked = True

    def __init__(self, challenge: Challenge) -> None:
        super().__init__(Save(start(challenge.level)))
        self.challenge, self.splits, self.paused = challenge, Splits(challenge.level), True
        self._seconds = 0.0
        self._real_splits: list[int] = []
        self._began = ""
        self._timing = TimingLog()

    @property
    def real_time(self) -> int:
        """Milliseconds from the first order or tick to the win, pauses included."""
        return int(self._seconds * 1000)

    @property
    def started(self) -> bool:
        return bool(self.revision or self.session.tick or self._began or not self.paused)

    def pass_real_time(self, seconds: float, in_menu: bool = False) -> None:
        """Call it before each frame's ticks. A menu or a dialog stops the game, so it counts as a pause."""
        if self.started and not self.splits.finished:
            self._began = self._began or datetime.now(UTC).isoformat(timespec="seconds")
            before = self.real_time
            self._seconds += seconds
            speed = None if self.paused or in_menu else self.speed
            self._timing.note_frame(self.session.tick, before, self.real_time, speed)

    def order(self, orders: Sequence[Order], what: str) -> Refusal | None:
        refusal = super().order(orders, what)
        self._timing.note_orders(len(self.session.orders), self.real_time)
        return refusal

    def attempt(self, runner: str = "") -> Attempt:
        self._timing.note_orders(len(self.session.orders), self.real_time)  # an error may have cut one short
        return Attempt(
            code=self.challenge.code,
            ranked=True,
            runner=runner,
            runner_id=runner_id(),
            order_times=self._timing.order_times,
            pauses=self._timing.pauses,
            speeds=self._timing.speeds,
            began=self._began,
            splits=self.splits.ticks,
            real_splits=self._real_splits,
            real_time=self.real_time,
        )

    def _tick(self) -> list[Event]:
        events = super()._tick()
        self.splits.note(self.session)
        self._real_splits += [self.real_time] * (len(self.splits.ticks) - len(self._real_splits))
        return events
