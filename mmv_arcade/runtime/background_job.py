"""The bot at work in a process of its own, so that the window never waits. A thread could not share esper."""

import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.session import Session
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Save, pack_save, read_save

T = TypeVar("T")
Progress = Callable[[int, int], None]


class BackgroundJob(Generic[T]):
    def __init__(self, think: Callable[[Session, Progress], T], session: Session) -> None:
        """`think` must be a module's own function, and what it returns must pickle."""
        self.progress = 0.0  # of the work that is done
        self.result: T | None = None  # stays None if the process fails
        context = multiprocessing.get_context("spawn")  # a fork would take the window's context along
        self._answers, theirs = context.Pipe(duplex=False)
        self._process = context.Process()
        with suppress(OSError), theirs:
            save = pack_save(Save(session))
            self._process = context.Process(target=_work, args=(think, save, theirs), daemon=True)
            self._process.start()

    def is_done(self) -> bool:
        try:
            while not self._answers.closed and self._answers.poll():
                self.progress, self.result = self._answers.recv()
        except (EOFError, OSError):
            self.cancel()
        return self._answers.closed

    def cancel(self) -> None:
        self._answers.close()
        if self._process.is_alive():
            self._process.kill()
            self._process.join()


def _work(
    think: Callable[[Session, Progress], object], save: bytes, answers: "Connection[object, object]"
) -> None:
    with suppress(BrokenPipeError, KeyboardInterrupt, AmountOverflow), answers:  # no result is the answer
        session = read_save(Archive("the game", save)).session
        answers.send((1.0, think(session, lambda done, total: answers.send((done / total, None)))))
