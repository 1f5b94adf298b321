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
    """A counter-based generator: each draw hashes the seed, the stream's name and the number of draws.

    So a save needs only that number, and past draws reveal nothing of the next.
    """

    seed: str | int
    name: str
    drawn: int = 0

    def below(self, limit: int) -> int:
        """An integer from 0 to `limit` - 1. With 256 bits, the modulo bias is negligible."""
        bits = hashlib.sha256(json.dumps([self.seed, self.name, self.drawn]).encode("ascii")).digest()
        self.drawn += 1
        return int.from_bytes(bits) % limit

    def between(self, low: int, high: int) -> int:
        """An integer from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def sample(self, among: int, count: int) -> Ints:
        """`count` distinct integers below `among`, ascending. Only PCG64's raw bits are stable in numpy."""
        bits = np.uint64(among.bit_length())
        keys = np.random.PCG64(self.below(2**128)).random_raw(among) << bits | np.arange(
            among, dtype=np.uint64
        )
        return np.sort(np.argpartition(keys, count - 1)[:count])  # no two keys tie, so any method agrees

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]
