"""Answers that are too dear to work out for every frame."""

import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

T = TypeVar("T")

COST_FACTOR = 10  # an answer is kept at least this many times as long as it took to find


class _Entry(NamedTuple):
    answer: object
    key: object
    until: float


class QueryCache:
    def __init__(self) -> None:
        self._found: dict[str, _Entry] = {}

    def get(self, name: str, key: object, find: Callable[[], T], now: float, keep: float) -> T:
        """It is found again when its key changes, or after `keep` seconds."""
        found = self._found.get(name)
        if found is None or found.key != key or now >= found.until:
            started = time.thread_time()
            answer = find()
            keep = max(keep, COST_FACTOR * (time.thread_time() - started))
            found = self._found[name] = _Entry(answer, key, now + keep)
        return cast(T, found.answer)
