"""The animated scene of a game on the live grid: its buildings, its lines and its weather."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from mmv_arcade.engine.gc_pause import gc_paused
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import buildings
from mmv_arcade.sim.grid.components import GridCity, GridLine
from mmv_arcade.sim.grid.hour import Hour, OutputLimit
from mmv_arcade.sim.grid.lines import lines
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.rules import MILLI
from mmv_arcade.sim.weather.calendar import current_hour
from mmv_arcade.sim.weather.weather import Weather
from mmv_arcade.ui.game.scene import REBUILD_SECONDS, PowerScene
from mmv_arcade.ui.render.building_sprites import BuildingState, BuildingView, building_view
from mmv_arcade.ui.render.effects.cables import SWING_SECONDS, halos
from mmv_arcade.ui.render.effects.machinery import has_machinery
from mmv_arcade.ui.render.effects.weather import Season, Sky, season_at
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.grid_lines import DrawnLine, LineLoad, Wires, draw_route
from mmv_arcade.ui.render.props import Prop
from mmv_arcade.ui.render.rows import NO_ROWS, join
from mmv_arcade.ui.render.scenery import CHUNK
from mmv_arcade.ui.render.sprites import manifest
from mmv_arcade.ui.toolkit.layout import Point
from mmv_arcade.ui.toolkit.quads import Floats

PALM_DEGREES = 16  # a mean temperature
BLOCKS = 5  # a city goes dark in so many steps
LINE_REACH = 9  # points from a wire at which the pointer is on it


class GridScene(PowerScene):
    def __init__(self, gpu: GpuResources, level: Level) -> None:
        super().__init__(gpu, level)
        self.sky = Sky()
        self.scene.scenery.has_seasons = True
        self.scene.scenery.is_cold = is_cold(level)
        self.drawn_lines: dict[int, DrawnLine] = {}  # by entity
        self.loads: dict[int, LineLoad] = {}
        self._wires = Wires()
        self._weather_at: tuple[Weather, int] | None = None  # and the hour
        self._key: object = None
        self._cities: set[Tile] = set()
        self._hour: Hour | None = None
        self._routes: dict[object, DrawnLine] = {}

    def show(self, world: World, revision: int = 0, selected: Tile | None = None) -> None:
        chunks, hour = self.scene.scenery.chunks_in(self.camera.view_box), world.resource(GridLog).latest
        self._weather_at = world.resource(Weather), current_hour(world)
        is_first = self._key is None
        if is_first:
            self.sky.follow(*self._weather_at, math.inf)
        if self._key != (revision, chunks) or (
            hour is not self._hour and self.time - self._shown_at >= REBUILD_SECONDS
        ):
            self._key, self._hour, self._shown_at = (revision, chunks), hour, self.time
            self._rebuild(world, set(chunks), settled=is_first or not self.animated)

    def advance_time(self, seconds: float, running: bool) -> None:
        super().advance_time(seconds, running)
        if self._weather_at:
            self.sky.follow(*self._weather_at, seconds)
        self.sky.wind_time += seconds * self.sky.wind * 1.8 * (running and self.animated)
        self.scene.light.overcast = min(self.sky.cloud**3 * 0.6 + self.sky.rain + self.sky.snow, 1)

    def line_under(self, point: Point) -> DrawnLine | None:
        at, reach = self.camera.to_world(point), LINE_REACH / self.camera.zoom
        near = [line for line in self.drawn_lines.values() if _may_pass(line, at, reach)]
        line = min(near, key=lambda line: line.distance_to(at), default=None)
        return line if line and line.distance_to(at) <= reach else None

    def _dynamic_sprites(self) -> Floats:
        return join([self._building_effects(self.sky.wind_time), self._overhead_rows()])

    def _overhead_rows(self) -> Floats:
        """Wires, dust and the weather."""
        sprites, camera, animated = self._sprites, self.camera, self.animated
        return join(
            [
                self.sky.shadows(sprites, camera, self.scene.light.night) if animated else NO_ROWS,
                self._wires.rows(sprites, camera.zoom, self.time, self.work_time if animated else None),
                self._burst_rows(),
                self.sky.falling(sprites, camera, self.time) if animated else NO_ROWS,
            ]
        )

    @gc_paused()
    def _rebuild(self, world: World, chunks: set[Tile], settled: bool) -> None:
        def in_view(tile: Tile) -> bool:
            return (tile.x // CHUNK * CHUNK, tile.y // CHUNK * CHUNK) in chunks

        seen = [line for line in lines(world) if in_view(line.span.start) or in_view(line.span.end)]
        ends = {tile for line in seen for tile in (line.span.start, line.span.end)}
        views = {b.at: building_view(world, b) for b in buildings(world) if in_view(b.at) or b.at in ends}
        self._cities = {
            city.at for city in world.query(GridCity)
        }  # only they get lanes, which look like lines
        lit_shares, smokeless = self._read_hour(views)
        self._set_buildings(views, [v for v in views.values() if has_machinery(v) and v.at not in smokeless])

        self._draw_lines(world, seen, views, settled)

        props = [view.prop for view in views.values()]
        props += [
            views[at]._replace(state=BuildingState.WORKING).prop._replace(share=s)
            for at, s in lit_shares.items()
            if s
        ]
        props += [
            *dict.fromkeys(p for line in self.drawn_lines.values() for p in line.props),
            *self._place_projects(world, settled),
        ]
        season = season_at(world.resource(Weather), current_hour(world))
        if (props, season, self._routes.keys()) != self._static_key:
            self._static_key = props, season, self._routes.keys()
            self._update_static(props, season)

    def _draw_lines(
        self, world: World, seen: Iterable[GridLine], views: Mapping[Tile, BuildingView], settled: bool
    ) -> None:
        number, drawn, routes = current_hour(world), dict[int, DrawnLine](), dict[object, DrawnLine]()
        for line in seen:
            span, down = line.span, line.state.down_until > number
            key = span, down, views[span.start].sprite, views[span.end].sprite
            drawn[line.entity] = routes[key] = self._routes.get(key) or draw_route(world, span, views, down)
        if routes.keys() != self._routes.keys():
            self._wires.set_lines(list(drawn.values()), self.time - settled * SWING_SECONDS)
        self.drawn_lines, self._routes = drawn, routes
        self._wires.set_loads([self.loads.get(entity, LineLoad()) for entity in drawn])

    def _read_hour(self, views: dict[Tile, BuildingView]) -> tuple[dict[Tile, float], set[Tile]]:
        """Mark what is dark or out of fuel. Returns each dark city's lit share, and the idle plants."""
        if not (hour := self._hour):
            return {}, set()
        cities, plants, shares = hour.cities, hour.plants, {}
        for city in (cities.served < cities.demand).nonzero()[0]:
            if (at := hour.tile(cities.node[city])) in views:
                views[at] = views[at]._replace(state=BuildingState.DARK)
                shares[at] = int(cities.served[city] * BLOCKS // cities.demand[city]) / BLOCKS
        for node in plants.node[plants.limit == OutputLimit.FUEL]:
            if (at := hour.tile(node)) in views:
                views[at] = views[at]._replace(state=BuildingState.DRY)
        self.loads = line_loads(hour)
        idle = map(hour.tile, plants.node[(plants.output == 0) & (plants.floor == 0)])
        return shares, {at for at in idle if at in views and "rotors" not in manifest()[views[at].sprite]}

    def _update_static(self, props: list[Prop], season: Season) -> None:
        self.scene.drought, self.scene.autumn, self.scene.snow = season
        self.scene.light.snow = season.snow
        fields, cleared, paving = self._countryside(
            {at: view for at, view in self.building_views.items() if at in self._cities}
        )
        taken = {*self.building_views, *self.projects}
        fields = [prop for prop in fields if (int(prop.x), int(prop.y)) not in taken and season.snow < 0.5]
        overhead = [span for line in self.drawn_lines.values() if not line.buried for span in line.spans]
        self.scene.update_scene([*props, *fields], {*taken, *cleared}, paving, halos(self._sprites, overhead))


def is_cold(level: Level) -> bool:
    return bool(level.weather and np.mean(level.weather.temperature) < PALM_DEGREES * 10)


def line_loads(hour: Hour) -> dict[int, LineLoad]:
    """By entity."""
    wires = hour.lines
    full = (abs(wires.flow) == wires.capacity) & (wires.capacity > 0)
    loads = map(LineLoad, (wires.flow / MILLI).tolist(), full.tolist())
    return dict(zip(wires.entity.tolist(), loads, strict=True))


def _may_pass(line: DrawnLine, at: Point, reach: float) -> bool:
    return any(abs(x0 + x1 - 2 * at[0]) <= abs(x1 - x0) + 2 * reach for (x0, _), (x1, _) in line.spans)
