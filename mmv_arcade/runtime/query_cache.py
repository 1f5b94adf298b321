"""A cache for queries that are too slow to run every frame."""

import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

T = TypeVar("T")

COST_FACTOR = 10  # an answer is kept at least this many times as long as it took to compute


class _Entry(NamedTuple):
    answer: object
    key: object
    until: float


class QueryCache:
    def __init__(self) -> None:
        self._entries: dict[str, _Entry] = {}

    def get(self, name: str, key: object, find: Callable[[], T], now: float, keep: float) -> T:
        """The cached answer. It is recomputed when its key changes, or after `keep` seconds."""
        entry = self._entries.get(name)
        if entry is None or entry.key != key or now >= entry.until:
            started = time.thread_time()
            answer = find()
            keep = max(keep, COST_FACTOR * (time.thread_time() - started))
            entry = self._entries[name] = _Entry(answer, key, now + keep)
        return cast(T, entry.answer)
