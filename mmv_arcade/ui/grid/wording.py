"""The live grid's quantities, times and outage causes as on-screen text."""

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_, NP_, _, ngettext
from mmv_arcade.sim.buildings.components import building_at
from mmv_arcade.sim.grid.causes import OutageCause, Shortage
from mmv_arcade.sim.grid.components import Dispatchable
from mmv_arcade.sim.kinds import CITY
from mmv_arcade.sim.rules import MILLI, LineKind, Rules
from mmv_arcade.sim.weather.calendar import DAWN_HOUR, HOURS_PER_DAY, time_of_day
from mmv_arcade.ui.common import wording

WEEKDAYS = (
    N_("Monday"),
    N_("Tuesday"),
    N_("Wednesday"),
    N_("Thursday"),
    N_("Friday"),
    N_("Saturday"),
    N_("Sunday"),
)
SHORT_WEEKDAYS = (N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), NP_("weekday", "Sun"))
TRUST_TIP = N_("Each dark hour costs a city up to 2 points of trust, and each day with none gives back 3.")


CAUSES = {
    Shortage.NO_LINE: N_("No line leads from it to a plant."),
    Shortage.FULL_LINE: N_("The line between {start} and {end} is full."),
    Shortage.FALLEN_LINE: N_("A storm has felled the line between {start} and {end}."),
    # Translators: {plant} is such as "the coal plant". A sentence's first letter is made a capital.
    Shortage.SLOW_PLANT: N_("{plant} cannot rise fast enough."),
    Shortage.NO_FUEL: N_("{plant} has no fuel."),
    Shortage.FAULT: N_("{plant} has broken down, and the rest are not enough."),
    Shortage.SWITCHED_OFF: N_("{plant} is switched off."),
    Shortage.UNFINISHED: N_("{plant} is still being built."),
    Shortage.WEATHER: N_("There is too little sun or wind, and the other plants are not enough."),
    Shortage.EMPTY_STORE: N_("{plant} has run empty."),
    Shortage.TOO_LITTLE: N_("The cities want more than all the plants can make."),
}
TOO_LITTLE = {
    "sun": N_("There is too little sun, and the other plants are not enough."),
    "wind": N_("There is too little wind, and the other plants are not enough."),
}


def amount(thousandths: float) -> str:
    """To a tenth below 100. What is not 0 never reads as 0."""
    whole = thousandths / MILLI
    return wording.number(round(whole) if whole >= 100 else max(round(whole, 1), 0.1 if whole else 0))


def mw(thousandths: float) -> str:
    return _("{amount} MW", amount=amount(thousandths))


def mwh(thousandths: float) -> str:
    return _("{amount} MWh", amount=amount(thousandths))


def price(cents: float) -> str:
    return _("{amount} / MWh", amount=wording.dollars(round(cents / 100)))


def degrees(tenths: int) -> str:
    return f"{round(tenths / 10)}°".replace("-", "−")


def _day_of_week(hour: int) -> int:
    return (hour + DAWN_HOUR) // HOURS_PER_DAY % len(WEEKDAYS)


def short_weekday(hour: int) -> str:
    return _(SHORT_WEEKDAYS[_day_of_week(hour)])


def when(hour: int) -> str:
    return _("{weekday} {time}", weekday=WEEKDAYS[_day_of_week(hour)], time=f"{time_of_day(hour):02}:00")


def hour_count(hours: int) -> str:
    return ngettext("{n} hour", "{n} hours", hours)


def duration(hours: int) -> str:
    return hour_count(hours) if hours < 48 else wording.day_count(round(hours / HOURS_PER_DAY))


def line_title(kind: LineKind) -> str:
    return _("{kind} line", kind=_(kind.name))


def name_at(world: World, tile: Tile) -> str:
    """A city's name, or such as "the coal plant"."""
    if not (building := building_at(world, tile)):
        return _("a building that is gone")
    name = wording.building_name(building)
    return name if building.kind.id == CITY else _("the {building}", building=name.lower())


def cause(world: World, found: OutageCause) -> str:
    """One sentence."""
    culprit, building = name_at(world, found.at), building_at(world, found.at)
    unit = building.kind.get(Dispatchable) if building else None
    text = CAUSES[found.shortage]
    if found.shortage is Shortage.WEATHER and unit:
        text = TOO_LITTLE.get(unit.follows, text)
    elif found.shortage is Shortage.TOO_LITTLE and world.resource(Rules).is_town:
        text = N_("The town wants more than all the plants can make.")
    sentence = _(text, plant=culprit, start=culprit, end=name_at(world, found.to))
    return sentence[0].upper() + sentence[1:]
