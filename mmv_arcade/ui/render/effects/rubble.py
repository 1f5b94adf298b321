"""The debris of a scrapped plant: chunks that fly, bounce and fade."""

import random

import pymunk

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.ui.render.camera import above
from mmv_arcade.ui.render.rows import depth_at, join, place, turned
from mmv_arcade.ui.render.sprites import Sprites, variants
from mmv_arcade.ui.toolkit.colour import WHITE, fade
from mmv_arcade.ui.toolkit.quads import Floats

SECONDS = 2.6
STEP = 1 / 120
CHUNKS = 16


class Rubble:
    """A 2D pymunk simulation of the tile from the side. Each chunk has its own drawing offset for depth."""

    def __init__(self, tile: Tile, time: float) -> None:
        self._tile, self._began, self._simulated = tile, time, 0.0
        self.ends = time + SECONDS
        self._space = pymunk.Space()
        self._space.gravity = 0, 520
        floor = pymunk.Segment(self._space.static_body, (-400, 20), (400, 20), 20)
        floor.elasticity, floor.friction = 0.8, 1.0
        self._space.add(floor)

        rng = random.Random(tile.x * 1000 + tile.y)
        self.chunks: list[tuple[pymunk.Body, str, float]] = []
        for _ in range(CHUNKS):
            body = pymunk.Body()
            body.position = rng.uniform(-28, 28), rng.uniform(-75, -10)
            body.velocity = body.position.x * 1.1 + rng.uniform(-20, 20), rng.uniform(-130, 0)
            body.angular_velocity = rng.uniform(-9, 9)
            shape = pymunk.Poly.create_box(body, (10, 8))
            shape.mass, shape.elasticity, shape.friction = 1, 0.45, 0.9
            self._space.add(body, shape)
            self.chunks.append((body, rng.choice(variants("rubble")), rng.uniform(-16, 16)))

    def rows(self, sprites: Sprites, time: float) -> Floats:
        while self._simulated < min(time - self._began, SECONDS):
            self._space.step(STEP)
            self._simulated += STEP
        (x, y), depth = above(self._tile), depth_at(*self._tile) + 1.5
        tint = fade(WHITE, min((self.ends - time) / 0.6, 1))
        return join(
            place(
                sprites.layer(name),
                x + body.position.x,
                y + offset + body.position.y,
                depth,
                axes=turned(body.angle),
                tint=tint,
            )
            for body, name, offset in self.chunks
        )
