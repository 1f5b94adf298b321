"""The brake on scripts: each limit on a script is generous, but not all of them at once."""

from mmv_arcade.glassbox.bins import AmountOverflow

MOST_WORK = 2 * 10**9  # in one tick. One is a tile or a unit in a column, and about 5 ns.
BY_HAND = 2000  # the work of what is done in Python, one unit at a time


class Overworked(AmountOverflow):
    def __str__(self) -> str:
        return "scripts do more in one tick than the game allows; raise the rates of the heaviest rules"


class Meter:
    """It counts work and not time, so a game stops at the same tick on every machine."""

    def __init__(self) -> None:
        self._work = 0

    def charge(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise Overworked
