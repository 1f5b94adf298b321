"""What a level's event does to the map: it adds, breaks and removes things, and changes demand and weather.

The live grid is imported only where it is used, so that a classic game starts without it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import astuple, dataclass, replace
from typing import Annotated, Any

import esper
from annotated_types import Ge, Le

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature, InvalidState, Record
from mmv_arcade.engine.fields import Amount
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import Entity, World
from mmv_arcade.sim.buildings.components import BuildingIndex, Switchable, building_at, note_change
from mmv_arcade.sim.buildings.construction import build_starting, scrap
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.economy.fuel import FuelUser
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.grid.components import MAX_MW, CityLoad, Dispatchable, GridCity, Rating
from mmv_arcade.sim.level import DemandChange, LevelEvent, StartingBuilding, StartingLine, Target
from mmv_arcade.sim.routing.components import Consumer, cities
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, HOURS_PER_YEAR, next_hour
from mmv_arcade.sim.weather.weather import Spell, Weather

FARTHEST = 4  # steps from its tile at which an event's plant may stand, if that is taken
MAX_SPELLS = 64
MAX_SCALE = 1000 * MILLI  # of a city's demand


@dataclass(frozen=True)
class Breakdown:
    """A plant that is held off. Only the live grid's dispatchable plants have faults of their own."""

    at: Tile
    until: Amount  # a tick
    was_on: bool


@dataclass
class Breakdowns:
    all: tuple[Breakdown, ...] = ()


@dataclass
class _SavedScale:
    at: Tile
    scale: Annotated[int, Ge(0), Le(MAX_SCALE)]


def _change_the_map(world: World, event: LevelEvent) -> None:
    """Removals come first and lines after buildings, so that one event can replace a plant and join it."""
    for target in event.removals:
        _remove(world, target)
    for tile, city in event.cities.items():
        if tile not in world.resource(BuildingIndex).built:  # only a script's zone could have got there first
            build_starting(world, city)
            world.emit(Event(EventName.BUILT, tile))
    for plant in event.plants:
        _add_plant(world, plant)
    for line in event.lines:
        _add_line(world, line)
    for target in event.breaks:
        _break(world, target)
    for change in event.demands:
        _change_demand(world, change)
    if event.spell:
        _add_spell(world, replace(event.spell, first=next_hour(world.resource(Clock).tick)))


def _remove(world: World, target: Target) -> None:
    if target.end:
        from mmv_arcade.sim.grid.lines import disconnect, line_between

        if line := line_between(world, target.at, target.end):
            disconnect(world, line)
            world.emit(Event(EventName.DISCONNECTED, target.end, line.span))
    elif (building := building_at(world, target.at)) and building.kind.scrappable:
        if rating := world.find(building.entity, Rating):
            rating.paid = 0  # so that there is no refund
        scrap(world, building)
        world.emit(Event(EventName.SCRAPPED, target.at))


def _add_plant(world: World, plant: StartingBuilding) -> None:
    kind, (x, y), near = world.resource(Rules).kind(plant.kind), plant.at, range(-FARTHEST, FARTHEST + 1)
    offsets = sorted((abs(dx) + abs(dy), dy, dx) for dx in near for dy in near)
    tiles = (Tile(x + dx, y + dy) for steps, dy, dx in offsets if steps <= FARTHEST)
    if not (at := next((tile for tile in tiles if not check_site(world, kind, tile)), None)):
        return
    build_starting(world, replace(plant, at=at))
    entity = world.resource(BuildingIndex).built[at]
    if rating := world.find(entity, Rating):  # like a level's own, it is finished and has no ramp at first
        rating.ready_hour = 0
    if unit := world.find(entity, Dispatchable):
        unit.ran = -1
    world.emit(Event(EventName.BUILT, at))


def _add_line(world: World, line: StartingLine) -> None:
    from mmv_arcade.sim.grid.components import LinePath
    from mmv_arcade.sim.grid.lines import MAX_LINES, LineIndex, connect, plan_span

    span = plan_span(world, *line)
    if isinstance(span, LinePath) and len(world.resource(LineIndex).by_ends) < MAX_LINES:
        connect(world, span)
        world.emit(Event(EventName.CONNECTED, line.end, span))


def _break(world: World, target: Target) -> None:
    tick = world.resource(Clock).tick
    hour = next_hour(tick) + target.days * HOURS_PER_DAY
    if target.end:
        from mmv_arcade.sim.grid.lines import line_between

        if line := line_between(world, target.at, target.end):
            line.state.down_until = max(line.state.down_until, hour)
            world.emit(Event(EventName.LINE_FELL, line.span.start, line.span))
    elif plant := building_at(world, target.at, FuelUser):
        if unit := world.find(plant.entity, Dispatchable):
            unit.out_until = max(unit.out_until, hour)
        else:
            _hold_off(world, Breakdown(plant.at, tick + target.days * TICKS_PER_DAY, plant.switch.on))
            plant.switch.on = False
        world.emit(Event(EventName.PLANT_FAILED, plant.at))
    note_change(world)


def _hold_off(world: World, new: Breakdown) -> None:
    by_tile = {one.at: one for one in world.resource(Breakdowns).all}
    old = by_tile.get(new.at, new)
    _set_breakdowns(world, *(by_tile | {new.at: replace(old, until=max(old.until, new.until))}).values())


def _set_breakdowns(world: World, *breakdowns: Breakdown) -> None:
    world.resource(Breakdowns).all = breakdowns
    world.resource(BuildingIndex).broken = frozenset(one.at for one in breakdowns)


class EndBreakdowns(esper.Processor):
    def process(self, world: World) -> None:
        breakdowns, tick = world.resource(Breakdowns).all, world.resource(Clock).tick
        if not breakdowns or tick < min(one.until for one in breakdowns):
            return
        for one in (one for one in breakdowns if one.until <= tick):
            world.get(world.resource(BuildingIndex).built[one.at], Switchable).on = one.was_on
        _set_breakdowns(world, *(one for one in breakdowns if one.until > tick))
        note_change(world)


def _on_scrap(world: World, entity: Entity) -> None:
    if breakdowns := world.resource(Breakdowns).all:
        _set_breakdowns(world, *(one for one in breakdowns if one.at != world.get(entity, Tile)))


def _change_demand(world: World, change: DemandChange) -> None:
    for city in (city for city in world.query(GridCity) if change.at in (None, city.at)):
        city.load.mean = min(city.load.mean * change.percent // 100, MAX_MW * MILLI)
    for demand in (demand for at, demand in _scaled(world).items() if change.at in (None, at)):
        demand.scale = min(demand.scale * change.percent // 100, MAX_SCALE)
    note_change(world)


def _scaled(world: World) -> Mapping[Tile, Consumer | CityLoad]:
    """The demands that are worked out afresh, and so need a scale: those of classic cities and a town."""
    if world.resource(Rules).is_town:
        return {substation.at: substation.load for substation in world.query(GridCity)}
    return {city.at: city.consumer for city in cities(world)}


def _add_spell(world: World, new: Spell) -> None:
    """Spells that ended a year ago are forgotten, so that a repeating event cannot slow the game."""
    weather = world.resource(Weather)
    recent = (spell for spell in weather.spells if spell.first + spell.hours + HOURS_PER_YEAR > new.first)
    world.set_resources(replace(weather, spells=(*recent, new)[-MAX_SPELLS:]))


def _spells(world: World) -> tuple[Spell, ...]:
    return world.resource(Weather).spells if world.has_resource(Weather) else ()


def _scales(world: World) -> list[_SavedScale]:
    return [_SavedScale(at, demand.scale) for at, demand in _scaled(world).items() if demand.scale != MILLI]


def _load_breakdowns(world: World, records: Iterator[Breakdown]) -> None:
    for breakdown in records:
        if not building_at(world, breakdown.at, FuelUser):
            raise InvalidState("no plant stands there")
        _hold_off(world, breakdown)


def _load_scales(world: World, records: Iterator[_SavedScale]) -> None:
    scaled = _scaled(world)
    for saved in records:
        if saved.at not in scaled:
            raise InvalidState("no city stands there")
        scaled[saved.at].scale = saved.scale


def _load_spells(world: World, records: Iterator[Spell]) -> None:
    if not world.has_resource(Weather):
        raise InvalidState("this level has no weather")
    world.set_resources(replace(world.resource(Weather), spells=tuple(records)[-MAX_SPELLS:]))


def _hash_state(world: World) -> dict[str, Any]:
    parts: dict[str, Any] = {name: record.save(world) for name, record in EFFECTS.records.items()}
    return {name: [astuple(one) for one in part] for name, part in parts.items() if part}


EFFECTS = Feature(
    create=lambda world, _: world.set_resources(Breakdowns()),
    systems=(EndBreakdowns(),),
    records={
        "breakdown": Record(
            Breakdown, lambda world: world.resource(Breakdowns).all, _load_breakdowns, (Breakdowns,)
        ),
        "demand_scale": Record(_SavedScale, _scales, _load_scales),
        "spell": Record(Spell, _spells, _load_spells),
    },
    hash_state=_hash_state,
    on_scrap=_on_scrap,
    on_level_event=_change_the_map,
)
