"""What one hour of the grid leaves to the next, as columns beside the model's."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.engine.world import World
from mmv_arcade.sim.grid.model import GridModel

MOST_FUEL = 10**12  # 240ths that are counted of one tank: more than any plant burns in days


class GridState(NamedTuple):
    potential: Ints  # by node
    flow: Ints  # by line
    down_until: Ints
    ran: Ints  # by plant
    out_until: Ints
    fuel: Ints  # 240ths in its tanks
    auto_buy: Ints
    stored: Ints  # by store
    reserve_until: Ints


def read_state(world: World, model: GridModel) -> GridState:
    plants, stores, lines = model.plants, model.stores.components, model.lines.components
    fuel = np.zeros(len(plants.rows), dtype=np.int64)
    np.add.at(
        fuel, plants.tank_owner, np.minimum(world.resource(BinTable).column(plants.tank_bin), MOST_FUEL)
    )
    return GridState(
        _read(model.nodes.components, "potential"),
        _read(lines, "flow"),
        _read(lines, "down_until"),
        _read(plants.components, "ran"),
        _read(plants.components, "out_until"),
        fuel,
        _read(plants.rows, "burner.auto_buy"),
        _read(stores, "stored"),
        _read(stores, "reserve_until"),
    )


def write_state(world: World, model: GridModel, before: GridState, after: GridState) -> None:
    """Into the components, and the fuel bins."""
    for components, names in (
        (model.nodes.components, ("potential",)),
        (model.lines.components, ("flow", "down_until")),
        (model.plants.components, ("ran", "out_until")),
        (model.stores.components, ("stored", "reserve_until")),
    ):
        for name in names:
            old, new = getattr(before, name), getattr(after, name)
            if old is not new:
                changed = (old != new).nonzero()[0]
                for index, value in zip(changed.tolist(), new[changed].tolist(), strict=True):
                    setattr(components[index], name, value)

    table, drawn = world.resource(BinTable), before.fuel - after.fuel
    for index in drawn.nonzero()[0].tolist():
        left = int(drawn[index])
        for row in model.plants.rows[index].fuel_bins:
            taken = min(left, table.parts(row))
            table.transact({row: -taken})
            left -= taken


def _read(components: Sequence[object], name: str) -> Ints:
    return np.fromiter(map(attrgetter(name), components), np.int64, len(components))
