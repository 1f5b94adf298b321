"""The solver: searches for plans, then plays the best ones in forks of the game."""

from typing import NamedTuple

from mmv_arcade.bots.power.event_executor import EventAwareExecutor
from mmv_arcade.bots.power.events import EventPolicy, event_policies, upcoming_events
from mmv_arcade.bots.power.plan import NEVER, Plan, opening
from mmv_arcade.bots.power.plan_executor import PlanExecutor
from mmv_arcade.bots.power.search import MAX_PLANS, PlanSearch, Progress
from mmv_arcade.bots.power.target import target_of
from mmv_arcade.engine.playback import StampedOrder
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.economy.fuel import stock
from mmv_arcade.sim.routing.components import plants
from mmv_arcade.sim.scenario.goal import Outcome

MAX_SEGMENTS = 12  # each costs a search, so later events are ignored


class Solution(NamedTuple):
    session: Session  # a fork, played to the win or to where the bot gave up
    orders: tuple[StampedOrder, ...]
    won_at: int | None


def solve(session: Session, progress: Progress | None = None) -> Solution:
    """Play a fork of the session as well as the bot can."""
    outcome = session.world.resource(Outcome)
    if outcome.won_at is not None or outcome.lost:
        solution = Solution(session.fork(), (), outcome.won_at)
    else:
        solution = play_on(session, progress)
    if progress:
        progress(MAX_PLANS, MAX_PLANS)
    return solution


def play_on(session: Session, progress: Progress | None = None) -> Solution:
    """Like `solve`, but a game that is already won continues as free play."""
    if target_of(session.world).endless or not upcoming_events(session.world):
        return _play_out(session, progress)
    games, tried = [], list(event_policies(session.world))
    for policy in tried:
        games.append(_through_events(session.fork(), policy))
        if progress:
            progress(len(games) * MAX_PLANS // len(tried), MAX_PLANS)
    game = min(games, key=lambda game: game.world.resource(Outcome).won_at or NEVER)
    if (outcome := game.world.resource(Outcome)).won_at is None and not outcome.lost:
        game = _play_out(game).session
    return Solution(game, tuple(game.orders[len(session.orders) :]), game.world.resource(Outcome).won_at)


def _through_events(game: Session, policy: EventPolicy) -> Session:
    """Plan, play as far as the next event, and plan again."""
    for _ in range(MAX_SEGMENTS):
        executor = EventAwareExecutor(game, policy)
        executor.play_segment()
        if executor.is_decided() or not executor.is_stale:
            break
    return game


def _play_out(session: Session, progress: Progress | None = None) -> Solution:
    solution = _attempt(session, frozenset(), progress)

    # Plans pay for all their fuel. If that costs too much, the fuel in stock may still be enough.
    stocked = frozenset(plant.kind.id for plant in plants(session.world) if stock(session.world, plant))
    if solution.won_at is None and stocked and not target_of(session.world).endless:
        frugal = _attempt(session, stocked)
        return solution if frugal.won_at is None else frugal
    return solution


def _attempt(session: Session, prepaid: frozenset[str], progress: Progress | None = None) -> Solution:
    plans = _plans(session, prepaid, progress)
    first = _best_played(session, plans)

    # If the game diverged from the forecast, planning again from there may still win.
    diverged = first.won_at is None and plans[0].wins_in_time(session.tick)
    if diverged and not first.session.world.resource(Outcome).lost:
        rest = _best_played(first.session, _plans(first.session, frozenset()))
        if rest.won_at is not None:
            return rest._replace(orders=first.orders + rest.orders)
    return first


def _plans(session: Session, prepaid: frozenset[str], progress: Progress | None = None) -> list[Plan]:
    target = target_of(session.world)
    return PlanSearch(opening(session.world, target, prepaid), target).run(progress)


def _best_played(session: Session, plans: list[Plan]) -> Solution:
    """Play the plans in order. Returns the first that wins, or else the first."""
    best, *others = plans
    attempts = []
    for plan in [best, *(plan for plan in others if plan.wins_in_time(session.tick))]:
        executor = PlanExecutor(session.fork())
        executor.play(plan)
        attempts.append(
            Solution(executor.session, tuple(executor.orders), executor.world.resource(Outcome).won_at)
        )
        if attempts[-1].won_at is not None:
            return attempts[-1]
    return attempts[0]
