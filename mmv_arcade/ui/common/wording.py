"""Formats the game's numbers, names, goals and outage causes as on-screen text."""

import re
from collections.abc import Sequence

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import Building, Site
from mmv_arcade.sim.economy.fuel import FuelUser, stock
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.grid.components import Store
from mmv_arcade.sim.kinds import BuildingKind, Group
from mmv_arcade.sim.level import Condition, Goal, Level
from mmv_arcade.sim.routing.outage_causes import Cause, Reason
from mmv_arcade.sim.rules import MILLI
from mmv_arcade.ui.common.city_names import city_name

SITING = {
    Site.ANY: "Any grass or sand",
    Site.SHORE: "Beside water, one a lake or river",
    Site.AWAY_FROM_CITIES: "Not beside a city",
}


def number(amount: float) -> str:
    """Format a number: exact to a hundredth below ten million, and abbreviated from there."""
    if abs(amount) >= 10**15:
        return f"{amount:.2e}"
    for size, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M")):
        if abs(amount) >= max(size, 10**7):
            return f"{amount / size:.1f}{letter}"
    return f"{amount:,.2f}".rstrip("0").rstrip(".")


def dollars(amount: int, *, signed: bool = False) -> str:
    return f"{'−' if amount < 0 else '+' if signed and amount else ''}${number(abs(amount))}"


def daily(amount: int) -> str:
    return f"{dollars(amount, signed=True)} / day"


def penalty(amount: int) -> str:
    return daily(-amount) if amount else "None"


def power(thousandths: int) -> str:
    return number(thousandths / MILLI)


def count(amount: float, one: str, many: str = "") -> str:
    return f"{number(amount)} {one if amount == 1 else many or one + 's'}"


def listed(words: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def days(ticks: int) -> str:
    """Format ticks as days, rounded down so that it never overstates."""
    return count(ticks * 10 // TICKS_PER_DAY / 10, "day")


def time_of_day(clock: Clock) -> str:
    return "{:02}:{:02}".format(*clock.hour_and_minute)


def humanize(name: str) -> str:
    """Turn a script identifier into words: `noWater` and `no_water` become "No water"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).strip().capitalize() or name


def title(kind: BuildingKind) -> str:
    if (store := kind.get(Store)) and not store.inflow:
        return kind.name if kind.id == "battery" else f"{kind.name} store"
    return f"{kind.name} plant" if kind.group is Group.PLANT else humanize(kind.name)


def building_name(building: Building) -> str:
    return city_name(building) if building.kind.group is Group.CITY else title(building.kind)


def fuel_name(fuel: str) -> str:
    return fuel.replace("_", " ").capitalize()


def fuel_left(world: World, plant: FuelUser) -> str:
    return days(stock(world, plant) // plant.burn)


def goal(level: Level) -> str:
    return goal_text(level.goal, level.rules.script) if level.goal else ""


def goal_text(to_win: Goal, script: Script) -> str:
    conditions, hold_days, deadline_days, no_blackouts = to_win
    wanted = [condition_text(condition, script) for condition in conditions]
    wanted += [f"Hold that for {count(hold_days, 'day')}"] if hold_days else []
    wanted += ["If a lit city goes dark, you lose"] if no_blackouts else []
    wanted += [f"You have {count(deadline_days, 'day')}"] if deadline_days else []
    return " ".join(f"{part}." for part in wanted)


def condition_text(wanted: Condition, script: Script) -> str:
    target = wanted.target
    if wanted.resource:
        bound = "" if wanted.name == "global" else " at most"
        return f"{humanize(script.display_name(wanted.resource))} {number(target)}{bound}"
    return {
        "level": f"Reach rank {number(target)}",
        "cities_powered": f"Power {count(target, 'city', 'cities')}",
        "money": f"Bank {dollars(target)}",
        "income": f"Earn {dollars(target)} a day",
        "donated": f"Donate {dollars(target)}",
        "served": f"Serve {number(target)} MWh",
        "trust": f"Have {target}% trust",
        "max_carbon": f"At most {number(target)} kg / MWh" if target else "Emit no carbon",
        "max_penalty": f"Penalty {dollars(target)} at most" if target else "Pay no penalty",
    }[wanted.name]


def condition_value(world: World, wanted: Condition) -> str:
    return (
        number
        if wanted.name in ("level", "cities_powered", "served", "trust", "max_carbon") or wanted.resource
        else dollars
    )(wanted.measure(world))


def cause(found: Cause) -> str:
    where = "next door" if found.steps == 1 else f"{found.steps:,} steps away"
    plant = f"the {building_name(found.plant)} {where}" if found.plant else ""
    rival, lost = building_name(found.rival) if found.rival else "", power(found.loss)
    rest = f", and its last {power(found.stranded)} would be lost on the way" if found.stranded else ""
    return {
        Reason.NO_PLANTS: "There is no power plant yet. Build one nearby.",
        Reason.CUT_OFF: "Out of reach: no way leads here from any plant.",
        Reason.OUT_OF_REACH: f"Out of reach: {plant} would lose all its power on the way.",
        Reason.SWITCHED_OFF: f"Switched off: {plant}.",
        Reason.DRY: f"Out of fuel: {plant}.",
        Reason.NIGHT: f"Night: {plant} works only by day.",
        Reason.TAKEN: f"Taken: {plant} serves {rival} first{rest}.",
        Reason.LOST_ON_THE_WAY: f"Lost on the way: {lost} of the power from {plant}.",
        Reason.TOO_SMALL: f"Too little: {plant} gives all that it makes.",
    }[found.why]
