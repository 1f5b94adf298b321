"""Where the bot would put a plant, and which line it would join two tiles with."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mmv_arcade.bots.grid.plans import price
from mmv_arcade.engine.orders import Order, Refusal
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Ints, Terrain, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import BuildingIndex, Site, site_of
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.grid.components import Dispatchable, Rating
from mmv_arcade.sim.grid.lines import plan_span, price_of
from mmv_arcade.sim.grid.model import grid_model
from mmv_arcade.sim.grid.orders import Connect
from mmv_arcade.sim.grid.sites import site_percents
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.rules import MILLI, LineKind, Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY

LINE_DAYS = 40  # of upkeep and tolls that count toward a line's price
PERCENT_A_STEP = 5  # a site must be so much better to be worth each step of line
REACH = 10  # steps from a city


class Placement(NamedTuple):
    orders: tuple[Order, ...]
    price: int
    percent: int  # of the sun or the wind


def best_line(world: World, start: Tile, end: Tile, megawatts: float) -> Connect | None:
    """The kind that carries so much at the least cost; or the largest, if none does."""
    kinds = [kind for kind in world.resource(Rules).lines.values() if kind.buildable]
    if not kinds or isinstance(span := plan_span(world, kinds[0].id, start, end), Refusal):
        return None

    def cost(kind: LineKind) -> tuple[float, float]:
        daily = (kind.upkeep + kind.toll_cents / 100 * megawatts * 0.4 * HOURS_PER_DAY) * span.steps
        return max(megawatts - kind.capacity, 0), price_of(kind, span) + daily * LINE_DAYS

    return Connect(min(kinds, key=cost).id, start, end)


def neediest_city(world: World) -> Tile | None:
    """Of those with a line, the one whose demand most exceeds the plants that are joined straight to it."""
    model = grid_model(world)
    cities, lines, power = model.cities, model.lines, np.zeros(len(model.nodes.x))
    if not cities.rows:
        return None
    power[model.plants.node] = (
        model.plants.output * model.plants.tier_after * np.where(model.plants.follows, 0.15, 0.6)
    )
    power[model.stores.node] = model.stores.output * model.stores.tier_after * 0.3
    near = np.bincount(lines.start, power[lines.end], len(power)) + np.bincount(
        lines.end, power[lines.start], len(power)
    )
    return cities.rows[int((cities.mean / MILLI - near[cities.node] + model.connected * 1e7).argmax())].at


def site_for(world: World, kind: BuildingKind, tier: int, near: Tile) -> Placement | None:
    """A plant and its line. One that needs water, sun or wind may join any city, and the rest join `near`."""
    ground, model, unit = world.resource(Ground), grid_model(world), kind.get(Dispatchable)
    follows, is_shore = unit.follows if unit else "", site_of(kind) is Site.SHORE
    hubs = [near]
    if follows or is_shore:
        hubs += [city.at for city, joined in zip(model.cities.rows, model.connected, strict=True) if joined]
    y, x = _land(ground, is_shore)
    distances = abs(x[:, None] - [hub.x for hub in hubs]) + abs(y[:, None] - [hub.y for hub in hubs])
    distances = distances + (np.arange(len(hubs)) > 0) * 0.9  # so that plants spread to where they are needed
    steps, percents = distances.min(axis=1), np.full(len(x), 100)
    if follows:
        turbines = [plant.at for plant in model.plants.rows if plant.unit.follows == "wind"]
        percents = site_percents(ground, follows, turbines)[y, x]
    within = (steps <= REACH).nonzero()[0]
    built = world.resource(BuildingIndex).built
    for place in within[
        np.argsort(steps[within] * PERCENT_A_STEP - percents[within], kind="stable")
    ].tolist():
        if (at := Tile(int(x[place]), int(y[place]))) in built or check_site(world, kind, at):
            continue
        if line := best_line(world, at, hubs[distances[place].argmin()], kind[Rating].output * tier * 0.9):
            orders = Build(kind.id, at, tier), line
            cost = price(world, orders)
            return None if cost is None else Placement(orders, cost, int(percents[place]))
    return None


@lru_cache(maxsize=4)
def _land(ground: Ground, is_shore: bool) -> tuple[Ints, ...]:
    """The y and the x of each tile that can be built on."""
    water = np.pad(ground.terrain == Terrain.WATER, 1)
    wet = water[:-2, 1:-1] | water[2:, 1:-1] | water[1:-1, :-2] | water[1:-1, 2:]
    y, x = (np.isin(ground.terrain, OPEN_LAND) & (wet | (not is_shore))).nonzero()
    return y, x
