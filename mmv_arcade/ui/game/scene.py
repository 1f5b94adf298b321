"""The animated scene of a power game, used by the game screen, the title screen and previews."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import product
from operator import attrgetter

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.gc_pause import gc_paused
from mmv_arcade.engine.pausing import pause, pausing, without_pauses
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.runtime.sliced_job import SlicedJob, is_large
from mmv_arcade.sim.buildings.components import BuildingIndex, buildings
from mmv_arcade.sim.buildings.topology import power_graph
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.sim.rules import Project
from mmv_arcade.sim.town.units import units
from mmv_arcade.ui.render import countryside
from mmv_arcade.ui.render.animated_scene import AnimatedScene
from mmv_arcade.ui.render.building_sprites import BuildingState, BuildingView, building_view
from mmv_arcade.ui.render.bundles import FEW_CABLES, CableBundles, bundle
from mmv_arcade.ui.render.camera import FAR_ZOOM, above, tiles_in_front
from mmv_arcade.ui.render.effects.cables import SWING_SECONDS, Cables, halos
from mmv_arcade.ui.render.effects.dust import Dust
from mmv_arcade.ui.render.effects.machinery import FAR_PUFFS, LEAN, PUFFS, Machinery, has_machinery
from mmv_arcade.ui.render.effects.rubble import Rubble
from mmv_arcade.ui.render.effects.traffic import CityCars
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.lines import PowerLine, as_trunk, links_to_draw, route_lines
from mmv_arcade.ui.render.marks import outline
from mmv_arcade.ui.render.projects import project_sites
from mmv_arcade.ui.render.props import GroundCover, Prop
from mmv_arcade.ui.render.rows import NO_ROWS, join
from mmv_arcade.ui.render.scenery import CHUNK
from mmv_arcade.ui.render.smog import Smog
from mmv_arcade.ui.render.sprites import covers
from mmv_arcade.ui.render.view_culler import ViewCuller
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.layout import Point
from mmv_arcade.ui.toolkit.quads import Floats

REBUILD_SECONDS = 0.5  # the least time between rebuilds, so that a failing plant cannot flicker
TAG_MARGIN = 80  # points
PLUME_MARGIN = 200  # in the world, from a roof
_TOP, _MIDDLE = attrgetter("top"), attrgetter("middle")


@lru_cache(maxsize=1)
def _tiles_in(chunks: frozenset[Tile]) -> set[tuple[int, int]]:
    return {tile for x, y in chunks for tile in product(range(x, x + CHUNK), range(y, y + CHUNK))}


class PowerScene(AnimatedScene):
    def __init__(self, gpu: GpuResources, level: Level) -> None:
        super().__init__(gpu, level.ground, level.seed)
        self.building_views: dict[Tile, BuildingView] = {}  # in the visible chunks, in build order
        self.lines: list[PowerLine] = []
        self.units: set[Tile] = set()  # the tiles of script units
        self.projects: dict[Tile, Project] = {}  # those that are funded
        self.may_lag = False  # whether a large game's changes may be spread over frames
        self._selected: Tile | None = None
        self._links_omitted = False  # whether some links have no cable of their own
        self._building_culler, self._line_culler = (
            ViewCuller[BuildingView]([], _TOP),
            ViewCuller[PowerLine]([], _MIDDLE),
        )
        self.town = None
        if level.rules.script:
            from mmv_arcade.ui.render.town.scene import TownRenderer  # the title screen does without it

            self.town = TownRenderer(gpu.sprites, level.rules.script, level.ground)
        if level.rules.script and any(kind.look == "smoke" for kind in level.rules.script.maps.values()):
            self.scene.smog = Smog(gpu, level.ground.width, level.ground.height)
        self._cables, self._traffic = Cables(), CityCars([])
        self._machinery, self._machinery_views = Machinery([]), tuple[BuildingView, ...]()
        self._machinery_culler = ViewCuller[BuildingView]([], _TOP)
        self._bursts: list[Dust | Rubble] = []
        self._alarms = NO_ROWS
        self._shown: tuple[tuple[int, tuple[Tile, ...], Tile | None] | None, int] = (None, 0)
        self._shown_at = 0.0
        self._static_key: object = None
        self._rebuilding: SlicedJob[None] | None = None
        self._decorations: GroundCover | None = None
        self._cover: tuple[list[tuple[Tile, str]], GroundCover] | None = None  # with its buildings

    def handle_events(self, events: Sequence[Event]) -> None:
        if self.town and self.animated:
            self.town.handle_events(events, self.camera.view_box, self.time)
        for name, tile, _ in events if self.animated else ():
            if tile and name in (EventName.BUILT, EventName.UPGRADED, EventName.SCRAPPED, EventName.FINISHED):
                self._bursts.append(Dust(tile, self.time))
            if tile and name == EventName.SCRAPPED:
                self._bursts.append(Rubble(tile, self.time))

    def show(self, world: World, revision: int = 0, selected: Tile | None = None) -> None:
        """Update the scene from the world.

        A new `revision` means that the player has acted, and is shown at once, or in a large game within
        some frames. Where cables are bundled, the `selected` building's own cables are shown instead.
        """
        self._selected = selected if selected in world.resource(BuildingIndex).built else None
        chunks = self.scene.scenery.chunks_in(self.camera.view_box)
        (key, routed_at), now = self._shown, world.resource(Supply).routed_at
        self._show_town(world)
        # A town's land changes without any routing, and a large town is slow to scan.
        interval = REBUILD_SECONDS * (1 + len(self.building_views) / 400 if self.town else 1)
        is_due = (routed_at != now or self.town) and self.time - self._shown_at >= interval
        is_busy = self._rebuilding and not self._rebuilding.is_done
        if key == (wanted := (revision, chunks, self._cable_focus)) and (is_busy or not is_due):
            return
        self._shown, self._shown_at, self._rebuilding = (wanted, now), self.time, None
        rebuild = partial(self._rebuild, world, set(chunks), settled=key is None or not self.animated)
        self.scene.is_gradual = self.may_lag and is_large(world) and not self.town
        if self.scene.is_gradual and key and key[1] == chunks:  # land that comes into view is never bare
            self._rebuilding = SlicedJob(rebuild)
        else:
            rebuild()

    @property
    def visible_buildings(self) -> Sequence[BuildingView]:
        """The buildings whose roofs are on screen, or near enough that their tags might be."""
        return self._building_culler.within(self.camera.view_box.inset(-TAG_MARGIN / self.camera.zoom))

    @property
    def visible_lines(self) -> Sequence[PowerLine]:
        """The power lines whose midpoints are on screen, or near enough that their tags might be."""
        return self._line_culler.within(self.camera.view_box.inset(-TAG_MARGIN / self.camera.zoom))

    @property
    def content_key(self) -> Hashable:
        """It changes whenever the buildings or the lines do."""
        return self._building_culler, self._line_culler

    def buildings_under(self, point: Point) -> list[Tile]:
        """The buildings drawn at this screen point, front first, and the one on the tile there."""
        tile, (x, y) = self.camera.tile_under(point), self.camera.to_world(point)
        return [
            at
            for at in tiles_in_front(tile)
            if at in self.building_views
            and (at == tile or covers(self.building_views[at].sprite, x - above(at)[0], y - above(at)[1]))
        ]

    def _dynamic_sprites(self) -> Floats:
        return join(
            [
                self._building_effects(),
                self._town_rows(),
                self._cables.rows(
                    self._sprites, self.camera, self.time, self.work_time if self.animated else None
                ),
                self._burst_rows(),
            ]
        )

    def _show_town(self, world: World) -> None:
        if self.town:
            self.town.world = world
        if self.town and (smog := self.scene.smog) and (smog.is_due(self.time) or not self.animated):
            smog.set_thickness(self.town.smoke(world), self.time, at_once=not self.animated)

    def _town_rows(self) -> Floats:
        return self.town.rows(self.camera, self.time, self.scene.light.lamps) if self.town else NO_ROWS

    def _building_effects(self, wind_time: float | None = None, lean: Point = LEAN) -> Floats:
        """Alarms, cars, smoke and blades."""
        nearby = self._machinery_culler.within(self.camera.view_box.inset(-PLUME_MARGIN))
        if nearby != self._machinery_views:
            self._machinery, self._machinery_views = Machinery(nearby), nearby
        is_far = self.camera.zoom < FAR_ZOOM
        traffic = NO_ROWS if is_far else self._traffic.rows(self._sprites, self.work_time)
        machinery = self._machinery.rows(
            self._sprites, self.work_time, wind_time, FAR_PUFFS if is_far else PUFFS, lean
        )
        return join([self._alarms, traffic, machinery])

    def _burst_rows(self) -> Floats:
        self._bursts = [burst for burst in self._bursts if burst.ends > self.time]
        return join(burst.rows(self._sprites, self.time) for burst in self._bursts)

    def _set_buildings(self, views: dict[Tile, BuildingView], with_machinery: Iterable[BuildingView]) -> None:
        self.building_views = views
        self._building_culler = ViewCuller(views.values(), _TOP)
        self._machinery_culler = ViewCuller(with_machinery, _TOP)
        dry = [view.at for view in views.values() if view.state is BuildingState.DRY]
        self._alarms = outline(self._sprites, dry, theme.RED)

    @gc_paused()
    def _rebuild(self, world: World, chunks: set[Tile], settled: bool) -> None:
        """It may run as a sliced job, so the scene must be fit to draw at each pause."""
        in_view = _tiles_in(frozenset(chunks)).__contains__
        everything, graph = without_pauses(buildings, world), power_graph(world)
        links, trunks = self._choose_cables(world, in_view)
        ends = {tile for link in (*links, *trunks) for tile in (link.plant, link.city)}
        seen = [building for building in pausing(everything) if in_view(building.at) or building.at in ends]
        views = {building.at: without_pauses(building_view, world, building) for building in pausing(seen)}
        self.units = {unit.at for unit in without_pauses(units, world)}
        # A unit's smoke comes from its rules.
        self._set_buildings(views, [v for v in views.values() if v.at not in self.units and has_machinery(v)])

        self.lines = [
            *route_lines(links, views, graph, self._ground),
            *map(as_trunk, route_lines(trunks, views, graph, self._ground)),
        ]
        self._line_culler = ViewCuller(self.lines, _MIDDLE)
        spans = list(dict.fromkeys(span for line in pausing(self.lines) for span in line.spans))
        pause()
        self._cables.set_spans(spans, self.time - settled * SWING_SECONDS)

        pylons = dict.fromkeys(Prop("pylon", *pylon) for line in pausing(self.lines) for pylon in line.pylons)
        props = [*(v.prop for v in pausing(views.values())), *pylons, *self._place_projects(world, settled)]
        town = self.town.decorations(world) if self.town else None
        if (props, spans) != self._static_key or town is not self._decorations:
            self._static_key = None
            more, cleared, paving = town or self._countryside(views)
            more = [prop for prop in more if (int(prop.x), int(prop.y)) not in self.projects]
            cleared = {*views, *self.projects, *cleared}
            pause()
            self.scene.update_scene([*props, *more], cleared, paving, halos(self._sprites, spans))
            self._static_key, self._decorations = (props, spans), town

    @property
    def _cable_focus(self) -> Tile | None:
        """The selected tile, but only if some links have no cable. Otherwise it changes nothing."""
        return self._selected if self._links_omitted else None

    def _choose_cables(self, world: World, in_view: Callable[[Tile], bool]) -> CableBundles:
        links = world.resource(Supply).links
        drawable = without_pauses(links_to_draw, world, links)
        seen = [link for link in pausing(drawable) if in_view(link.plant) or in_view(link.city)]
        shown = bundle(seen, power_graph(world)) if len(drawable) > FEW_CABLES else CableBundles(seen, [])
        bundled = len(shown.single) < len(seen)
        self._links_omitted = bundled or len(drawable) < len(links)
        if not self._cable_focus:
            return shown
        own = [link for link in drawable if link.plant == self._selected]
        own += [link for link in links if link.city == self._selected]
        return CableBundles(
            own if bundled and own else list(dict.fromkeys([*shown.single, *own])),
            [] if own else shown.trunks,
        )

    def _place_projects(self, world: World, settled: bool) -> list[Prop]:
        sites = project_sites(world)
        self._bursts += [Dust(tile, self.time) for tile in sites if not settled and tile not in self.projects]
        self.projects = {tile: project for tile, (project, _) in sites.items()}
        return [prop for _, prop in sites.values()]

    def _countryside(self, views: Mapping[Tile, BuildingView]) -> GroundCover:
        """Decorative fields and lanes. They are not used in a town, where the player lays the roads."""
        layout = [(tile, view.sprite) for tile, view in pausing(views.items())]
        if not self._cover or self._cover[0] != layout:  # a blackout changes none of it
            fields, lanes = countryside.fields(views, self._ground), countryside.lanes(views, self._ground)
            pause()
            traffic, paving = CityCars(lanes), countryside.paving(self._sprites, lanes)
            self._traffic = traffic
            self._cover = layout, GroundCover(list(fields.values()), fields.keys(), paving)
        return self._cover[1]
