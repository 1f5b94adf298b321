"""Benchmark: verifying a 50-day run, against the ten minutes that it takes to play at 1x."""

import statistics
import time
from collections.abc import Iterator

from mmv_arcade.bots.power import solve
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.verification import unranked_attempt, verify_replay
from mmv_arcade.engine.clock import TICKS_PER_DAY, TICKS_PER_SECOND
from mmv_arcade.engine.playback import play_orders
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import pack_replay
from mmv_arcade.sim.power_mode import start
from tools.benchmarks.timing import Row

TICKS = 50 * TICKS_PER_DAY
SEEDS = 5


def times_real_time(challenge: Challenge) -> float:
    """The bot's win, played on to the fiftieth day. Opening the file and rebuilding the level count too."""
    session = solve(start(challenge.level)).session
    play_orders(session, [], TICKS - session.tick)
    replay = pack_replay(session, unranked_attempt(challenge, session))
    started = time.perf_counter()
    verify_replay(Archive("replay", replay))
    return session.tick / TICKS_PER_SECOND / (time.perf_counter() - started)


def rows() -> Iterator[Row]:
    ratios = [times_real_time(Challenge(f"benchmark {number}")) for number in range(SEEDS)]
    figures = f"the median of {SEEDS} challenge runs; the slowest is {min(ratios):,.0f}x"
    yield Row("Verifying 50 days, against real time", figures, statistics.median(ratios), 300)
