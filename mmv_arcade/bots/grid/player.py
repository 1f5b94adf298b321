"""The bot at play: it plans at each dawn, and again when something goes wrong."""

from collections.abc import Callable, Iterator

from mmv_arcade.bots.grid.planner import plans, repairs
from mmv_arcade.bots.grid.plans import Proposal, Style
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.weather.calendar import TICKS_PER_HOUR

Progress = Callable[[int, int], None]

REST_TICKS = 6 * TICKS_PER_HOUR  # between two answers to dark hours
LONGEST_DAYS = 60  # that it tries for a goal with no deadline
# For a goal it tries each of these, since a short level rewards other habits than a long game.
STYLES = (
    Style(),
    Style(payback_days=12, margin=1.02, dark_value=500),
    Style(payback_days=25, margin=1.2, dark_value=4000, credit_share=0.9),
    Style(payback_days=90, carbon_value=150, credit_share=0.9),
    Style(payback_days=120, carbon_value=600, dark_value=5000, credit_share=0.9),
)


def play(session: Session, until: int, style: Style = STYLES[0], progress: Progress | None = None) -> None:
    """Play on to this tick, or until the game is won or lost."""
    first, due, answered_at = session.tick, True, session.tick
    decided = is_decided(session)  # a game that goes on after its end is played all the same
    while session.tick < until and (decided or not is_decided(session)):
        last_hour = session.world.resource(GridLog).summaries[-1:]
        if due or session.tick % TICKS_PER_DAY == 0:
            _carry_out(session, plans(session.world, style))
            answered_at = session.tick - REST_TICKS
            if progress:
                progress(session.tick - first, until - first)
        elif last_hour and last_hour[0].dark and session.tick - answered_at >= REST_TICKS:
            _carry_out(session, repairs(session.world, style))
            answered_at = session.tick
        due = any(event.name == EventName.LEVEL_EVENT for event in session.step())


def solve(session: Session, progress: Progress | None = None) -> Session:
    """The quickest win that it finds, on a fork; or else its first attempt."""
    goal = session.world.resource(Outcome).goal
    until = session.tick + ((goal and goal.deadline_days) or LONGEST_DAYS) * TICKS_PER_DAY
    attempts = []
    for number, style in enumerate(STYLES):
        if progress:
            progress(number, len(STYLES))
        play(attempt := session.fork(), until, style)
        attempts.append(attempt)
        until = attempt.world.resource(Outcome).won_at or until
    return min(attempts, key=lambda attempt: attempt.world.resource(Outcome).won_at or until + 1)


def is_decided(session: Session) -> bool:
    outcome = session.world.resource(Outcome)
    return outcome.lost or outcome.won_at is not None


def _carry_out(session: Session, wanted: Iterator[Proposal]) -> None:
    for plan in wanted:
        for order in plan.orders:
            if isinstance(session.execute(order), Refusal):
                break
