"""A town's land as tile layers: its plots, roads, bridges and trees."""

from collections.abc import Set

import numpy as np

from mmv_arcade.engine.tiles import Ground, Terrain, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.layers import Layers, free
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.ui.render.props import Prop, prop_rows
from mmv_arcade.ui.render.rows import NO_ROWS
from mmv_arcade.ui.render.sprites import Sprites, variants
from mmv_arcade.ui.render.tile_layer import StaticRows, TileLayer
from mmv_arcade.ui.render.town.paving import DECK_DEPTH, bridge, pipes, plot, road
from mmv_arcade.ui.render.town.roads import road_codes
from mmv_arcade.ui.render.town.scene import TownRenderer, dry_grass

STAND = 3  # tiles across a stand of one kind of tree
PINE_SHARE = 0.35


class TownLand:
    def __init__(self, sprites: Sprites, script: Script, ground: Ground, town: TownRenderer) -> None:
        self._sprites, self._script, self._town, self._width = sprites, script, town, ground.width
        self._is_water = ground.terrain.ravel() == Terrain.WATER
        self._tree_names = [*variants("grove"), *variants("pines")]
        self._trees = _tree_codes(ground)
        self.layers = [
            TileLayer(ground.width, ground.height, rows_of)
            for rows_of in (self._grass_rows, self._plot_rows, self._road_rows, self._tree_rows)
        ]
        self._networks: list[object] = []
        self._roads = np.zeros(ground.terrain.size, dtype=np.int64)  # below 0 over water
        self._is_cleared = np.zeros(ground.terrain.size, dtype=bool)
        self.cleared: Set[Tile] = frozenset()  # of the scenery
        self.pipes = NO_ROWS

    def update(self, world: World) -> np.ndarray:
        """Returns the parts of the world that change, as rows of left, top, right and bottom."""
        land, vacant = world.resource(Layers), free(world)
        networks: list[object] = [*land.networks.values()]
        if list(map(id, networks)) != list(map(id, self._networks)):
            self._networks, self.pipes = networks, pipes(self._sprites, self._script, land)
            self._roads = road_codes(self._script, land) * np.where(self._is_water, -1, 1)
        zones = sum((cells * number for number, cells in enumerate(land.zones.values(), 1)), vacant * 0)
        trees = self._trees * (vacant & self._town.wooded(land))

        is_cleared = (zones > 0) | (trees > 0) | (self._roads != 0) | (land.buildable & ~vacant)
        is_cleared[world.resource(UnitTable).cells] = True
        if (changed := np.flatnonzero(is_cleared != self._is_cleared)).size:
            y, x = np.divmod(changed, self._width)
            self._is_cleared, self.cleared = is_cleared, self.cleared ^ set(map(Tile, x.tolist(), y.tolist()))
        codes = self._town.withered(land), zones * vacant, self._roads, trees
        return np.vstack([layer.set_codes(own) for layer, own in zip(self.layers, codes, strict=True)])

    def _grass_rows(self, shade: int) -> StaticRows:
        return StaticRows(dry_grass(self._sprites, shade, 0, 0))

    def _plot_rows(self, code: int) -> StaticRows:
        return StaticRows(plot(self._sprites, self._script, list(self._script.zones)[code - 1], 0, 0))

    def _road_rows(self, code: int) -> StaticRows:
        if code > 0:
            return StaticRows(road(self._sprites, code, 0, 0))
        parapets = prop_rows(self._sprites, bridge(-code, 0, 0))
        return StaticRows(road(self._sprites, -code, 0, 0, DECK_DEPTH), *parapets)

    def _tree_rows(self, code: int) -> StaticRows:
        return StaticRows(NO_ROWS, *prop_rows(self._sprites, [Prop(self._tree_names[code - 1], 0.5, 0.5)]))


def _tree_codes(ground: Ground) -> np.ndarray:
    """By cell, 1 + the index of the trees that would grow there, among the groves and then the pines."""
    (height, width), groves, pines = ground.terrain.shape, len(variants("grove")), len(variants("pines"))
    stands, own, choice = np.random.default_rng(3).random((3, height, width))
    y, x = np.indices((height, width)) // STAND
    is_pine = stands[y, x] * 0.6 + own * 0.4 < PINE_SHARE
    return np.array(np.where(is_pine, groves + choice * pines, choice * groves) + 1, dtype=np.int64).ravel()
