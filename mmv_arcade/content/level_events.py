"""Reading a level's events."""

from collections.abc import Iterator, Sequence

from mmv_arcade.content.kinds import GRID_ONLY, valid_numbers, valid_settings
from mmv_arcade.content.level_buildings import read_city, read_goal, read_plant
from mmv_arcade.content.level_scripts import conditions
from mmv_arcade.content.level_tables import CityEntry, LineEntry, PlantEntry, RulesTable
from mmv_arcade.content.rulesets import folded
from mmv_arcade.content.story_schema import (
    BreakEntry,
    Effects,
    EventEntry,
    RemoveEntry,
    SpellTable,
    WhenTable,
)
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import unknown
from mmv_arcade.formats.schema import KeyPath, tile
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.economy.fuel import fuels_of
from mmv_arcade.sim.level import (
    DemandChange,
    LevelEvent,
    StartingBuilding,
    StartingLine,
    Target,
    TileCondition,
)
from mmv_arcade.sim.rules import Amendment, Rules
from mmv_arcade.sim.scenario.level_events import MAX_CHOICES
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY
from mmv_arcade.sim.weather.weather import DROUGHT_RIVER, Spell

# An event cannot change these: existing buildings would need rebuilding, or would break the rules.
UNCHANGEABLE_KEYS = ("new", "fuels", "site", "blocks", "components", "store_hours", "look")
SKIES = {
    "fair": {"cloud": 0, "rain": 0, "storm": 0},
    "rain": {"cloud": 10, "rain": 2},
    "storm": {"cloud": 10, "rain": 3, "storm": 1, "wind": 1000},
    "drought": {"cloud": 0, "rain": 0, "storm": 0, "river": DROUGHT_RIVER},
}


class EventReader:
    """Errors are reported on the file."""

    def __init__(self, file: TomlFile, rules: Rules, ground: Ground, built: set[Tile]) -> None:
        self._file, self._rules, self._ground = file, rules, ground
        self._taken = set(built)  # by the level's buildings, and by the cities of the events so far
        self._answers: dict[str, tuple[int, ...]] = {}  # by id, their places in `with_answers`

    def read(self, entries: Sequence[EventEntry]) -> tuple[LevelEvent, ...]:
        if len(entries) > limits.LEVEL_EVENTS:
            self._file.error(("event",), f"the level is above the limit of {limits.LEVEL_EVENTS} events")
        entries = entries[: limits.LEVEL_EVENTS]
        choices = (choice for entry in entries for choice in entry.choice[:MAX_CHOICES])
        for place, choice in enumerate(choices, len(entries)):
            if choice.id:
                self._answers[choice.id] = *self._answers.get(choice.id, ()), place
        return tuple(self._event(("event", index), entry) for index, entry in enumerate(entries))

    def _event(self, path: KeyPath, entry: EventEntry) -> LevelEvent:
        file, when = self._file, entry.when
        if entry.last_day and entry.last_day < entry.day:
            file.error((*path, "last_day"), f"last_day is before the event's day, {entry.day:,}")
        if when.answered is not None and when.answered not in self._answers:
            file.error((*path, "when", "answered"), unknown("answer id", when.answered, self._answers))
        if entry.choice and not 2 <= len(entry.choice) <= MAX_CHOICES:
            file.error(
                (*path, "choice", 0, "label"), f"a question has 2 or 3 answers, not {len(entry.choice):,}"
            )
        timing = LevelEvent(
            entry.day,
            tuple(conditions(file, (*path, "when"), when, self._rules.script)),
            "",
            0,
            (),
            {},
            last_day=entry.last_day,
            every=entry.every or 0,
            chance=entry.chance,
            tiles=tuple(self._tiles((*path, "when"), when)),
            sky=when.weather or "",
            answered=self._answers.get(when.answered or "", ()),
        )
        event = self._with_effects(timing, path, entry)
        self._taken |= event.cities.keys()
        # An answer has its question's timing, a day later, for those who plan ahead.
        choices = tuple(
            self._with_effects(timing._replace(day=entry.day + 1, label=one.label), (*path, "choice", n), one)
            for n, one in enumerate(entry.choice[:MAX_CHOICES])
        )
        self._taken |= {at for choice in choices for at in choice.cities}
        return event._replace(choices=choices)

    def _tiles(self, path: KeyPath, when: WhenTable) -> Iterator[TileCondition]:
        if wanted := when.building:
            if wanted.kind is not None and wanted.kind not in self._rules.kinds:
                self._file.error((*path, "building", "kind"), unknown("kind", wanted.kind, self._rules.kinds))
            self._is_land((*path, "building", "at"), wanted.at)
            yield TileCondition(tile(wanted.at), wanted.kind, wanted.tier)
        if when.empty:
            self._is_land((*path, "empty"), when.empty)
            yield TileCondition(tile(when.empty), None, 0)

    def _with_effects(self, timing: LevelEvent, path: KeyPath, entry: Effects) -> LevelEvent:
        file, rules = self._file, self._rules
        for key, entries in entry.given().items():
            if key in ("line", "weather") and not rules.live_grid:
                file.error((*path, key), f"{key} {GRID_ONLY}")
            elif (
                key not in ("city", "choice") and isinstance(entries, list) and len(entries) > limits.EFFECTS
            ):
                file.error((*path, key), f"this list is above the limit of {limits.EFFECTS} entries")
                return timing
        for number, change in enumerate(entry.demand):
            if change.at:
                self._is_land((*path, "demand", number, "at"), change.at)
        return timing._replace(
            message=entry.message.strip(),
            money=entry.money,
            amendments=tuple(_amendments(file, (*path, "rules"), entry.rules, rules)),
            cities=self._cities((*path, "city"), entry.city),
            plants=tuple(self._plants((*path, "plant"), entry.plant)),
            lines=tuple(self._lines((*path, "line"), entry.line if rules.live_grid else ())),
            breaks=tuple(self._targets((*path, "break"), entry.breaks)),
            removals=tuple(self._targets((*path, "remove"), entry.remove)),
            demands=tuple(
                DemandChange(tile(one.at) if one.at else None, one.percent) for one in entry.demand
            ),
            spell=_spell(entry.weather) if entry.weather and rules.live_grid else None,
            goal=read_goal(file, (*path, "goal"), entry.goal, rules.script) if entry.goal else None,
            outcome=entry.outcome or "",
        )

    def _cities(self, path: KeyPath, entries: Sequence[CityEntry]) -> dict[Tile, StartingBuilding]:
        cities = dict[Tile, StartingBuilding]()
        for number, entry in enumerate(entries):
            city = read_city(self._file, (*path, number), entry, self._rules)
            if self._ground.at(city.at) in OPEN_LAND and city.at not in self._taken and city.at not in cities:
                cities[city.at] = city
            else:
                cause = f"a city needs free grass or sand, and {entry.at} is not that"
                self._file.error((*path, number, "at"), cause)
        return cities

    def _plants(self, path: KeyPath, entries: Sequence[PlantEntry]) -> Iterator[StartingBuilding]:
        for number, entry in enumerate(entries):
            plant = read_plant(self._file, (*path, number), entry, self._rules)
            if self._is_land((*path, number, "at"), entry.at) and plant:
                yield plant

    def _lines(self, path: KeyPath, entries: Sequence[LineEntry]) -> Iterator[StartingLine]:
        for number, entry in enumerate(entries):
            if entry.kind not in self._rules.lines:
                self._file.error((*path, number, "kind"), unknown("line", entry.kind, self._rules.lines))
            elif self._are_ends((*path, number), entry.start, entry.end):
                yield StartingLine(entry.kind, tile(entry.start), tile(entry.end))

    def _targets(self, path: KeyPath, entries: Sequence[RemoveEntry]) -> Iterator[Target]:
        for number, entry in enumerate(entries):
            days = entry.days if isinstance(entry, BreakEntry) else 0
            if entry.at and not (entry.start or entry.end):
                if self._is_land((*path, number, "at"), entry.at):
                    yield Target(tile(entry.at), None, days)
            elif entry.at or not (entry.start and entry.end):
                self._file.error((*path, number), "give either at, for a plant, or from and to, for a line")
            elif not self._rules.live_grid:
                self._file.error((*path, number, "from"), f"from {GRID_ONLY}")
            elif self._are_ends((*path, number), entry.start, entry.end):
                yield Target(tile(entry.start), tile(entry.end), days)

    def _are_ends(self, path: KeyPath, start: list[int], end: list[int]) -> bool:
        if start == end:
            self._file.error((*path, "to"), "a line needs two different ends")
        return start != end and self._is_land((*path, "from"), start) and self._is_land((*path, "to"), end)

    def _is_land(self, path: KeyPath, at: list[int]) -> bool:
        if not (is_land := self._ground.at(tile(at)) in OPEN_LAND):
            self._file.error(path, f"nothing can stand at {at}, which is not grass or sand")
        return is_land


def _spell(table: SpellTable) -> Spell:
    numbers = {key: value * 10 for key, value in table.given("days", "kind").items()}
    return Spell(0, table.days * HOURS_PER_DAY, **(SKIES.get(table.kind or "", {}) | numbers))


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
                    (
                        place,
                        Amendment(
                            part,
                            name,
                            entry.given("cost") | entry.settings() if part == "unit" else entry.given(),
                        ),
                    )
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
