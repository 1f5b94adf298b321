"""The brake on scripts: each limit on a script is generous, but not all of them at once.

It counts work and not time, and never looks at a cache, so a game stops at the same tick on every machine
and after any load. One unit of work is about 5 ns.
"""

from mmv_arcade.engine.bins import AmountOverflow

MOST_WORK = 2 * 10**9  # in one tick, with the backlog from those before
STEADY_WORK = 2 * 10**8  # what each tick takes off the backlog
MOST_SEARCHED = 12_000_000  # network cells in one tick, which cost nothing where the searches were kept

VECTOR_WORK = 4  # the work of one line of a rule, for one tile or unit among many
PYTHON_WORK = 2000  # that of a step in Python, or a call of numpy's


class BudgetExceeded(AmountOverflow):
    def __str__(self) -> str:
        return "scripts do more work than the game allows; raise the rates of the heaviest rules"


class WorkBudget:
    def __init__(self, backlog: int = 0) -> None:
        self.work, self.searched = backlog, 0

    @property
    def backlog(self) -> int:
        """What the next tick starts from."""
        return max(self.work - STEADY_WORK, 0)

    def charge(self, work: int, searched: int = 0) -> None:
        self.work, self.searched = self.work + work, self.searched + searched
        if self.work > MOST_WORK or self.searched > MOST_SEARCHED:
            raise BudgetExceeded
