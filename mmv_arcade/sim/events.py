"""The names of the power game's events."""

from enum import StrEnum


class EventName(StrEnum):
    BUILT = "built"
    UPGRADED = "upgraded"
    SCRAPPED = "scrapped"
    FUELLED = "fuelled"
    RESEARCHED = "researched"
    DONATED = "donated"
    PAINTED = "painted"
    RAN_DRY = "ran_dry"
    LIT = "lit"
    BLACKOUT = "blackout"
    LEVEL_UP = "level_up"
    INCIDENT = "incident"
    WON = "won"
    LOST = "lost"
