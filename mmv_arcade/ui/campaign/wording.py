"""The on-screen text for a level's events and medals."""

from collections import Counter
from collections.abc import Iterator, Mapping

from mmv_arcade.sim.level import Level, LevelEvent
from mmv_arcade.sim.medals import Medal
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY
from mmv_arcade.ui.common import wording


def medal_times(times: Mapping[Medal, int]) -> str:
    return " ".join(f"{medal}: {wording.days(ticks)}." for medal, ticks in times.items())


def credit(author: str | None, version: str | None) -> str:
    return ", ".join(
        filter(
            None, (author and f"By {author}", version and f"{'version' if author else 'Version'} {version}")
        )
    )


def unranked(level: Level) -> str:
    """Empty unless a pack is switched on."""
    names = [pack.name for pack in level.switched_on]
    return (
        f"Unranked: {wording.listed(names)} {'is' if len(names) == 1 else 'are'} switched on."
        if names
        else ""
    )


def consequences(event: LevelEvent, rules: Rules) -> str:
    """An event's effects that its message might omit. Other rule changes are left to the message."""
    return " ".join(f"{part}." for part in _consequences(event, rules))


def _consequences(event: LevelEvent, rules: Rules) -> Iterator[str]:
    if event.money:
        yield f"You {'get' if event.money > 0 else 'pay'} {wording.dollars(abs(event.money))}"
    if event.cities:
        yield f"{wording.count(len(event.cities), 'new city is', 'new cities are')} founded"
    for plant in event.plants:
        yield f"You get a new {wording.title(rules.plants[plant.kind]).lower()}"
    if event.lines:
        yield f"{wording.count(len(event.lines), 'new line is', 'new lines are')} built"
    for (is_line, days), count in Counter((bool(one.end), one.days) for one in event.breaks).items():
        things = wording.count(count, *(("line is", "lines are") if is_line else ("plant is", "plants are")))
        yield f"{things} out for {wording.count(days, 'day')}"
    for what, count in Counter("line" if one.end else "building" for one in event.removals).items():
        yield f"{wording.count(count, f'{what} is', f'{what}s are')} removed"
    for at, percent in event.demands:
        whose = rules.city.names.get(at, "A city") if at else "Every city"
        yield f"{whose} needs {abs(percent - 100):,}% {'less' if percent < 100 else 'more'} power"
    if event.spell:
        yield f"The weather turns for {wording.count(event.spell.hours // HOURS_PER_DAY, 'day')}"
    if event.goal:
        yield f"New goal: {wording.goal_text(event.goal, rules.script).removesuffix('.')}"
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
