"""Reading a level's events, tutorial steps and medal times."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from mmv_arcade.content.kinds import valid_numbers, valid_settings
from mmv_arcade.content.level_grid import city_state
from mmv_arcade.content.level_scripts import conditions
from mmv_arcade.content.level_tables import ConditionsTable, RulesTable
from mmv_arcade.content.rulesets import folded
from mmv_arcade.content.story_schema import EventEntry, MedalsTable, StepEntry, UntilTable
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import unknown
from mmv_arcade.formats.schema import KeyPath, tile
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.economy.fuel import fuels_of
from mmv_arcade.sim.kinds import CITY
from mmv_arcade.sim.level import LevelEvent, StartingBuilding, TutorialStep
from mmv_arcade.sim.medals import Medal
from mmv_arcade.sim.rules import Amendment, Rules

# An event cannot change these: existing buildings would need rebuilding, or would break the rules.
UNCHANGEABLE_KEYS = ("new", "fuels", "site", "blocks", "components", "store_hours")
COUNTS = UntilTable.model_fields.keys() - ConditionsTable.model_fields.keys() - {"open", "speed"}


def level_events(
    file: TomlFile, entries: Sequence[EventEntry], rules: Rules, ground: Ground, built: set[Tile]
) -> Iterator[LevelEvent]:
    if len(entries) > limits.LEVEL_EVENTS:
        file.error(("event",), f"the level is above the limit of {limits.LEVEL_EVENTS} events")
    taken = set(built)
    for index, entry in enumerate(entries[: limits.LEVEL_EVENTS]):
        path, cities = ("event", index), {}
        for number, city in enumerate(entry.city):
            if ground.at(tile(city.at)) not in OPEN_LAND or tile(city.at) in taken:
                file.error(
                    (*path, "city", number, "at"),
                    f"a city needs free grass or sand, and {city.at} is not that",
                )
            else:
                state = city_state(file, (*path, "city", number), city, rules)
                cities[tile(city.at)] = StartingBuilding(CITY, tile(city.at), city.tier, state=state)
            if city.tier > rules.max_tier:
                file.error(
                    (*path, "city", number, "tier"),
                    f"tier {city.tier} is above rules.max_tier, which is {rules.max_tier}",
                )
            taken.add(tile(city.at))
        yield LevelEvent(
            entry.day,
            tuple(conditions(file, (*path, "when"), entry.when, rules.script)),
            entry.message.strip(),
            entry.money,
            tuple(_amendments(file, (*path, "rules"), entry.rules, rules)),
            cities,
        )


def steps(
    file: TomlFile, entries: Sequence[StepEntry], rules: Rules, ground: Ground
) -> Iterator[TutorialStep]:
    for index, entry in enumerate(entries):
        path, until = ("step", index), entry.until
        if entry.at and ground.at(tile(entry.at)) is None:
            file.error(
                (*path, "at"), f"{entry.at} is off the map, which is {ground.width} by {ground.height}"
            )
        if not (until and until.given()) and index < len(entries) - 1:
            file.error((*path, "text"), "this step has no until, so the steps after it would never show")
        yield TutorialStep(
            " ".join(entry.text.split()),
            tile(entry.at) if entry.at else None,
            tuple(entry.buttons),
            tuple(conditions(file, (*path, "until"), until, rules.script)) if until else (),
            {name: count for name, count in until.given().items() if name in COUNTS} if until else {},
            until.open if until else None,
            until.speed if until else None,
            entry.pause,
        )


def medals(file: TomlFile, table: MedalsTable) -> dict[Medal, int]:
    """Each medal's time in ticks. Days are read as decimals, since 0.1 is not exact as a float."""
    times = {
        Medal[key.upper()]: int(Fraction(str(days)) * TICKS_PER_DAY) for key, days in table.given().items()
    }
    for better, worse in pairwise(times):
        if times[worse] < times[better]:
            file.error(
                ("medals", worse.lower()), f"{worse.lower()} must allow at least as long as {better.lower()}"
            )
    return times


def _amendments(file: TomlFile, path: KeyPath, table: RulesTable, rules: Rules) -> Iterator[Amendment]:
    found = [(path, Amendment("", "", valid_numbers(file, path, rules, table)))]
    found.append(((*path, "city"), Amendment("city", "", table.city.given())))
    for part, known in (
        ("fuel", rules.fuel_prices),
        ("plant", rules.plants),
        ("tech", rules.techs),
        ("line", rules.lines),
        ("unit", rules.units),
    ):
        for name, entry, place in folded(file, (*path, part), getattr(table, part)):
            if name in known:
                found.append(
                    (place, Amendment(part, name, entry.settings() if part == "unit" else entry.given()))
                )
            else:
                file.error(place, unknown(part, name, known))
    for place, amendment in found:
        if amendment.part in ("city", "plant") and not amendment.changes.keys() & UNCHANGEABLE_KEYS:
            kind = rules.plants.get(amendment.name, rules.city)
            amendment = amendment._replace(changes=valid_settings(file, place, kind, amendment.changes))
        for key in (key for key in UNCHANGEABLE_KEYS if key in amendment.changes):
            file.error((*place, key), f"an event cannot change {key}; set it under [rules]")
        if amendment.changes.get("burn") and not fuels_of(rules.plants[amendment.name]):
            file.error((*place, "burn"), f"{amendment.name} has no fuels, so it cannot be made to burn any")
        elif amendment.changes and not amendment.changes.keys() & UNCHANGEABLE_KEYS:
            yield amendment
