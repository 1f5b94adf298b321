"""The bot in a race to a sum of money: it buys less and less as the finish nears."""

from mmv_arcade.bots.grid.plans import Style
from mmv_arcade.bots.grid.player import LONGEST_DAYS, Progress, is_decided, play
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.scenario.goal import Outcome

# Each style's `payback_days` is for the first day, and falls by one a day.
RACE_STYLES = (
    Style(payback_days=15, dark_value=1500, margin=1.05, credit_share=0.9),
    Style(payback_days=12, dark_value=800, margin=1.02, credit_share=0.9),
    Style(payback_days=18, dark_value=2500, margin=1.1, credit_share=0.9),
)
SHORTEST_PAYBACK = 2  # days


def race(session: Session, until: int, style: Style) -> int | None:
    """Play on to this tick, or until the game is won or lost. Returns the tick of the win."""
    while session.tick < until and not is_decided(session):
        day = session.tick // TICKS_PER_DAY
        today = style._replace(payback_days=max(style.payback_days - day, SHORTEST_PAYBACK))
        play(session, min((day + 1) * TICKS_PER_DAY, until), today)
    return session.world.resource(Outcome).won_at


def solve_race(session: Session, progress: Progress | None = None, until: int | None = None) -> Session:
    """The quickest win by this tick in any of the race styles, on a fork; or else the first attempt."""
    until, best = until or LONGEST_DAYS * TICKS_PER_DAY, None
    for number, style in enumerate(RACE_STYLES):
        if progress:
            progress(number, len(RACE_STYLES))
        if won_at := race(attempt := session.fork(), until, style):
            until = won_at - 1
        best = attempt if won_at or not best else best
    assert best
    return best
