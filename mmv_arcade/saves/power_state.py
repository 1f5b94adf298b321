"""The snapshot in a power game's save: a line of totals, then a line for each building in build order.

It is written key by key, and not as the components stand, so that they may change and old saves still open.
"""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from mmv_arcade.engine.bins import Bin, BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.tiles import OPEN_LAND, Ground
from mmv_arcade.engine.world import World
from mmv_arcade.formats.json_lines import BadLine, checked
from mmv_arcade.formats.schema import Amount, Count, Parts, Place, Schema, SignedParts, Tier, tile
from mmv_arcade.saves import scripted_state
from mmv_arcade.sim.buildings.components import Building, Dam, Plant, Plots, building_at, buildings
from mmv_arcade.sim.buildings.construction import build
from mmv_arcade.sim.economy.fuel import stock
from mmv_arcade.sim.economy.market import Market
from mmv_arcade.sim.economy.research import Technology
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import bare_world
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.routing.settlement import Accounts
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.sim.rules import CITY, Rules
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.scenario.incidents import LevelEvents, mark_as_past
from mmv_arcade.sim.treasury import Treasury

Sum = Annotated[int, Field(ge=0, le=10**40)]  # over all buildings, so no limit of a level's bounds it
RankNumber = Annotated[int, Field(ge=1, le=100)]


class _Totals(Schema):
    tick: Amount
    daylight: bool
    entities: Amount
    money: SignedParts
    donated: Parts
    fuel_demand: Parts
    burned: Sum
    tech: dict[str, Amount]
    level: RankNumber
    best_level: RankNumber
    held: Amount
    won_at: Amount | None
    lost: bool
    incidents: list[Amount] = Field(default_factory=list)
    # As the last tick left them. Orders given since then are not routed until the next.
    income: Sum
    penalty: Sum
    output: Sum
    cities_powered: Amount
    powered_tiers: Amount


class _Building(Schema):
    entity: Count
    kind: str
    tier: Tier
    at: Place
    bins: dict[str, Parts] = Field(default_factory=dict)  # those that scripts give it


class _Consumer(_Building):
    received: Sum
    powered: bool


class _Plant(_Building):
    on: bool
    auto_buy: bool
    active: bool
    fuel: dict[str, Parts]
    dam: Amount | None


def snapshot(world: World) -> Iterator[dict[str, Any]]:
    table, treasury, market = world.resource(BinTable), world.resource(Treasury), world.resource(Market)
    standing, outcome, supply = world.resource(Rank), world.resource(Outcome), world.resource(Supply)
    yield {
        "tick": world.resource(Clock).tick,
        "daylight": world.resource(Clock).daylight,
        "entities": world.spawned,
        "money": table.parts(treasury.money),
        "donated": table.parts(treasury.donated),
        "fuel_demand": market.demand,
        "burned": market.burned,
        "tech": world.resource(Technology).steps,
        "level": standing.level,
        "best_level": standing.best,
        "held": outcome.held,
        "won_at": outcome.won_at,
        "lost": outcome.lost,
        "incidents": world.resource(LevelEvents).past,
        "income": world.resource(Accounts).income,
        "penalty": world.resource(Accounts).penalty,
        "output": supply.output,
        "cities_powered": supply.cities_powered,
        "powered_tiers": supply.powered_tiers,
    }
    for building in buildings(world):
        common = {
            "entity": building.entity,
            "kind": building.kind.id,
            "tier": building.tier,
            "at": building.at,
        }
        bins = {name: table.parts(row) for name, row in _script_bins(building).items()}
        yield common | _workings(world, building) | ({"bins": bins} if bins else {})
    if world.resource(Rules).script:
        yield from scripted_state.snapshot(world)


def _script_bins(building: Building) -> dict[str, Bin]:
    fuels = building.kind.fuels if isinstance(building, Plant) else ()
    return {name: row for name, row in building.stocks.named.items() if name not in fuels}


def _workings(world: World, building: Building) -> dict[str, Any]:
    if not isinstance(building, Plant):
        return {"received": building.consumer.received, "powered": building.consumer.powered}
    generator, dam = building.generator, world.find(building.entity, Dam)
    return {
        "on": generator.on,
        "auto_buy": generator.auto_buy,
        "active": generator.active,
        "fuel": {fuel: stock(world, building, fuel) for fuel in building.kind.fuels},
        "dam": dam.body if dam else None,
    }


class Restoring:
    """Takes a snapshot's lines one by one. Raises BadLine."""

    def __init__(self, level: Level) -> None:
        self._world = bare_world(level)
        self._totals: _Totals | None = None
        self._engine = scripted_state.Restoring(self._world) if level.rules.script else None

    def take(self, line: dict[str, Any]) -> None:
        if self._totals is None:
            self._totals = checked(_Totals, line)
            _restore_totals(self._world, self._totals)
        elif self._engine and "part" in line:
            self._engine.take(line)
        else:
            is_plant = line.get("kind") in list(self._world.resource(Rules).plants)
            _restore_building(self._world, checked(_Plant if is_plant else _Consumer, line))

    def finish(self) -> World:
        if self._engine:
            self._engine.finish()
        self._world.spawned = max(self._world.spawned, self._totals.entities if self._totals else 0)
        return self._world


def _restore_totals(world: World, saved: _Totals) -> None:
    if saved.tech.keys() != world.resource(Rules).techs.keys():
        raise BadLine("these are not the level's technologies", "tech")
    for index in saved.incidents:
        if index >= len(world.resource(LevelEvents).incidents) or index in world.resource(LevelEvents).past:
            raise BadLine("these are not the level's events", "incidents")
        mark_as_past(world, index)
    table, treasury = world.resource(BinTable), world.resource(Treasury)
    table.restore(treasury.money, saved.money)
    table.restore(treasury.donated, saved.donated)
    world.resource(Technology).steps.update(saved.tech)

    clock, market, accounts = world.resource(Clock), world.resource(Market), world.resource(Accounts)
    standing, outcome, supply = world.resource(Rank), world.resource(Outcome), world.resource(Supply)
    clock.tick, clock.daylight = saved.tick, saved.daylight
    market.demand, market.burned = saved.fuel_demand, saved.burned
    accounts.income, accounts.penalty = saved.income, saved.penalty
    standing.level, standing.best = saved.level, saved.best_level
    outcome.held, outcome.won_at, outcome.lost = saved.held, saved.won_at, saved.lost
    supply.output, supply.cities_powered = saved.output, saved.cities_powered
    supply.powered_tiers = saved.powered_tiers


def _restore_building(world: World, saved: _Building) -> None:
    rules, at, plots = world.resource(Rules), tile(saved.at), world.resource(Plots)
    dam = saved.dam if isinstance(saved, _Plant) else None
    if saved.kind not in (CITY, *rules.plants, *rules.script.units):
        raise BadLine("the level has no such kind of building", "kind")
    if world.resource(Ground).at(at) not in OPEN_LAND or at in plots.built or dam in plots.dammed:
        raise BadLine("no building can stand there", "at")
    if saved.entity <= world.spawned:
        raise BadLine("the buildings are out of order", "entity")

    world.spawned = saved.entity - 1  # cities are named by it
    build(world, rules.kind(saved.kind), saved.tier, at, water=dam)
    building = building_at(world, at)
    assert building
    if saved.bins.keys() != _script_bins(building).keys():
        raise BadLine("these are not the building's bins", "bins")
    for name, parts in saved.bins.items():
        world.resource(BinTable).restore(building.stocks.named[name], parts)
    if isinstance(saved, _Consumer) and not isinstance(building, Plant):
        building.consumer.received, building.consumer.powered = saved.received, saved.powered
    elif isinstance(saved, _Plant) and isinstance(building, Plant):
        if saved.fuel.keys() != set(building.kind.fuels):
            raise BadLine("these are not the plant's fuels", "fuel")
        generator = building.generator
        generator.on, generator.auto_buy, generator.active = saved.on, saved.auto_buy, saved.active
        for fuel, parts in saved.fuel.items():
            world.resource(BinTable).restore(building.stocks.named[fuel], parts)
