"""The grid as numpy columns, in build order: all of it that only an order or an event can change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from operator import attrgetter
from typing import Any

import numpy as np

from mmv_arcade.engine.jit import Records
from mmv_arcade.engine.tiles import Ground, Ints, Mask, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import BuildingIndex, buildings
from mmv_arcade.sim.economy.market import FuelShocks, Market
from mmv_arcade.sim.economy.research import DEMAND_SHIFTING, effect
from mmv_arcade.sim.grid.columns import columns, exact_dot, read_column, updated_columns
from mmv_arcade.sim.grid.components import (
    VALUE_CENTS,
    Dispatchable,
    GridCity,
    GridLine,
    GridPlant,
    GridStore,
    RatedBuilding,
)
from mmv_arcade.sim.grid.demand import PROFILES
from mmv_arcade.sim.grid.lines import LineIndex, lines
from mmv_arcade.sim.grid.min_cost_flow import BUS, find_islands
from mmv_arcade.sim.grid.perks import perk_percent
from mmv_arcade.sim.grid.plant_figures import (
    capacity_of,
    emitted,
    offer_of,
    ramp_of,
    upkeep_of,
)
from mmv_arcade.sim.grid.sites import site_percents
from mmv_arcade.sim.grid.tables import (
    CITY,
    LINE,
    PLANT,
    SELF_SET,
    STORE,
    STORE_GROUP,
    GridState,
    StoreGroups,
    table_of,
    workspace,
)
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_YEAR, current_hour

FOLLOWS = ("", "sun", "wind")


class _Rated:
    """What plants and stores share."""

    def __init__(self, world: World, nodes: NodeColumns, rows: list[GridPlant] | list[GridStore]) -> None:
        kinds = {kind: number for number, kind in enumerate(world.resource(Rules).plants)}
        ratings, self.switches = [b.rating for b in rows], [b.switch for b in rows]
        self.entity, self.on = read_column(rows, "entity"), read_column(self.switches, "on")
        self.node = nodes.entity.searchsorted(self.entity)
        self.kind = np.array([kinds[b.built.kind.id] for b in rows], dtype=np.int64)
        self.output, self.upkeep, self.ready_hour, self.tier_before, self.tier_after = (
            read_column(ratings, name)
            for name in ("output", "upkeep", "ready_hour", "tier_before", "tier_after")
        )
        self.upkeep = _applied(partial(upkeep_of, world), self.upkeep)
        self._last_ready = int(self.ready_hour.max(initial=0))
        self.rated = self.output * MILLI * self.tier_after  # once it is finished
        self._upkeep = exact_dot(self.upkeep, self.tier_after)
        self.finishing: dict[int, list[Tile]] = {}  # by hour
        for index in self.ready_hour.nonzero()[0].tolist():
            if ratings[index].build_days:
                self.finishing.setdefault(ratings[index].ready_hour, []).append(rows[index].at)

    def daily_upkeep(self, hour: int) -> int:
        """Of what is finished."""
        if hour >= self._last_ready:
            return self._upkeep
        return exact_dot(self.upkeep, np.where(hour >= self.ready_hour, self.tier_after, self.tier_before))

    def table(self, dtype: np.dtype[Any], names: tuple[str, ...], **columns: Ints) -> Records:
        """With the columns that plants and stores share, its own of these names, and those given."""
        shared = "node", "kind", "tier_before", "tier_after", "ready_hour", "on"
        own = {name: getattr(self, name) for name in shared + names}
        return table_of(dtype, len(self.node), tier_power=self.output * MILLI, **own, **columns)


class NodeColumns:
    def __init__(self, world: World, old: NodeColumns | None) -> None:
        known = old.table if old else columns((), 3)
        wired = buildings(world)
        if world.resource(Rules).is_town:
            wired = sorted((*world.query(GridCity), *world.query(RatedBuilding)), key=attrgetter("entity"))
        self.table: Ints = updated_columns(known, wired, lambda b: (b.entity, *b.at))
        self.entity: Ints = self.table[0]
        self.x, self.y = self.table[1:]


class PlantColumns(_Rated):
    def __init__(self, world: World, nodes: NodeColumns) -> None:
        self.rows = world.query(GridPlant)
        super().__init__(world, nodes, self.rows)
        self.components = [plant.unit for plant in self.rows]
        self.ramp, self.keep_warm, self.outage = (
            read_column(self.components, name) for name in ("ramp", "keep_warm", "outage")
        )
        self.ramp = _applied(partial(ramp_of, world), self.ramp)
        self.follows = np.array([FOLLOWS.index(unit.follows) for unit in self.components], dtype=np.int64)
        self.burn = read_column(self.rows, "burner.burn")
        self.tank_owner, self.tank_bin = columns(
            ((number, row) for number, plant in enumerate(self.rows) for row in plant.fuel_bins), 2
        )
        self.site = np.full(len(self.rows), 100)
        turbines = [plant.at for plant in self.rows if plant.unit.follows == "wind"]
        for number, follows in enumerate(FOLLOWS):
            if follows and (own := self.node[self.follows == number]).size:
                percents = site_percents(world.resource(Ground), follows, turbines)
                self.site[self.follows == number] = (
                    percents[nodes.y[own], nodes.x[own]] * perk_percent(world, follows) // 100
                )


class StoreColumns(_Rated):
    def __init__(self, world: World, nodes: NodeColumns) -> None:
        self.rows = world.query(GridStore)
        super().__init__(world, nodes, self.rows)
        self.components = [building.store for building in self.rows]
        self.efficiency, self.inflow, self.set_bid, self.set_offer = columns(
            (
                (s.efficiency, s.inflow, _cents(s.charge_below), _cents(s.release_above))
                for s in self.components
            ),
            4,
        )
        self.tier_capacity = np.array(
            [capacity_of(world, b.rating.output * MILLI, b.store.store_hours) for b in self.rows],
            dtype=np.int64,
        )


class CityColumns:
    def __init__(self, world: World, nodes: NodeColumns) -> None:
        self.rows = world.query(GridCity)
        self.components = [city.load for city in self.rows]
        self.trusts = [city.trust for city in self.rows]
        self.line_by = read_column(self.components, "line_by")
        self.penalty = read_column(self.components, "penalty") * 100
        self.has_penalties = bool(self.penalty.any())
        tariff = world.resource(Rules).tariff * perk_percent(world, "tariff")
        prices = [tariff if load.price is None else load.price * 100 for load in self.components]
        self.price = np.array(prices, dtype=np.int64)
        self.entity, self.mean = read_column(self.rows, "entity"), read_column(self.components, "mean")
        self.node = nodes.entity.searchsorted(self.entity)
        self.profile = np.array([PROFILES.index(load.profile) for load in self.components], dtype=np.int64)
        self.value = np.array(
            [VALUE_CENTS[load.priority] + load.precedence for load in self.components], dtype=np.int64
        )


class LineColumns:
    def __init__(self, world: World, nodes: NodeColumns, old: LineColumns | None) -> None:
        self.rows, kinds, built = (
            lines(world),
            world.resource(Rules).lines,
            world.resource(BuildingIndex).built,
        )
        self.components = [line.state for line in self.rows]

        def read(line: GridLine) -> tuple[int, ...]:
            span = line.span
            return line.entity, built[span.start], built[span.end], span.steps, span.woods, numbers[span.kind]

        numbers = {kind: number for number, kind in enumerate(kinds)}
        self.table: Ints = updated_columns(old.table if old else columns((), 6), self.rows, read)
        self.entity, _, _, self.steps, woods, kind = self.table
        self.start, self.end = nodes.entity.searchsorted(self.table[1:3])
        capacity, toll, upkeep, fragility = columns(
            ((k.capacity * MILLI, k.toll_cents, k.upkeep, k.fragility) for k in kinds.values()), 4
        )[:, kind]
        self.capacity, self.toll = capacity, toll * self.steps * perk_percent(world, "tolls") // 100
        self.upkeep = exact_dot(upkeep, self.steps)
        self.exposure = fragility * (self.steps + 2 * woods)  # trees fall on lines


@dataclass(frozen=True, eq=False)
class GridModel:
    nodes: NodeColumns
    plants: PlantColumns
    stores: StoreColumns
    cities: CityColumns
    lines: LineColumns
    costs: Ints  # by kind of plant: the three parts of its offer, and its kg of carbon a MWh
    shifting: int  # percent
    failures: int  # percent of the usual chance of a fault, or of a fallen line

    @cached_property
    def offers(self) -> Ints:
        return np.asarray(self.costs[:3].sum(axis=0)[self.plants.kind])

    @cached_property
    def tables(self) -> GridState:
        """With no state in them."""
        plants, stores, cities, lines = self.plants, self.stores, self.cities, self.lines
        places = self.nodes.x << 10 | self.nodes.y  # which decide the luck of plants and lines
        ends = places[lines.start], places[lines.end]
        running = "ramp", "keep_warm", "follows", "site", "burn", "outage"
        return GridState(
            plants.table(PLANT, running, offer=self.offers, place=places[plants.node]),
            stores.table(STORE, ("tier_capacity", "efficiency", "inflow", "set_bid", "set_offer")),
            table_of(
                CITY,
                len(cities.node),
                node=cities.node,
                value=cities.value,
                tariff=cities.price,
                connected=self.connected,
            ),
            table_of(
                LINE,
                len(lines.start),
                start=lines.start,
                end=lines.end,
                rated=lines.capacity,
                toll=lines.toll,
                exposure=lines.exposure,
                place=np.minimum(*ends) << 20 | np.maximum(*ends),
            ),
            table_of(BUS, len(places)),
        )

    @cached_property
    def workspace(self) -> tuple[Any, ...]:
        return workspace(self.tables)

    @cached_property
    def islands(self) -> Ints:
        """By node, a number that is the same for all that lines join."""
        return find_islands(len(self.nodes.x), self.lines.start, self.lines.end)

    @cached_property
    def connected(self) -> Mask:
        """By city, whether lines lead from it to any plant or store."""
        supplied = np.zeros(len(self.islands), dtype=bool)
        supplied[self.islands[self.plants.node]] = supplied[self.islands[self.stores.node]] = True
        return np.asarray(supplied[self.islands[self.cities.node]])

    @cached_property
    def connected_demand(self) -> int:
        return int(self.cities.mean @ self.connected)

    def counted(self, hour: int) -> Mask:
        """By city, whether it counts on being served: it has had a line, or has waited long enough."""
        return np.asarray(self.connected | (self.cities.line_by <= hour))

    @cached_property
    def store_groups(self) -> StoreGroups:
        stores, cities, islands = self.stores, self.cities, self.islands
        own, groups = np.flatnonzero(stores.set_bid == SELF_SET), defaultdict(list)
        for store, island, kind in zip(
            own.tolist(), islands[stores.node[own]].tolist(), stores.kind[own].tolist(), strict=True
        ):
            groups[island, kind].append(store)
        table, means = table_of(STORE_GROUP, len(groups)), np.zeros((len(groups), len(PROFILES)), np.int64)
        by_offer, members = np.argsort(self.offers, kind="stable"), list[int]()
        for number, ((island, _), group) in enumerate(groups.items()):
            joined = islands[cities.node] == island
            np.add.at(means[number], cities.profile[joined], cities.mean[joined])
            first, middle = len(members), len(members) + len(group)
            members += group + by_offer[islands[self.plants.node[by_offer]] == island].tolist()
            table[number] = first, middle, middle, len(members)
        return StoreGroups(table, np.array(members, np.int64), means // MILLI)


class ModelCache:
    """The resource that keeps the model, so that a new line does not rebuild the buildings' columns."""

    def __init__(self) -> None:
        self.model: GridModel | None = None
        self.key: tuple[object, ...] = -1, -1
        self.cities_changed = False

    def __copy__(self) -> ModelCache:
        return ModelCache()  # the columns refer to one world's components


def grid_model(world: World) -> GridModel:
    cache = world.resource(ModelCache)
    market, year = world.resource(Market), current_hour(world) // HOURS_PER_YEAR
    key = (
        world.resource(BuildingIndex).changes,
        world.resource(LineIndex).changes,
        market.demand,
        world.resource(FuelShocks).percents,
        year,
    )
    if (old := cache.model) and key == cache.key and not cache.cities_changed:
        return old
    if old and key[0] == cache.key[0]:
        nodes, plants, stores = old.nodes, old.plants, old.stores
        cities = CityColumns(world, nodes) if cache.cities_changed else old.cities
    else:
        nodes = NodeColumns(world, old.nodes if old else None)
        plants, stores, cities = (
            PlantColumns(world, nodes),
            StoreColumns(world, nodes),
            CityColumns(world, nodes),
        )
    wires = (
        old.lines
        if old and key[:2] == cache.key[:2]
        else LineColumns(world, nodes, old.lines if old else None)
    )
    rules, standing = world.resource(Rules), set(plants.kind.tolist())
    costs = columns(
        (
            (*offer_of(world, kind), emitted(world, kind[Dispatchable]))
            if number in standing
            else (0, 0, 0, 0)
            for number, kind in enumerate(rules.plants.values())
        ),
        4,
    )
    shifting = effect(world, DEMAND_SHIFTING) if DEMAND_SHIFTING in rules.techs else 0
    model = GridModel(nodes, plants, stores, cities, wires, costs, shifting, perk_percent(world, "failures"))
    cache.model, cache.key, cache.cities_changed = model, key, False
    return model


def _applied(formula: Callable[[int], int], column: Ints) -> Ints:
    values = column.tolist()
    results = {value: formula(value) for value in set(values)}
    return np.array([results[value] for value in values], np.int64)


def _cents(dollars: int | None) -> int:
    return SELF_SET if dollars is None else dollars * 100
