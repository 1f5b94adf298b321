"""The layout of roads: which tiles are streets or avenues, and how they join."""

import numpy as np

from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.ui.render.road_shapes import AVENUE, STREET

PIPE_SIDE = -0.36  # a pipe keeps to the verge, so that it shows where it shares a tile with a road
_PLACES = 3 ** np.arange(5)


def is_pipe(script: Script, network: str) -> bool:
    return (script.networks[network].look or network) == "pipe"


def road_kinds(script: Script, land: Layers) -> Ints:
    """By cell, NONE, STREET or AVENUE; with one more for OFF_THE_MAP."""
    kinds = np.zeros(land.grid.size + 1, dtype=np.int64)
    for name, network in land.networks.items():
        if not is_pipe(script, name):
            own = AVENUE if script.networks[name].look == "avenue" else STREET
            np.maximum(kinds[:-1], own * network.laid, out=kinds[:-1])
    return kinds


def road_arms(land: Layers, kinds: Ints, cells: Ints) -> Ints:
    """The kind of road that leaves each cell north, west, east and south: the lesser of its two ends."""
    return np.asarray(np.minimum(kinds[land.grid.beside(cells)], kinds[cells, None]))


def road_codes(script: Script, land: Layers) -> Ints:
    """By cell, a number for its road's picture, or 0. `decode_road` reads it."""
    kinds, codes = road_kinds(script, land), np.zeros(land.grid.size, dtype=np.int64)
    cells = np.flatnonzero(kinds)
    codes[cells] = np.column_stack([kinds[cells], road_arms(land, kinds, cells)]) @ _PLACES
    return codes


def decode_road(code: int) -> tuple[int, tuple[int, ...]]:
    """A tile's own kind of road, and its arms."""
    own, *arms = (code // _PLACES % 3).tolist()
    return own, tuple(arms)
