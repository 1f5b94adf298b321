"""Checks a level in a subprocess, so that the window never waits. A thread could not share esper."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from mmv_arcade.content.checking import CheckResult, check
from mmv_arcade.engine.gc_pause import gc_paused
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.level import Level
from mmv_arcade.ui.editor.first_tick import first_tick
from mmv_arcade.ui.editor.large.details import ChunkDetails, LevelDetails, details_of


class CheckRequest(NamedTuple):
    number: int
    file: Path
    text: str


class BackgroundChecker:
    """Answers only the newest request: first with diagnostics, and later with the scene's details."""

    def __init__(self) -> None:
        self.failed = False  # the process has ended, or could not start
        self._number = 0
        self._requests: SimpleQueue[CheckRequest | None] = SimpleQueue()
        self._answers: SimpleQueue[tuple[int, CheckResult | LevelDetails]] = SimpleQueue()
        context = multiprocessing.get_context("spawn")  # a fork would inherit the window's GL context
        (child_reads, parent_writes), (parent_reads, child_writes) = (
            context.Pipe(duplex=False),
            context.Pipe(duplex=False),
        )
        self._process = context.Process(target=_serve, args=(child_reads, child_writes), daemon=True)
        with suppress(OSError), child_reads, child_writes:
            self._process.start()
        # A pipe holds less than a level, so either end can block.
        Thread(target=self._send, args=(parent_writes,), daemon=True).start()
        Thread(target=self._receive, args=(parent_reads,), daemon=True).start()

    def ask(self, file: Path, text: str) -> None:
        self._number += 1
        self._requests.put(CheckRequest(self._number, file, text))

    def answer(self) -> CheckResult | LevelDetails | None:
        while not self._answers.empty():
            number, answer = self._answers.get()
            if number == self._number:
                return answer
        return None

    def close(self) -> None:
        self._requests.put(None)
        if self._process.is_alive():
            self._process.kill()
            self._process.join()

    def _send(self, pipe: Connection[Any, Any]) -> None:
        with suppress(OSError), pipe:
            while request := self._requests.get():
                if request.number == self._number:
                    pipe.send(request)

    def _receive(self, pipe: Connection[Any, Any]) -> None:
        chunks: dict[Tile, ChunkDetails] = {}
        try:
            with suppress(EOFError, OSError), pipe:
                while True:
                    number, answer = pipe.recv()
                    if isinstance(answer, dict):
                        chunks |= answer
                        continue
                    if isinstance(answer, LevelDetails):
                        answer, chunks = replace(answer, chunks=chunks), {}
                    self._answers.put((number, answer))
        finally:
            self.failed = True


def _serve(requests: Connection[Any, Any], answers: Connection[Any, Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window
    if sys.platform != "win32":
        os.nice(5)
    with suppress(EOFError, BrokenPipeError):  # the window has closed
        while True:
            request = requests.recv()
            if not requests.poll():
                _answer(request, requests, answers)


@gc_paused()
def _answer(request: CheckRequest, newer: Connection[Any, Any], answers: Connection[Any, Any]) -> None:
    level, mistakes, warnings = check(request.file, request.text)
    if newer.poll():
        return
    if not isinstance(level, Level):
        answers.send((request.number, CheckResult(None, mistakes, warnings)))
        answers.send((request.number, LevelDetails()))
        return
    world, stops = first_tick(level, request.file)
    # The window has the buildings, the paint and the lines already, and would be slow to unpickle them.
    bare = replace(level, buildings=(), paints=(), lines=(), text="")
    answers.send((request.number, CheckResult(bare, mistakes, stops + warnings)))
    if details := details_of(level, world, cancelled=newer.poll):
        for chunk, own in details.chunks.items():  # all at once, they would hold up a frame
            answers.send((request.number, {chunk: own}))
        answers.send((request.number, replace(details, chunks={})))
