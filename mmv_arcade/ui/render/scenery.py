"""Procedural scenery: forests, crags, peaks, and small props on open land and water."""

from collections.abc import Iterable, Iterator, Set

import numpy as np

from mmv_arcade.engine.tiles import Ground, Terrain, Tile
from mmv_arcade.ui.render.camera import HALF_HEIGHT, HALF_WIDTH, LONGEST_SHADOW, TALLEST, project
from mmv_arcade.ui.render.props import Prop, PropRows, prop_rows, tile_random, variant
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.render.view_culler import ViewCuller
from mmv_arcade.ui.toolkit.layout import Box

CHUNK = 32  # tiles; scenery is generated a chunk at a time, as it comes into view

# Each sprite family, with the share of open tiles that get one.
MEADOW = (("tree", 0.06), ("bush", 0.07), ("flowers", 0.08), ("stones", 0.025), ("sheep", 0.03))
BEACH = (("palm", 0.12), ("stones", 0.04))
DESERT = (("cactus", 0.07), ("stones", 0.05))
OPEN_WATER = (("boat", 0.035),)


def is_arid(ground: Ground) -> bool:
    sand, grass, water = (
        np.count_nonzero(ground.terrain == kind.value)
        for kind in (Terrain.SAND, Terrain.GRASS, Terrain.WATER)
    )
    return bool(sand > 2 * grass + water)


class Scenery:
    def __init__(self, sprites: Sprites, ground: Ground, seed: int) -> None:
        self._sprites, self._ground, self._seed = sprites, ground, seed * 16
        self._arid = is_arid(ground)
        self.has_seasons = False  # then no wood is always in autumn
        self.is_cold = False  # then no palms grow on its beaches
        corners = (Tile(x, y) for y in range(0, ground.height, CHUNK) for x in range(0, ground.width, CHUNK))
        self._chunks = ViewCuller(corners, lambda corner: project(corner.x + CHUNK / 2, corner.y + CHUNK / 2))
        self._props: dict[Tile, dict[Tile, list[Prop]]] = {}
        self._rows: dict[Tile, tuple[Set[Tile], PropRows]] = {}
        self._cleared: Set[Tile] = frozenset()
        self._up_to_date: set[Tile] = set()  # the chunks whose rows agree with that

    @property
    def _style(self) -> object:
        return self._seed, self._arid, self.has_seasons, self.is_cold

    def inherit(self, old: "Scenery") -> None:
        """Reuse the old scenery's chunks where an edit has not changed the terrain."""
        if old._style != self._style:
            return
        for chunk in old._props:
            x, y = (
                slice(max(side - 2, 0), side + CHUNK + 2) for side in chunk
            )  # a tile depends on those within two
            if np.array_equal(old._ground.terrain[y, x], self._ground.terrain[y, x]):
                self._props[chunk], self._rows[chunk] = old._props[chunk], old._rows[chunk]

    def chunks_in(self, view_box: Box) -> tuple[Tile, ...]:
        """The top corners of the chunks that may be visible."""
        reach = CHUNK * HALF_WIDTH + LONGEST_SHADOW - HALF_WIDTH, CHUNK * HALF_HEIGHT + TALLEST - HALF_HEIGHT
        return self._chunks.within(
            Box.around(*view_box.centre, view_box.w + 2 * reach[0], view_box.h + 2 * reach[1])
        )

    def props_on(self, tiles: Iterable[Tile]) -> list[Prop]:
        """The scenery of these tiles, in the chunks that have been generated."""
        return [
            prop
            for x, y in tiles
            for prop in self._props.get(Tile(x - x % CHUNK, y - y % CHUNK), {}).get(Tile(x, y), ())
        ]

    def rows(self, chunk: Tile, cleared: Set[Tile]) -> PropRows:
        if cleared is not self._cleared:
            self._cleared, self._up_to_date = cleared, set()
        if chunk not in self._up_to_date or chunk not in self._rows:  # the editor drops rows
            self._update(chunk, cleared)
            self._up_to_date.add(chunk)
        return self._rows[chunk][1]

    def _update(self, chunk: Tile, cleared: Set[Tile]) -> None:
        if chunk not in self._props:
            self._props[chunk] = self._generate(chunk)
        props = self._props[chunk]
        gone = {tile for tile in props if tile in cleared}  # `&` would go through all that is cleared
        if chunk not in self._rows or self._rows[chunk][0] != gone:
            standing = [prop for tile, own in props.items() if tile not in gone for prop in own]
            self._rows[chunk] = gone, prop_rows(self._sprites, standing)

    def _generate(self, chunk: Tile) -> dict[Tile, list[Prop]]:
        terrain = self._ground.terrain[chunk.y : chunk.y + CHUNK, chunk.x : chunk.x + CHUNK].tolist()
        tiles = {
            Tile(chunk.x + x, chunk.y + y): kind
            for y, row in enumerate(terrain)
            for x, kind in enumerate(row)
        }
        props = {
            tile: [prop] for tile, prop in self._mountains({t for t in tiles if tiles[t] == Terrain.ROCK})
        }
        for tile, kind in tiles.items():
            if kind == Terrain.FOREST:
                props[tile] = self._wood(tile)
            elif kind != Terrain.ROCK and (small := self._small_prop(tile, Terrain(kind))):
                props[tile] = [small]
        return props

    def _mountains(self, rock: set[Tile]) -> Iterator[tuple[Tile, Prop]]:
        """Cover rock with peaks, placing the largest first wherever enough rock lies together."""
        order = sorted(rock, key=lambda tile: tile.x + tile.y + self._random(tile, 1) * 2)
        for side, family in ((2, "butte"),) if self._arid else ((3, "peak-3"), (2, "peak-2")):
            first = True
            for tile in order:
                base = {Tile(tile.x + dx, tile.y + dy) for dx in range(side) for dy in range(side)}
                if base <= rock and (side == 2 or first or self._random(tile, 2) < 0.6):
                    rock, first = rock - base, False
                    yield tile, self._prop(family, tile, side / 2)
        for tile in (tile for tile in order if tile in rock):
            # A peak would hide open land behind it, so only crags stand at the front of that.
            behind = {self._ground.at(Tile(tile.x - dx, tile.y - dy)) for dx, dy in ((1, 1), (0, 1), (1, 0))}
            tall = behind <= {Terrain.ROCK, Terrain.FOREST, None} and self._random(tile, 3) < 0.6
            yield tile, self._prop("mesa" if self._arid else "peak-1" if tall else "crag", tile)

    def _wood(self, tile: Tile) -> list[Prop]:
        if self._arid:
            offsets = ((0.25, 0.3), (0.75, 0.25), (0.3, 0.78), (0.72, 0.7))
            return [
                Prop(
                    variant("palm", self._random(tile, 4 + i)), tile.x + x, tile.y + y, scale=1 + i % 3 * 0.15
                )
                for i, (x, y) in enumerate(offsets)
            ]
        around = self._ground.terrain[max(tile.y - 2, 0) : tile.y + 3, max(tile.x - 2, 0) : tile.x + 3]
        # Neighbours share most of their random value, so tree kinds form stands. Pines favour rock.
        stand = self._random(Tile(tile.x // 3, tile.y // 3), 4)
        roll = stand * 0.55 + self._random(tile, 5) * 0.45 - (Terrain.ROCK in around) * 0.22
        return [
            self._prop(
                "pines" if roll < 0.3 else "grove" if roll < 0.55 or self.has_seasons else "autumn", tile
            )
        ]

    def _small_prop(self, tile: Tile, terrain: Terrain) -> Prop | None:
        roll = self._random(tile, 8)
        for family, share in self._small_prop_odds(tile, terrain) if roll < 0.3 else ():
            if (roll := roll - share) < 0:
                x, y = (0.3 + 0.4 * self._random(tile, salt) for salt in (9, 10))
                return Prop(variant(family, self._random(tile, 11)), tile.x + x, tile.y + y, scale=1.15)
        return None

    def _small_prop_odds(self, tile: Tile, terrain: Terrain) -> tuple[tuple[str, float], ...]:
        if terrain is Terrain.WATER:
            return OPEN_WATER if all(self._ground.at(t) is Terrain.WATER for t in tile.beside()) else ()
        if terrain is Terrain.SAND:
            return DESERT if self._arid else BEACH[self.is_cold :]
        return MEADOW

    def _prop(self, family: str, tile: Tile, middle: float = 0.5) -> Prop:
        return Prop(variant(family, self._random(tile, 0)), tile.x + middle, tile.y + middle)

    def _random(self, tile: Tile, salt: int) -> float:
        return tile_random(tile, self._seed + salt)
