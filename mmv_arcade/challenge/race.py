"""A ranked run of a challenge: a live game with clocks and splits, and no undo."""

from datetime import UTC, datetime

from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.splits import Splits
from mmv_arcade.engine.events import Event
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

    @property
    def real_time(self) -> int:
        """Milliseconds from the first order or tick to the win, pauses included."""
        return int(self._seconds * 1000)

    def pass_real_time(self, seconds: float) -> None:
        if (self.revision or self.session.tick or not self.paused) and not self.splits.finished:
            self._began = self._began or datetime.now(UTC).isoformat(timespec="seconds")
            self._seconds += seconds

    def attempt(self) -> Attempt:
        return Attempt(
            code=self.challenge.code,
            ranked=True,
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
