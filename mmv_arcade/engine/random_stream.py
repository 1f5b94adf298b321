"""Random numbers that are the same on every machine, and in every version of Python and numpy."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from mmv_arcade.engine.tiles import Ints

T = TypeVar("T")


@dataclass
class RandomStream:
    """Each draw is a hash of the seed, the stream's name and the count of draws so far.

    So a save needs only that count, and past draws tell nothing of the next.
    """

    seed: str | int
    name: str
    drawn: int = 0

    def below(self, limit: int) -> int:
        """From 0 to `limit` - 1. Against 256 bits, the remainder's bias is too small ever to be seen."""
        bits = hashlib.sha256(json.dumps([self.seed, self.name, self.drawn]).encode("ascii")).digest()
        self.drawn += 1
        return int.from_bytes(bits) % limit

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + self.below(high - low + 1)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def sample(self, among: int, count: int) -> Ints:
        """So many different numbers below `among`, ascending. numpy promises only PCG64's raw bits."""
        bits = np.uint64(among.bit_length())
        keys = np.random.PCG64(self.below(2**128)).random_raw(among) << bits | np.arange(
            among, dtype=np.uint64
        )
        return np.sort(np.argpartition(keys, count - 1)[:count])  # no two keys tie, so any method agrees

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]
