"""The on-screen text for a level's events and medals."""

from collections.abc import Iterator, Mapping

from mmv_arcade.sim.level import LevelEvent
from mmv_arcade.sim.medals import Medal
from mmv_arcade.sim.rules import Rules
from mmv_arcade.ui.common import wording


def medal_times(times: Mapping[Medal, int]) -> str:
    return " ".join(f"{medal}: {wording.days(ticks)}." for medal, ticks in times.items())


def consequences(event: LevelEvent, rules: Rules) -> str:
    """An event's effects that its message might omit. Other rule changes are left to the message."""
    return " ".join(f"{part}." for part in _consequences(event, rules))


def _consequences(event: LevelEvent, rules: Rules) -> Iterator[str]:
    if event.money:
        yield f"You {'get' if event.money > 0 else 'pay'} {wording.dollars(abs(event.money))}"
    if event.cities:
        yield f"{wording.count(len(event.cities), 'new city is', 'new cities are')} founded"
    for part, name, changes in event.amendments:
        if "carbon_price" in changes:
            yield f"Carbon now costs {wording.dollars(changes['carbon_price'])} a tonne"
        if part == "fuel":
            yield f"{wording.fuel_name(name)} now costs {wording.dollars(changes['price'])}, plus the demand"
        elif part == "plant":
            kind = f"{rules.plants[name].name} plants"
            if "buildable" in changes:
                yield f"{kind} can {'now' if changes['buildable'] else 'no longer'} be built"
            if "penalty" in changes:
                yield f"{kind} now pay {wording.dollars(changes['penalty'])} a day for each tier"
