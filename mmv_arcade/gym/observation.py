"""What a player sees, as tables of a fixed size. Of the hours to come it reads only the forecast."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from mmv_arcade.content.endless import SIDE
from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.engine.world import World
from mmv_arcade.gym.columns import FUELS, KINDS, PERKS, TECHS, Forecast, Line, Plant, Rows, Status, Town
from mmv_arcade.gym.figures import (
    BOUND,
    MILLION,
    POWER,
    PRICE,
    fill_forecast,
    fill_lines,
    fill_plants,
    fill_status,
    fill_towns,
)
from mmv_arcade.sim.economy.market import fuel_price
from mmv_arcade.sim.economy.research import Technology
from mmv_arcade.sim.grid.demand import PROFILES, demand_factors
from mmv_arcade.sim.grid.hour import Hour
from mmv_arcade.sim.grid.loans import Loan, credit_left
from mmv_arcade.sim.grid.model import GridModel, grid_model
from mmv_arcade.sim.grid.perks import Perks
from mmv_arcade.sim.grid.plant_figures import carbon_price
from mmv_arcade.sim.grid.summary import DOLLAR, GridLog
from mmv_arcade.sim.grid.towns import TownArrivals
from mmv_arcade.sim.grid.trust import Standing
from mmv_arcade.sim.grid.warnings import warnings
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.treasury import money
from mmv_arcade.sim.weather.calendar import (
    HOURS_PER_DAY,
    HOURS_PER_YEAR,
    current_hour,
    next_hour,
    time_of_day,
)
from mmv_arcade.sim.weather.weather import FORECAST_HOURS, Weather

Floats = NDArray[np.float32]
Observation = dict[str, Floats]

HOURS_PER_WEEK = 7 * HOURS_PER_DAY
_NONE = np.zeros(0, np.int64)


def shapes(rows: Rows) -> dict[str, tuple[int, ...]]:
    return {
        "status": (len(Status),),
        "forecast": (FORECAST_HOURS, len(Forecast)),
        "towns": (rows.towns, len(Town)),
        "plants": (rows.plants, Plant.KIND + len(KINDS)),
        "lines": (rows.lines, len(Line)),
        "fuels": (len(FUELS), 2),
        "research": (len(TECHS),),
        "perks": (len(PERKS),),
    }


def observation_space(rows: Rows) -> spaces.Space[Any]:
    return spaces.Dict({name: spaces.Box(-BOUND, BOUND, shape) for name, shape in shapes(rows).items()})


class Observer:
    """Observes one game. Columns that change only with the grid's model, or by the day, are kept."""

    def __init__(self, world: World, rows: Rows) -> None:
        self._world, self._rows = world, rows
        self._model: GridModel | None = None
        self._day: int | None = None
        self._kept: Observation = {}
        self._plant_rows = self._store_rows = self._by_profile = self._tanks = _NONE
        self._carbon = 0.0, 0.0
        self.fits = True  # whether everything in the game has a row

    def observe(self) -> Observation:
        world = self._world
        model, hour = grid_model(world), world.resource(GridLog).latest
        now = next_hour(world.resource(Clock).tick)
        day = current_hour(world) // HOURS_PER_DAY
        if model is not self._model:
            self._model, self._day = model, None
            self._keep_grid(model)
        if day != self._day:
            self._day = day
            self._keep_notices()
        seen = {name: table.copy() for name, table in self._kept.items()}
        self._add_status(seen["status"], now)
        weather = world.resource(Weather).forecast(now)
        demand = self._by_profile @ demand_factors(weather, model.shifting)
        fill_forecast(
            seen["forecast"],
            demand,
            weather.sun,
            weather.wind,
            weather.temperature,
            weather.storm,
            weather.river,
        )
        trusts = np.array([trust.per_mille for trust in model.cities.trusts], np.int64)
        played = (hour.cities.demand, hour.cities.served, hour.cities.price) if hour else (_NONE,) * 3
        fill_towns(seen["towns"], now, model.cities.line_by, trusts, *played)
        if hour:
            self._add_hour(seen, model, hour)
        if not self.fits:
            seen |= {name: seen[name][:count] for name, count in self._rows._asdict().items()}
        return seen

    def _add_status(self, table: Floats, now: int) -> None:
        world = self._world
        standing, offer = world.resource(Standing), world.resource(TownArrivals).offer
        summaries, left = world.resource(GridLog).summaries, standing.hours_left
        contract: tuple[float, ...] = (0,) * 6
        if offer:
            place = offer.at.x / SIDE, offer.at.y / SIDE
            terms = offer.demand / 100, offer.price / 100, offer.penalty / 100
            contract = (offer.until - now) / HOURS_PER_DAY, *place, *terms
        figures = (
            money(world) / MILLION,
            world.resource(Loan).owed / MILLION,
            credit_left(world) / MILLION,
            summaries[-1].net * HOURS_PER_DAY / (DOLLAR * MILLION) if summaries else 0,
            standing.trust / 1000,
            0 if left is None else 1 - left / (world.resource(Rules).countdown_hours + 1),
            world.resource(Rank).best,
            time_of_day(now) / HOURS_PER_DAY,
            now % HOURS_PER_WEEK / HOURS_PER_WEEK,
            now % HOURS_PER_YEAR / HOURS_PER_YEAR,
            now // HOURS_PER_YEAR,
            *contract,
            *self._carbon,
        )
        fill_status(table, np.array(figures, np.float32))

    def _add_hour(self, seen: Observation, model: GridModel, hour: Hour) -> None:
        """The hour just played, of the plants and lines."""
        plants, stores, lines, now = hour.plants, hour.stores, hour.lines, hour.number + 1
        # The loops check no index. A step's order comes before its hour, so only towns can be newer.
        assert (len(plants.entity), len(stores.entity)) == (len(self._plant_rows), len(self._store_rows))
        assert len(lines.entity) == len(model.lines.entity)
        fuel = np.zeros(len(self._tanks), np.int64)
        if np.count_nonzero(tanks := self._world.resource(BinTable).column(model.plants.tank_bin)):
            np.add.at(fuel, model.plants.tank_owner, tanks)
        running = plants.available, plants.output, plants.offer, plants.limit
        fill_plants(
            seen["plants"], self._plant_rows, now, model.plants.ready_hour, *running, fuel, self._tanks
        )
        running = stores.can_release, stores.release - stores.charge, stores.offer, _NONE
        held = stores.stored, stores.capacity
        fill_plants(seen["plants"], self._store_rows, now, model.stores.ready_hour, *running, *held)
        fill_lines(seen["lines"], lines.flow, model.lines.capacity, lines.down)

    def _keep_grid(self, model: GridModel) -> None:
        rules = self._world.resource(Rules)
        cities, plants, stores, lines = model.cities, model.plants, model.stores, model.lines
        x, y = model.nodes.x / SIDE, model.nodes.y / SIDE
        entities = np.sort(np.concatenate([plants.entity, stores.entity]))
        self._plant_rows, self._store_rows = (entities.searchsorted(own.entity) for own in (plants, stores))
        self._tanks = plants.burn * plants.tier_after * rules.tank_days * TICKS_PER_DAY
        self._by_profile = np.zeros(len(PROFILES), np.int64)
        np.add.at(self._by_profile, cities.profile, cities.mean * model.connected)
        needed = Rows(*map(max, self._rows, (len(cities.rows), len(entities), len(lines.rows))))
        self.fits = needed == self._rows
        kept = self._kept = {name: np.zeros(shape, np.float32) for name, shape in shapes(needed).items()}

        _fill(
            kept["towns"],
            np.arange(len(cities.rows)),
            *(x[cities.node], y[cities.node], model.connected, cities.mean / POWER),
            *(cities.price / PRICE, cities.penalty / PRICE, cities.value / PRICE, cities.profile),
        )
        kind_columns = np.array([Plant.KIND + KINDS.index(kind) for kind in rules.plants])
        for own, rows, site in (
            (plants, self._plant_rows, plants.site / 100),
            (stores, self._store_rows, np.ones(len(stores.rows))),
        ):
            _fill(kept["plants"], rows, x[own.node], y[own.node], own.tier_after, own.rated / POWER, site)
            kept["plants"][rows, kind_columns[own.kind]] = 1
        ends = x[lines.start], y[lines.start], x[lines.end], y[lines.end]
        _fill(kept["lines"], np.arange(len(lines.rows)), *ends, lines.capacity / POWER, lines.exposure / 100)

    def _keep_notices(self) -> None:
        """Prices and their notices, which begin and end at dawn, and the research and perks."""
        world, kept = self._world, self._kept
        notices = {notice.fuel or notice.kind: notice.amount for notice in warnings(world)}
        carbon = carbon_price(world)
        self._carbon = carbon / 100, (notices.get("carbon", carbon) - carbon) / 100
        kept["fuels"][:] = [
            (min(fuel_price(world, fuel) / 1000, BOUND), notices.get(fuel, 0) / 100) for fuel in FUELS
        ]
        kept["research"][:] = [world.resource(Technology).steps[tech] for tech in TECHS]
        kept["perks"][:] = [perk in world.resource(Perks).chosen for perk in PERKS]


def _fill(table: Floats, rows: Ints, *columns: NDArray[np.generic]) -> None:
    """Mark these rows as existing, and set the columns after that one."""
    table[rows, 0] = 1
    table[rows, 1 : 1 + len(columns)] = np.minimum(np.array(columns).T, BOUND)
