"""A large game's next tick, run on a fork a slice at a time."""

from functools import partial

from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.session import Session
from mmv_arcade.runtime.sliced_job import SlicedJob
from mmv_arcade.sim.buildings.components import buildings


class NextTick:
    def __init__(self, session: Session) -> None:
        self.session = session.fork()
        self.events: list[Event] | None = None  # the tick's, once it has run
        self.stop: str | None = None  # why it cannot run
        self._job = SlicedJob(partial(_step, self.session))

    @property
    def is_done(self) -> bool:
        return self.events is not None or self.stop is not None

    def run_slice(self) -> None:
        try:
            if not self.is_done and self._job.run_slice():
                self.events = self._job.result
        except AmountOverflow as overflow:
            self.stop = str(overflow)


def _step(fork: Session) -> list[Event]:
    events = fork.step()
    buildings(fork.world)  # the scene's first query, which would take a frame of its own
    return events
