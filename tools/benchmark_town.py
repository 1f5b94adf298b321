"""Time the ticks of the big town, against the 50 ms that each has at 1x.

    python -m tools.benchmark_town

The first day after loading costs more, since every building searches its roads afresh.
"""

import time

import numpy as np

from mmv_arcade.core.clock import TICKS_PER_DAY, TICKS_PER_SECOND
from mmv_arcade.files.archive import Archive
from mmv_arcade.files.paths import LEVELS
from mmv_arcade.files.recordings import read_save
from mmv_arcade.game.session import Session
from mmv_arcade.glassbox.agents import NOWHERE, Fleet

SAVE = LEVELS / "valley" / "big-town.save"
LATER_DAYS = 5
ALLOWED_MS = 1000 / TICKS_PER_SECOND
TARGET = 1 / 5


def moving(session: Session) -> int:
    return int((session.world.the(Fleet).agents["sink"] != NOWHERE).sum())


def measure(session: Session, name: str, days: int) -> None:
    """In CPU time, so that a busy machine matters less."""
    agents, costs = [], []
    for _ in range(days * TICKS_PER_DAY):
        started = time.process_time()
        session.step()
        costs.append((time.process_time() - started) * 1000)
        agents.append(moving(session))
    print(f"{name}: at least {min(agents):,} agents moving, and {np.mean(agents):,.0f} on average")
    for figure, ms in (
        ("mean", np.mean(costs)),
        ("99th percentile", np.percentile(costs, 99)),
        ("worst", max(costs)),
    ):
        print(f"  {figure:<16}{ms:6.1f} ms{ms / ALLOWED_MS:6.0%}")


def main() -> None:
    session = read_save(Archive(str(SAVE))).session
    print(f"A tick's CPU time, and its share of {ALLOWED_MS:.0f} ms; the target is {TARGET:.0%}")
    measure(session, "The first day", 1)
    measure(session, f"The next {LATER_DAYS} days", LATER_DAYS)


if __name__ == "__main__":
    main()
