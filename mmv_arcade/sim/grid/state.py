"""What one hour of the grid leaves to the next, as columns beside the model's."""

from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.engine.world import World
from mmv_arcade.sim.grid.columns import read_column, values_for
from mmv_arcade.sim.grid.model import GridModel
from mmv_arcade.sim.grid.summary import GridLog

MAX_FUEL = 10**12  # 240ths that are counted of one tank: more than any plant burns in days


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
    np.add.at(fuel, plants.tank_owner, np.minimum(world.resource(BinTable).column(plants.tank_bin), MAX_FUEL))
    potential, flow = np.zeros_like(model.nodes.entity), np.zeros_like(model.lines.entity)
    if last := world.resource(GridLog).latest:
        potential = values_for(model.nodes.entity, last.nodes.entity, last.nodes.potential)
        flow = values_for(model.lines.entity, last.lines.entity, last.lines.flow)
    return GridState(
        potential,
        flow,
        read_column(lines, "down_until"),
        read_column(plants.components, "ran"),
        read_column(plants.components, "out_until"),
        fuel,
        read_column(plants.rows, "burner.auto_buy"),
        read_column(stores, "stored"),
        read_column(stores, "reserve_until"),
    )


def write_state(world: World, model: GridModel, before: GridState, after: GridState) -> None:
    """Into the components and the fuel bins. Potentials and flows are kept in the hour's record."""
    for components, names in (
        (model.lines.components, ("down_until",)),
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
