"""Runs the bot in a subprocess, so that the window never waits. A thread could not share esper."""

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
    def __init__(self, function: Callable[[Session, Progress], T], session: Session) -> None:
        """`function` must be defined at module level, and its result must pickle."""
        self.progress = 0.0  # from 0 to 1
        self.result: T | None = None  # stays None if the process fails
        context = multiprocessing.get_context("spawn")  # a fork would inherit the window's GL context
        self._pipe, child_end = context.Pipe(duplex=False)
        self._process = context.Process()
        with suppress(OSError), child_end:
            save = pack_save(Save(session))
            self._process = context.Process(target=_work, args=(function, save, child_end), daemon=True)
            self._process.start()

    def is_done(self) -> bool:
        try:
            while not self._pipe.closed and self._pipe.poll():
                self.progress, self.result = self._pipe.recv()
        except (EOFError, OSError):
            self.cancel()
        return self._pipe.closed

    def cancel(self) -> None:
        self._pipe.close()
        if self._process.is_alive():
            self._process.kill()
            self._process.join()


def _work(
    function: Callable[[Session, Progress], object], save: bytes, pipe: "Connection[object, object]"
) -> None:
    # the parent sees a missing result
    with suppress(BrokenPipeError, KeyboardInterrupt, AmountOverflow), pipe:
        session = read_save(Archive("the game", save)).session
        pipe.send((1.0, function(session, lambda done, total: pipe.send((done / total, None)))))
