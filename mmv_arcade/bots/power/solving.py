"""Planning, then playing the best plans for real."""

from typing import NamedTuple

from mmv_arcade.bots.power.aim import aim_of
from mmv_arcade.bots.power.pilot import LONGEST_WIN, Pilot
from mmv_arcade.bots.power.search import MOST_PLANS, Progress, Search
from mmv_arcade.bots.power.stage import opening
from mmv_arcade.game.playback import StampedOrder
from mmv_arcade.game.session import Session
from mmv_arcade.power.goal import Outcome


class Solution(NamedTuple):
    session: Session  # a fork, played to the win or to where the bot gave up
    orders: tuple[StampedOrder, ...]
    won_at: int | None


def solve(session: Session, progress: Progress | None = None) -> Solution:
    """Play on from here as well as the bot can. The session itself is left as it is."""
    report = progress or (lambda done, total: None)
    outcome = session.world.the(Outcome)
    if outcome.won_at is not None or outcome.lost:
        solution = Solution(session.fork(), (), outcome.won_at)
    else:
        solution = play_on(session, report)
    report(MOST_PLANS, MOST_PLANS)
    return solution


def play_on(session: Session, progress: Progress) -> Solution:
    """A game that is already won is played on as free play."""
    aim = aim_of(session.world)
    attempts: list[Solution] = []
    for plan in Search(opening(session.world, aim), aim).run(progress):
        hopeless = plan.won_at - session.tick > LONGEST_WIN
        if attempts and hopeless:
            break
        pilot = Pilot(session.fork())
        pilot.play(plan)
        attempts.append(Solution(pilot.session, tuple(pilot.orders), pilot.world.the(Outcome).won_at))
        if attempts[-1].won_at is not None:
            return attempts[-1]
    return attempts[0]
