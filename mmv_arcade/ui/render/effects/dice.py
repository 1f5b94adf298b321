"""Dice that tumble into a tray. The throw is simulated in advance, so it can end on the rolled faces."""

import math
import random
from functools import lru_cache
from typing import NamedTuple

import pymunk

from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, mix
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box, Point

SIDE = 50
TRAY = 280  # its width; a narrower one is drawn to scale
FRAMES, STEPS_PER_FRAME, STEP = 66, 4, 1 / 200
QUARTER = math.pi / 2
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # cells of a three by three grid


class Pose(NamedTuple):
    x: float  # from the tray's left
    y: float  # from its floor, so below 0
    angle: float
    face: int


@lru_cache(maxsize=4)
def throw(faces: tuple[int, ...], seed: int) -> list[list[Pose]]:
    """Each die's poses, frame by frame. A die shows another face each time it tips over an edge."""
    rng = random.Random(seed)
    paths = next(filter(_all_settled, (_simulate(len(faces), rng) for _ in range(40))), None)
    resting = [[(TRAY * (index + 1) / (len(faces) + 1), -SIDE / 2, 0.0)] for index in range(len(faces))]
    poses = []
    # The first die is the one that stops on the left.
    for face, path in zip(faces, sorted(paths or resting, key=lambda path: path[-1]), strict=True):
        last = round(path[-1][2] / QUARTER)
        sides = [face, *rng.sample([other for other in PIPS if other != face], 5)]
        poses.append([Pose(x, y, angle, sides[(round(angle / QUARTER) - last) % 6]) for x, y, angle in path])
    return poses


def draw_throw(ui: UiContext, tray: Box, faces: tuple[int, ...], seed: int, share: float) -> None:
    for path in throw(faces, seed):
        x, y, angle, face = path[min(int(share * len(path)), len(path) - 1)]
        draw_die(ui, (tray.x + x * tray.w / TRAY, tray.bottom + y), face, SIDE, angle)


def draw_die(ui: UiContext, at: Point, face: int, side: float, angle: float = 0) -> None:
    ui.box(Box.around(*at, side, side), mix(theme.INK, WHITE, 0.45), side * 0.22, angle)
    ui.box(Box.around(*at, side * 0.92, side * 0.92), WHITE, side * 0.19, angle)
    cos, sin = math.cos(angle), math.sin(angle)
    for cell in map(int, PIPS[face]):
        x, y = (cell % 3 - 1) * side * 0.25, (cell // 3 - 1) * side * 0.25
        tint, radius = (theme.RED, 0.13) if face == 1 else (theme.INK, 0.09)
        ui.disc(at[0] + x * cos - y * sin, at[1] + x * sin + y * cos, side * radius, tint)


def _simulate(count: int, rng: random.Random) -> list[list[tuple[float, float, float]]]:
    space, bodies = pymunk.Space(), []
    space.gravity = 0, 1900
    for start, end in (
        ((-50, 50), (TRAY + 50, 50)),
        ((-50, 50), (-50, -400)),
        ((TRAY + 50, 50), (TRAY + 50, -400)),
    ):
        wall = pymunk.Segment(space.static_body, start, end, 50)
        wall.elasticity, wall.friction = 0.9, 0.9
        space.add(wall)
    for index in range(count):
        body = pymunk.Body()
        body.position = 36 + index * 70, rng.uniform(-120, -85)
        body.velocity, body.angle = (rng.uniform(90, 250), rng.uniform(-120, 60)), rng.uniform(0, 3)
        body.angular_velocity = rng.uniform(12, 22)
        shape = pymunk.Poly.create_box(body, (SIDE - 16, SIDE - 16), radius=8)
        shape.mass, shape.elasticity, shape.friction = 1, 0.55, 0.8
        space.add(body, shape)
        bodies.append(body)
    paths: list[list[tuple[float, float, float]]] = [[] for _ in bodies]
    for _ in range(FRAMES):
        for _ in range(STEPS_PER_FRAME):
            space.step(STEP)
        for path, body in zip(paths, bodies, strict=True):
            path.append((body.position.x, body.position.y, body.angle))
    return paths


def _all_settled(paths: list[list[tuple[float, float, float]]]) -> bool:
    """Whether every die ends at rest and flat on the floor, with none leaning on another."""
    return all(abs(path[-1][1] + SIDE / 2) < 1 and math.dist(path[-1], path[-4]) < 0.3 for path in paths)
