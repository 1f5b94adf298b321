"""The live grid's hours, seasons and years. Hour 0 begins at 06:00 on a Monday in spring."""

from mmv_arcade.engine.clock import DAWN_MINUTE, TICKS_PER_DAY, Clock
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_

HOURS_PER_DAY = 24
TICKS_PER_HOUR = TICKS_PER_DAY // HOURS_PER_DAY
DAWN_HOUR = DAWN_MINUTE // 60
DAYS_PER_SEASON = 7
HOURS_PER_SEASON = DAYS_PER_SEASON * HOURS_PER_DAY
SEASONS = (N_("Spring"), N_("Summer"), N_("Autumn"), N_("Winter"))
HOURS_PER_YEAR = len(SEASONS) * HOURS_PER_SEASON


def next_hour(ticks_done: int) -> int:
    """The first hour that has not been dispatched."""
    return -(-ticks_done // TICKS_PER_HOUR)


def season_of(hour: int) -> int:
    """Its index in SEASONS."""
    return hour % HOURS_PER_YEAR // HOURS_PER_SEASON


def time_of_day(hour: int) -> int:
    """From 0, for the hour after midnight."""
    return (hour + DAWN_HOUR) % HOURS_PER_DAY


def current_hour(world: World) -> int:
    """The hour that is under way; 0 before the first."""
    tick = world.resource(Clock).tick
    return (tick - 1) // TICKS_PER_HOUR if tick else 0
