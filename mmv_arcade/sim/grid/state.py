"""Moving what one hour leaves to the next between the world and the tables that an hour is run on."""

import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.world import World
from mmv_arcade.sim.grid.columns import values_for
from mmv_arcade.sim.grid.model import GridModel
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.grid.tables import GridState

MAX_FUEL = 10**12  # 240ths that are counted of one tank: more than any plant burns in days


def read_state(world: World, model: GridModel) -> GridState:
    plants, stores, _, lines, buses = state = model.tables.copy()
    if last := world.resource(GridLog).latest:
        buses["potential"] = values_for(model.nodes.entity, last.nodes.entity, last.nodes.potential)
        lines["flow"] = values_for(model.lines.entity, last.lines.entity, last.lines.flow)
    lines["down_until"] = [line.down_until for line in model.lines.components]
    plants["ran"] = [unit.ran for unit in model.plants.components]
    plants["out_until"] = [unit.out_until for unit in model.plants.components]
    plants["auto_buy"] = [plant.burner.auto_buy for plant in model.plants.rows]
    if np.count_nonzero(tanks := world.resource(BinTable).column(model.plants.tank_bin)):
        np.add.at(plants["fuel"], model.plants.tank_owner, np.minimum(tanks, MAX_FUEL))
    stores["stored"] = [store.stored for store in model.stores.components]
    stores["reserve_until"] = [store.reserve_until for store in model.stores.components]
    return state


def write_state(world: World, model: GridModel, state: GridState) -> None:
    """Into the components and the fuel bins. Potentials and flows are kept in the hour's record."""
    plants, stores, table = state.plants, state.stores, world.resource(BinTable)
    for unit, ran in zip(model.plants.components, plants["ran"].tolist(), strict=True):
        unit.ran = ran
    for store, stored, until in zip(
        model.stores.components, stores["stored"].tolist(), stores["reserve_until"].tolist(), strict=True
    ):
        store.stored, store.reserve_until = stored, until
    for index in plants["drawn"].nonzero()[0].tolist():
        left = int(plants["drawn"][index])
        for row in model.plants.rows[index].fuel_bins:
            taken = min(left, table.parts(row))
            table.transact({row: -taken})
            left -= taken
