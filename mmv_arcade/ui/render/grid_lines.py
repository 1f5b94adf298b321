"""The live grid's lines on the map: their poles, and wires that show their load by thickness and pulses."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.tiles import Ground, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.topology import power_graph
from mmv_arcade.sim.grid.components import LinePath
from mmv_arcade.sim.rules import LineKind, Rules
from mmv_arcade.ui.render.building_sprites import BuildingView
from mmv_arcade.ui.render.camera import FAR_ZOOM, project
from mmv_arcade.ui.render.effects.cables import PIECES, SPARK, SWING_SECONDS, cable_joints, cable_width
from mmv_arcade.ui.render.lines import LONGEST_SPAN, Span, bends, pylon_sites, wire_point
from mmv_arcade.ui.render.props import Prop
from mmv_arcade.ui.render.rows import (
    IN_FRONT,
    NO_ROWS,
    ON_THE_GROUND,
    Shading,
    depth_over_roofs,
    join,
    place,
    strokes,
)
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit.colour import WHITE, Colour, colour
from mmv_arcade.ui.toolkit.layout import Point
from mmv_arcade.ui.toolkit.quads import Floats

PYLON_MW = 50  # an overhead line of this capacity or more stands on pylons
IDLE, FULL = colour("#6E7890"), colour("#FF4530")
THICKEST_MW = 60
AMONG_BUILDINGS = 0.6  # of its width, that a wire has in a town
TOWN_FAR_ZOOM, TOWN_NEAR_ZOOM = 0.6, 1.2  # a town has many spans. Between these, each is in two pieces


class DrawnLine(NamedTuple):
    route: LinePath
    spans: list[Span]
    props: list[Prop]
    buried: bool

    @property
    def middle(self) -> Point:
        (x0, y0), (x1, y1) = self.spans[len(self.spans) // 2]
        return (x0, y0) if len(self.spans) % 2 == 0 else ((x0 + x1) / 2, (y0 + y1) / 2)

    def distance_to(self, point: Point) -> float:
        start, end = np.array(self.spans).transpose(1, 0, 2)
        along, offset = end - start, np.array(point) - start
        share = ((offset * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-9)).clip(0, 1)
        return float(np.hypot(*(offset - along * share[:, None]).T).min())


class LineLoad(NamedTuple):
    megawatts: float = 0  # above 0 from start to end
    full: bool = False


def line_style(kind: LineKind) -> str:
    """The name of its icon, and of the sprite that holds it up. What no storm touches is buried."""
    return kind.look or ("cable" if not kind.fragility else "pylon" if kind.capacity >= PYLON_MW else "pole")


def draw_route(
    world: World, route: LinePath, views: Mapping[Tile, BuildingView], down: bool = False
) -> DrawnLine:
    """An end with no view is where a substation would stand."""
    kind, graph = world.resource(Rules).lines[route.kind], power_graph(world)
    if (support := line_style(kind)) == "cable":
        corners = np.array(bends(graph, route.start, route.end)) + 0.5
        tiles = [
            np.linspace(*leg, math.ceil(math.dist(*leg) / LONGEST_SPAN), False) for leg in pairwise(corners)
        ]
        points = [project(x, y) for x, y in np.vstack([*tiles, corners[-1:]]).tolist()]
        return DrawnLine(route, [Span(*ends) for ends in pairwise(points)], [], buried=True)
    sites = pylon_sites(graph, world.resource(Ground), route.start, route.end)
    start, end = (
        wire_point(views[at].sprite if at in views else "substation-1-0", at.x + 0.5, at.y + 0.5)
        for at in (route.start, route.end)
    )
    points, props = (
        [start, *(wire_point(support, *at) for at in sites), end],
        [Prop(support, *at) for at in sites],
    )
    if down and sites:
        middle = len(sites) // 2
        points[middle + 1], props[middle] = project(*sites[middle]), Prop(f"{support}-fallen", *sites[middle])
    return DrawnLine(route, [Span(*ends) for ends in pairwise(points)], props, buried=False)


class Wires:
    def __init__(self, among_buildings: bool = False) -> None:
        """Among buildings, wires are thinner, and pass behind those that stand in front of them."""
        self._among_buildings = among_buildings
        self._added_at: dict[Span, float] = {}
        self.set_lines([], 0)

    def set_lines(self, lines: Sequence[DrawnLine], time: float) -> None:
        """Spans that are new start to swing at this time."""
        spans = [span for line in lines for span in line.spans]
        self._added_at = {span: self._added_at.get(span, time) for span in spans}
        self._ends, self._times = (
            np.array(spans).reshape(-1, 2, 2),
            np.array([self._added_at[s] for s in spans]),
        )
        self._owners = np.repeat(np.arange(len(lines)), [len(line.spans) for line in lines])
        self._buried = np.array([line.buried for line in lines], dtype=bool)[self._owners]
        self._settled_at = self._times.max(initial=-np.inf) + SWING_SECONDS
        self.set_loads([LineLoad()] * len(lines))

    def set_loads(self, loads: Sequence[LineLoad]) -> None:
        self._flow, self._full = np.array(loads, dtype=float).reshape(-1, 2)[self._owners].T
        self._key: object = None

    def rows(self, sprites: Sprites, zoom: float, time: float, pulse: float | None) -> Floats:
        if not len(self._ends):
            return NO_ROWS
        if self._key != (key := (zoom, min(time, self._settled_at))):
            self._key = key
            self._build(sprites, zoom, time)
        return self._wires if pulse is None else join([self._wires, self._pulses(sprites, pulse)])

    def _build(self, sprites: Sprites, zoom: float, time: float) -> None:
        self._joints = cable_joints(self._ends, np.where(self._buried, 0, time - self._times))
        self._widths = cable_width(zoom) * (0.4 + np.sqrt(np.minimum(abs(self._flow) / THICKEST_MW, 1)))
        self._widths *= AMONG_BUILDINGS if self._among_buildings else 1
        is_far = zoom < (TOWN_FAR_ZOOM if self._among_buildings else FAR_ZOOM)
        if is_far:  # then a span is straight, and a line has one pulse
            self._joints = self._joints[:, ::PIECES]
        elif self._among_buildings and zoom < TOWN_NEAR_ZOOM:
            self._joints = self._joints[:, :: PIECES // 2]
        self._pulsing = (self._flow != 0) & (np.diff(self._owners, prepend=-1) > 0 if is_far else True)
        start, end = self._joints[:, :-1], self._joints[:, 1:]
        end = start + (end - start) * np.where(self._buried, 0.68, 1.04)[:, None, None]  # a cable is dashed
        depths = depth_over_roofs(np.maximum(start, end)[..., 1])
        depths = np.where(self._among_buildings, depths, IN_FRONT)
        self._depths = np.where(self._buried[:, None], ON_THE_GROUND, depths)
        idle, full = self._flow == 0, self._full > 0
        styles: list[tuple[np.ndarray, str, Colour]] = [
            (idle, "block", IDLE),
            (~idle & ~full, "cord", WHITE),
            (~idle & full, "cord", FULL),
        ]
        self._wires = join(
            strokes(
                sprites.layer(shape),
                start[own],
                end[own],
                self._widths[own, None, None],
                tint,
                self._depths[own],
            )
            for own, shape, tint in styles
        )

    def _pulses(self, sprites: Sprites, pulse: float) -> Floats:
        live = self._pulsing.nonzero()[0]
        along = (pulse * 0.9 * np.sign(self._flow[live]) + self._owners[live] * 0.37) % 1 * 0.999
        piece, share = np.divmod(along * (self._joints.shape[1] - 1), 1)
        start, end = self._joints[live, piece.astype(int)], self._joints[live, piece.astype(int) + 1]
        x, y = (start + (end - start) * share[:, None]).T
        scale, depths = self._widths[live] / 12, self._depths[live, piece.astype(int)]
        return place(sprites.layer("spark"), x, y, depths, scale=scale, tint=SPARK, shading=Shading.LIGHT)
