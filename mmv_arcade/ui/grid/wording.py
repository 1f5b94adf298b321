"""The live grid's quantities, times and outage causes as on-screen text."""

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import building_at
from mmv_arcade.sim.grid.causes import OutageCause, Shortage
from mmv_arcade.sim.grid.components import Dispatchable
from mmv_arcade.sim.kinds import CITY
from mmv_arcade.sim.rules import MILLI
from mmv_arcade.sim.weather.calendar import DAWN_HOUR, HOURS_PER_DAY, time_of_day
from mmv_arcade.ui.common import wording

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
TRUST_TIP = "Each dark hour costs a city up to 2 points of trust, and each day with none gives back 3."


def amount(thousandths: float) -> str:
    """To a tenth below 100. What is not 0 never reads as 0."""
    whole = thousandths / MILLI
    return wording.number(round(whole) if whole >= 100 else max(round(whole, 1), 0.1 if whole else 0))


def mw(thousandths: float) -> str:
    return f"{amount(thousandths)} MW"


def mwh(thousandths: float) -> str:
    return f"{amount(thousandths)} MWh"


def price(cents: float) -> str:
    return f"{wording.dollars(round(cents / 100))} / MWh"


def degrees(tenths: int) -> str:
    return f"{round(tenths / 10)}°".replace("-", "−")


def weekday(hour: int) -> str:
    return WEEKDAYS[(hour + DAWN_HOUR) // HOURS_PER_DAY % len(WEEKDAYS)]


def when(hour: int) -> str:
    return f"{weekday(hour)} {time_of_day(hour):02}:00"


def duration(hours: int) -> str:
    return wording.count(hours, "hour") if hours < 48 else wording.count(round(hours / HOURS_PER_DAY), "day")


def name_at(world: World, tile: Tile) -> str:
    """A city's name, or such as "the coal plant"."""
    if not (building := building_at(world, tile)):
        return "a building that is gone"
    name = wording.building_name(building)
    return name if building.kind.id == CITY else f"the {name.lower()}"


def cause(world: World, found: OutageCause) -> str:
    """One sentence."""
    culprit, building = name_at(world, found.at), building_at(world, found.at)
    unit = building.kind.get(Dispatchable) if building else None
    weather = unit.follows if unit else "sun or wind"
    line = f"the line between {culprit} and {name_at(world, found.to)}"
    text = {
        Shortage.NO_LINE: "no line leads from it to a plant",
        Shortage.FULL_LINE: f"{line} is full",
        Shortage.FALLEN_LINE: f"a storm has felled {line}",
        Shortage.SLOW_PLANT: f"{culprit} cannot rise fast enough",
        Shortage.NO_FUEL: f"{culprit} has no fuel",
        Shortage.FAULT: f"{culprit} has broken down, and the rest are not enough",
        Shortage.SWITCHED_OFF: f"{culprit} is switched off",
        Shortage.UNFINISHED: f"{culprit} is still being built",
        Shortage.WEATHER: f"there is too little {weather}, and the other plants are not enough",
        Shortage.EMPTY_STORE: f"{culprit} has run empty",
        Shortage.TOO_LITTLE: "the cities want more than all the plants can make",
    }[found.shortage]
    return f"{text[0].upper()}{text[1:]}."
