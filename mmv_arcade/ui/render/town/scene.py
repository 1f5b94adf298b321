"""Draws a town's part of the scene: its paving, trees, smog and traffic."""

from collections.abc import Iterable, Set
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.tiles import Ground, Ints, Terrain, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.agents import AgentTable
from mmv_arcade.sim.glassbox.layers import Layers, free
from mmv_arcade.sim.glassbox.scheduler import Cued
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.props import Prop, tile_random, variant
from mmv_arcade.ui.render.rows import NO_ROWS, faded, join, place
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.render.town.effects import Effects
from mmv_arcade.ui.render.town.paving import paving
from mmv_arcade.ui.render.town.vehicles import Vehicles
from mmv_arcade.ui.render.view_culler import inside
from mmv_arcade.ui.toolkit.colour import colour
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.quads import Floats

WOODED = 0.3  # of a `trees` map's capacity, from which trees stand
THICK_SMOKE = 0.25  # of a `smoke` map's capacity, at which the haze is at its thickest
SHADES = 4  # of withered grass; few, so that the ground is seldom redrawn
HAZE, WITHERED = colour("#6F6258"), colour("#A8935E")


class Decorations(NamedTuple):
    props: list[Prop]
    cleared: Set[Tile]
    paving: Floats


class TownRenderer:
    def __init__(self, sprites: Sprites, script: Script, ground: Ground) -> None:
        self._sprites, self._script, self._terrain = sprites, script, ground.terrain.ravel()
        self.vehicles, self._effects = Vehicles(script, ground.width), Effects(ground.width)
        self._width = ground.width
        self.world: World | None = None
        self.tick_fraction = 0.0  # progress toward the next tick, to interpolate traffic
        self._cached: tuple[object, Decorations] | None = None

    def handle_events(self, events: Iterable[Event], view_box: Box, time: float) -> None:
        for payload in (event.payload for event in events):
            if isinstance(payload, Cued) and payload.cue.kind == "effect":
                self._effects.begin(
                    payload.cue.name,
                    in_view(np.array(payload.cells, dtype=np.int64), self._width, view_box),
                    time,
                )

    def decorations(self, world: World) -> Decorations:
        """The town's static props and paving. Returns the same object until they change."""
        land, vacant = world.resource(Layers), free(world)
        wooded = self._share(land, "trees", default=-1)
        felled = (self._terrain == Terrain.FOREST) & (wooded >= 0) & (wooded < WOODED)
        grown = vacant & (wooded >= WOODED)
        withered = ((1 - self._share(land, "grass", default=1) / 0.6).clip(0, 1) * SHADES).astype(int)
        withered *= self._terrain == Terrain.GRASS
        layers = (
            vacant,
            felled,
            grown,
            withered,
            *land.zones.values(),
            *(n.laid for n in land.networks.values()),
        )
        key = [layer.tobytes() for layer in layers]
        if self._cached is None or self._cached[0] != key:
            zoned = np.any([~vacant & land.buildable, *land.zones.values()], axis=0)
            stumps, groves, used = (self._tiles(cells) for cells in (felled, grown, zoned))
            props = [*(_prop("stumps", tile) for tile in stumps), *(_prop("grove", tile) for tile in groves)]
            ground = join(
                [
                    self._blobs(withered / SHADES * 0.8, WITHERED),
                    paving(self._sprites, self._script, land, vacant),
                ]
            )
            self._cached = key, Decorations(props, {*stumps, *groves, *used}, ground)
        return self._cached[1]

    def rows(self, view_box: Box, time: float) -> Floats:
        if self.world is None:
            return NO_ROWS
        tick = self.world.resource(Clock).tick + self.tick_fraction
        traffic = self.vehicles.rows(self._sprites, self.world.resource(AgentTable), tick, view_box)
        return join(
            [traffic, self._effects.rows(self._sprites, time), self._haze(self.world.resource(Layers))]
        )

    def _haze(self, land: Layers) -> Floats:
        """The smog, as one soft blob for every four tiles to save fill rate."""
        smoke = self._share(land, "smoke", default=0).reshape(-1, self._width)[::2, ::2] / THICK_SMOKE
        y, x = np.nonzero(smoke > 0.15)
        tint = faded(HAZE, np.minimum(smoke[y, x], 1) * 0.6)
        return place(
            self._sprites.layer("glow"),
            *project(2 * x + 0.5, 2 * y + 0.5, 0.6),
            axes=(15, 0, 0, 8.5),
            tint=tint,
        )

    def _blobs(self, strength: np.ndarray, tint: tuple[float, ...]) -> Floats:
        y, x = np.divmod(cells := np.flatnonzero(strength), self._width)
        at = project(x + 0.5, y + 0.5)
        return place(
            self._sprites.layer("glow"), *at, axes=(8.5, 0, 0, 4.25), tint=faded(tint, strength[cells])
        )

    def _share(self, land: Layers, look: str, default: float) -> np.ndarray:
        """The first map with this `look`, as a fraction of its capacity."""
        for name, kind in self._script.maps.items():
            if kind.look == look:
                return land.maps[name] / max(kind.capacity, 1)
        return np.full(land.grid.size, default)

    def _tiles(self, cells: np.ndarray) -> list[Tile]:
        y, x = np.divmod(np.flatnonzero(cells), self._width)
        return list(map(Tile, x.tolist(), y.tolist()))


def in_view(cells: Ints, width: int, view_box: Box) -> Ints:
    y, x = np.divmod(cells, width)
    return cells.compress(inside(view_box.inset(-64), *project(x + 0.5, y + 0.5)))


def _prop(family: str, tile: Tile) -> Prop:
    return Prop(variant(family, tile_random(tile, 0)), tile.x + 0.5, tile.y + 0.5)
