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
    CONNECTED = "connected"
    DISCONNECTED = "disconnected"
    FINISHED = "finished"
    PLANT_FAILED = "plant_failed"
    LINE_FELL = "line_fell"
    TOWN_FOUNDED = "town_founded"
    CONTRACT_OFFERED = "contract_offered"
    COUNTDOWN = "countdown"
    LOAN = "loan"
    RAN_DRY = "ran_dry"
    LIT = "lit"
    BLACKOUT = "blackout"
    RANK_UP = "rank_up"
    LEVEL_EVENT = "level_event"
    WON = "won"
    LOST = "lost"
