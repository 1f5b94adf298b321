"""The looks of a town's buildings, read from the unit table's columns so that only changes cost anything."""

import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.tiles import Ground, Ints, Mask, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.unit_table import NO_BIN, UnitTable
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.town.substations import dark_cells
from mmv_arcade.ui.render.building_sprites import BuildingState, BuildingView, sprite_for
from mmv_arcade.ui.render.camera import above
from mmv_arcade.ui.render.props import prop_rows
from mmv_arcade.ui.render.rows import NO_ROWS, join, place
from mmv_arcade.ui.render.sprites import Sprites, manifest
from mmv_arcade.ui.render.tile_layer import StaticRows, TileLayer
from mmv_arcade.ui.toolkit.colour import colour
from mmv_arcade.ui.toolkit.quads import Floats

FIRE_BIN = "safety"  # a unit burns while this bin is empty
# Heights in the world, above the middle of a tile, from which a building can be seen through.
TALL, TALL_SERVICE = 75, 120  # what the player has placed should stay in sight
GHOST = 0.2  # the opacity of a building that is seen through; from 0.5 it would hide vehicles
FOOTPRINT, OUTLINE = colour("#DCD6C8"), colour("#8A8478")
_STATES = BuildingState.WORKING, BuildingState.IDLE, BuildingState.DARK


class TownBuildings:
    """The script's units. Plants and substations are left to the grid's scene."""

    def __init__(self, sprites: Sprites, script: Script, ground: Ground) -> None:
        self._sprites, self._script, self._ground = sprites, script, ground
        self.layer = TileLayer(ground.width, ground.height, self._rows_of)
        self.see_through = False
        self.views: dict[Tile, BuildingView] = {}
        self.burning = self.chimneys = np.zeros(0, dtype=np.int64)  # cells; the chimneys are those at work
        self._kind_ids = [key for key in script.kinds if key in script.units]
        self._names = [""]  # of the sprites, by number
        # By cell; all are 0 where no unit stands.
        self._kinds, self._numbers, self._states, self._is_tall, self._smokes = np.zeros(
            (5, ground.terrain.size), dtype=np.int64
        )

    def update(self, world: World) -> np.ndarray:
        """Returns the parts of the world that change, as rows of left, top, right and bottom."""
        table, rules = world.resource(UnitTable), world.resource(Rules)
        kinds, is_idle = np.zeros_like(self._kinds), np.zeros(len(self._kinds), dtype=bool)
        kinds[table.cells] = self.kind_numbers(table)
        for name in {kind.lively_with for kind in self._script.units.values()} - {""}:
            wants = table.by_kind(("lively with", name), lambda kind, name=name: kind.lively_with == name)  # type: ignore[misc]
            is_idle[table.cells[(wants > 0) & _is_empty(world, name)]] = True
        states = np.where(dark_cells(world), 2, is_idle) * (kinds > 0)

        for cell in np.flatnonzero((kinds != self._kinds) | (states != self._states)).tolist():
            tile = self._tile(cell)
            if not kinds[cell]:
                del self.views[tile]
                self._set_sprite(cell, "", TALL)
                continue
            if kinds[cell] != self._kinds[cell]:
                key = self._kind_ids[kinds[cell] - 1]
                tall = TALL if self._script.units[key].cost is None else TALL_SERVICE
                self._set_sprite(cell, sprite_for(rules.units[key], 1, tile, self._ground), tall)
            self.views[tile] = BuildingView(tile, self._names[self._numbers[cell]], 1, _STATES[states[cell]])
        self._kinds, self._states = kinds, states
        self.burning = table.cells[_is_empty(world, FIRE_BIN)]
        self.chimneys = np.flatnonzero(self._smokes * (states == 0))
        is_ghost = self._is_tall * self.see_through
        return self.layer.set_codes((self._numbers * 4 + is_idle * 2 + is_ghost) * (kinds > 0))

    def kind_numbers(self, table: UnitTable) -> Ints:
        """By unit, a number for its kind; 0 for a plant or a substation."""
        ids = self._kind_ids
        return table.by_kind("script's own", lambda kind: ids.index(kind.id) + 1 if kind.id in ids else 0)

    def is_seen_through(self, tile: Tile) -> bool:
        return self.see_through and bool(self._is_tall[tile.y * self._ground.width + tile.x])

    def views_at(self, cells: Ints) -> list[BuildingView]:
        return [self.views[tile] for tile in map(self._tile, cells.tolist()) if tile in self.views]

    def _tile(self, cell: int) -> Tile:
        return Tile(cell % self._ground.width, cell // self._ground.width)

    def _set_sprite(self, cell: int, name: str, tall: float) -> None:
        if name not in self._names:
            self._names.append(name)
        self._numbers[cell] = self._names.index(name)
        self._is_tall[cell] = bool(name) and height_of(name) >= tall
        self._smokes[cell] = bool(name) and any(map(manifest()[name].get, ("smoke", "steam", "rotors")))

    def _rows_of(self, code: int) -> StaticRows:
        """Lamps are always drawn. The outage mask puts them out."""
        view = BuildingView(Tile(0, 0), self._names[code // 4], 1, _STATES[code // 2 % 2])
        shadows, bodies, halos = prop_rows(self._sprites, [view.prop])
        if not code % 2:
            return StaticRows(NO_ROWS, shadows, bodies, halos)
        footprint = [
            place(self._sprites.layer(shape), *above(view.at), scale=scale, tint=tint)
            for shape, scale, tint in (("tile", 1.0, FOOTPRINT), ("ring", 0.83, OUTLINE))
        ]
        return StaticRows(join(footprint), bodies=_ghostly(bodies))


def height_of(sprite: str) -> float:
    """From the middle of its tile to its top, in the world."""
    return float(-manifest()[sprite]["layers"]["body"][1])


def _ghostly(rows: Floats) -> Floats:
    rows = join([rows])
    rows[:, 12:] *= GHOST
    return rows


def _is_empty(world: World, name: str) -> Mask:
    """By unit, whether it has this bin and the bin is empty."""
    rows = world.resource(UnitTable).rows(name)
    return np.asarray((rows != NO_BIN) & (world.resource(BinTable).column(rows) == 0))
