"""The layout of the spaces. Trained agents depend on it, so a change needs a new version in the id."""

from enum import IntEnum, auto
from typing import NamedTuple

KINDS = ("nuclear", "coal", "gas", "peaker", "hydro", "wind", "solar", "battery", "pumped")
LINE_KINDS = ("pole", "pylon", "cable")
FUELS = ("coal", "gas", "oil", "uranium")
TECHS = ("carbon_capture", "energy_storage", "demand_shifting")
PERKS = ("tariff", "upkeep", "tolls", "failures", "wind", "sun", "ramps", "trust", "interest")


class Rows(NamedTuple):
    """How many rows each table has."""

    towns: int
    plants: int
    lines: int

    @classmethod
    def for_towns(cls, towns: int) -> "Rows":
        return cls(towns, 3 * towns, 5 * towns)


class Status(IntEnum):
    CASH = 0
    LOAN = auto()
    CREDIT_LEFT = auto()
    PROFIT = auto()
    TRUST = auto()
    COUNTDOWN = auto()
    RANK = auto()
    TIME_OF_DAY = auto()
    TIME_OF_WEEK = auto()
    TIME_OF_YEAR = auto()
    YEAR = auto()
    CONTRACT_DAYS = auto()
    CONTRACT_X = auto()
    CONTRACT_Y = auto()
    CONTRACT_DEMAND = auto()
    CONTRACT_PRICE = auto()
    CONTRACT_PENALTY = auto()
    CARBON_PRICE = auto()
    CARBON_RISE = auto()


class Forecast(IntEnum):
    DEMAND = 0
    SUN = auto()
    WIND = auto()
    TEMPERATURE = auto()
    STORM = auto()
    DROUGHT = auto()


class Town(IntEnum):
    EXISTS = 0
    X = auto()
    Y = auto()
    CONNECTED = auto()
    MEAN_DEMAND = auto()
    TARIFF = auto()
    PENALTY = auto()
    VALUE = auto()
    PROFILE = auto()
    DAYS_TO_JOIN = auto()
    TRUST = auto()
    DEMAND = auto()
    UNSERVED = auto()
    PRICE = auto()


class Plant(IntEnum):
    EXISTS = 0
    X = auto()
    Y = auto()
    TIER = auto()
    RATING = auto()
    SITE = auto()
    DAYS_TO_FINISH = auto()
    AVAILABLE = auto()
    OUTPUT = auto()
    OFFER = auto()
    FAULT = auto()
    STOCK = auto()
    KIND = auto()  # the first of a column for each of KINDS


class Line(IntEnum):
    EXISTS = 0
    FROM_X = auto()
    FROM_Y = auto()
    TO_X = auto()
    TO_Y = auto()
    CAPACITY = auto()
    EXPOSURE = auto()
    FLOW = auto()
    LOAD = auto()
    DOWN = auto()
