"""A game's undo stack: a fork from just before each order, within a budget of steps and of bytes."""

import sys
from collections import deque
from typing import NamedTuple

from mmv_arcade.engine.memory import UNDO_BYTES, MemoryBlocks, memory_blocks, total_bytes
from mmv_arcade.engine.session import Session

MAX_STEPS = 50


class UndoStep(NamedTuple):
    session: Session
    what: str  # a description of the order


class UndoStack:
    def __init__(self) -> None:
        self._steps: deque[UndoStep] = deque(maxlen=MAX_STEPS)
        self._blocks: deque[MemoryBlocks] = deque(maxlen=MAX_STEPS)

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, index: int) -> UndoStep:
        return self._steps[index]

    def push(self, step: UndoStep) -> None:
        if self._steps:  # the caches that it shares with the game have grown since it was measured
            self._blocks[-1] = session_blocks(self._steps[-1].session)
        self._steps.append(step)
        self._blocks.append(session_blocks(step.session))
        while len(self._steps) > 1 and total_bytes(self._blocks) > UNDO_BYTES:
            self._steps.popleft()
            self._blocks.popleft()

    def pop(self) -> UndoStep:
        self._blocks.pop()
        return self._steps.pop()


def session_blocks(session: Session) -> MemoryBlocks:
    lists = sys.getsizeof(session.orders) + sys.getsizeof(session.checkpoints)
    return memory_blocks(session.world) | {id(session): lists}
