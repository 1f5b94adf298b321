"""A large level's world view. Terrain and buildings follow the text at once, and details follow the check."""

from functools import lru_cache
from itertools import product

import numpy as np

from mmv_arcade.content.editing.area import Area
from mmv_arcade.content.editing.entries import LISTS, Entries
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Ints, Mask, Tile
from mmv_arcade.sim.level import Level
from mmv_arcade.ui.editor.entry_kinds import sprite_of
from mmv_arcade.ui.editor.large.details import ChunkDetails, LevelDetails, tiles_under
from mmv_arcade.ui.editor.large.scene import ChunkContents, PatchedScene
from mmv_arcade.ui.editor.line_routes import straight
from mmv_arcade.ui.game.grid_scene import is_cold
from mmv_arcade.ui.render.animated_scene import AnimatedScene
from mmv_arcade.ui.render.camera import TALLEST_REACH, above, project, tiles_in_front
from mmv_arcade.ui.render.effects.cables import planned
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.lines import Span
from mmv_arcade.ui.render.marks import tint_tiles
from mmv_arcade.ui.render.props import Prop, prop_rows
from mmv_arcade.ui.render.rows import NO_ROWS, Shading, depth_at, join
from mmv_arcade.ui.render.scenery import CHUNK
from mmv_arcade.ui.render.sprites import Sprites, covers
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.layout import Point
from mmv_arcade.ui.toolkit.quads import Floats

MAX_RESHAPED = 48  # tiles across, in one frame; more is done a chunk at a time, from the camera outwards
MAX_REDRAWN = 4  # single tiles; more are drawn again as one area
MAX_NEW_LINES = 100  # that are drawn before the check


class LargeLevelView(AnimatedScene):
    scene: PatchedScene

    def __init__(self, gpu: GpuResources, level: Level, entries: Entries) -> None:
        super().__init__(gpu, Ground(level.ground.terrain[:1, :1]), level.seed)  # that scene is replaced
        self.scene = PatchedScene(gpu, level.ground.as_written, level.seed, self._contents_of)
        self.camera, self._ground, self._rules = self.scene.camera, self.scene.ground, level.rules
        self.scene.scenery.has_seasons, self.scene.scenery.is_cold = level.rules.live_grid, is_cold(level)
        shape = level.ground.terrain.shape
        self._entries = entries
        self._details, self._checked = (
            LevelDetails(),
            entries,
        )  # and the entries that they were computed for
        self._erased, self._new_paint = np.zeros(shape, dtype=bool), NO_ROWS  # since then
        self._new_lines: list[Span] = []
        self._contents: dict[Tile, ChunkContents] = {}
        self._placed: dict[Tile, ChunkDetails] = {}  # with their rows in the atlas
        self._sprites_at: dict[Tile, dict[Tile, str]] = {}  # by chunk

    def show(self, ground: Ground, entries: Entries, details: LevelDetails | None) -> None:
        """`details` are those of these entries, or None until they are known."""
        if details is not None and details is not self._details:
            self._details, self._checked = details, entries
            self._contents, self._placed = {}, {}
            self._follow_paint(entries)
            self._follow_lines(entries)
            self.scene.redraw_gradually()
        if entries is not self._entries:
            (gone, added), self._entries = self._entries.unlike(entries), entries
            self._follow_buildings(gone, added)
            if gone.paints.any() or added.paints.any():
                self._follow_paint(entries)
            if gone.lines.any() or added.lines.any():
                self._follow_lines(entries)
        if ground is not self.scene.ground:
            self._follow_ground(ground)

    def buildings_under(self, point: Point) -> list[Tile]:
        """The buildings drawn at this screen point, front first."""
        tile, (x, y) = self.camera.tile_under(point), self.camera.to_world(point)
        sprites_at = self._buildings_in(Area(*tile, tile.x + TALLEST_REACH, tile.y + TALLEST_REACH))
        return [
            at
            for at in tiles_in_front(tile)
            if (sprite := sprites_at.get(at)) and covers(sprite, x - above(at)[0], y - above(at)[1])
        ]

    def _dynamic_sprites(self) -> Floats:
        if not self._new_lines:
            return self._new_paint
        return join([self._new_paint, planned(self._sprites, self._new_lines, self.camera.zoom, theme.BLUE)])

    def _follow_buildings(self, gone: Entries, added: Entries) -> None:
        before, after = (one.hashes ^ one.lists for one in (gone, added))
        changed = [
            one.areas[one.buildings & ~np.isin(own, others), :2]
            for one, own, others in ((gone, before, after), (added, after, before))
        ]
        tiles = np.concatenate(changed)
        self._redraw(tiles[((tiles >= 0) & (tiles < (self._ground.width, self._ground.height))).all(axis=1)])

    def _follow_paint(self, entries: Entries) -> None:
        """Show new paint as a tint until the check has laid it."""
        added, gone = self._painted(entries, self._checked), self._painted(self._checked, entries)
        old, self._erased = self._erased, gone & ~added
        self._new_paint = tint_tiles(self._sprites, added & ~gone, theme.BLUE) if added.any() else NO_ROWS
        self._redraw(np.argwhere(old != self._erased)[:, ::-1])

    def _follow_lines(self, entries: Entries) -> None:
        """Show a new line as dashes until the check has routed it."""
        rows, checked = np.flatnonzero(entries.lines), self._checked
        new = entries.areas[rows[~np.isin(entries.hashes[rows], checked.hashes[checked.lines])]]
        self._new_lines = [
            span
            for ends in new[:MAX_NEW_LINES].tolist()
            for span in straight(Tile(*ends[:2]), Tile(*ends[2:]))
        ]

    def _painted(self, entries: Entries, but_not: Entries) -> Mask:
        rows, tiles = np.flatnonzero(entries.paints), np.zeros_like(self._erased)
        for area in entries.areas[rows[~np.isin(entries.hashes[rows], but_not.hashes[but_not.paints])]]:
            tiles[Area(*area.tolist()).slices] = True
        return tiles

    def _follow_ground(self, ground: Ground) -> None:
        shown = self.scene.ground.terrain
        if not (area := Area.around(changed := shown != ground.terrain)):
            self.scene.ground = ground
            return
        if max(area.size) > MAX_RESHAPED:
            x, y = self.camera.tile_under(self.camera.screen.centre)
            chunks = [_area_of(chunk) for chunk in _chunks_of(area)]
            chunks.sort(key=lambda one: abs(one.left + CHUNK / 2 - x) + abs(one.top + CHUNK / 2 - y))
            area = next(chunk for chunk in chunks if changed[chunk.slices].any()).shared_with(area)
            ground, target = Ground(shown.copy()), ground.terrain
            ground.terrain[area.slices] = target[area.slices]
        self.scene.reshape(ground, area)
        self._forget(area.grown(1))  # a dam faces its water

    def _redraw(self, tiles: Ints) -> None:
        """`tiles` has an x and a y in each row."""
        if len(tiles) > MAX_REDRAWN:
            areas = [Area(*tiles.min(axis=0).tolist(), *tiles.max(axis=0).tolist())]
        else:
            areas = list({Area(*at, *at) for at in tiles.tolist()})
        for area in areas:
            self._forget(area)
            self.scene.redraw(area)

    def _forget(self, area: Area) -> None:
        for chunk in _chunks_of(area):
            self._contents.pop(chunk, None)
            if (sprites_at := self._sprites_at.get(chunk)) is not None:
                part = area.shared_with(_area_of(chunk))
                self._sprites_at[chunk] = {
                    **{at: sprite for at, sprite in sprites_at.items() if not part.holds(at)},
                    **self._buildings_in(part),
                }

    def _contents_of(self, chunk: Tile) -> ChunkContents:
        if chunk not in self._contents:
            if chunk not in self._sprites_at:
                self._sprites_at[chunk] = self._buildings_in(_area_of(chunk))
            details, sprites_at = self._details_of(chunk), self._sprites_at[chunk]
            shadings = {(x, y): Shading(shading) for x, y, shading in details.shadings.tolist()}
            models = [
                _model(self._sprites, name, shadings.get(at, Shading.PLAIN))
                for at, name in sprites_at.items()
            ]
            rows = np.array(models, dtype=np.float32).reshape(-1, 2, NO_ROWS.shape[1])
            x, y = np.array(list(sprites_at)).reshape(-1, 2).T
            rows[:, :, :2] += np.stack(project(x, y), axis=1)[:, None]
            rows[:, 1, 2] += depth_at(x, y) - depth_at(0, 0)
            x, y = tiles_under(details.paving, self._ground).T
            self._contents[chunk] = ChunkContents(
                {*sprites_at, *map(Tile._make, details.cleared.tolist())},
                details.paving[~self._erased[y, x]],
                np.concatenate([details.shadows, rows[:, 0]]),
                np.concatenate([details.bodies, rows[:, 1]]),
            )
        return self._contents[chunk]

    def _buildings_in(self, area: Area) -> dict[Tile, str]:
        """Their sprites. Of several on a tile, the first stands."""
        entries, ground, found = self._entries, self.scene.ground, dict[Tile, str | None]()
        for row in np.flatnonzero(entries.buildings & entries.meeting(area)).tolist():
            if (at := Tile(*entries.areas[row, :2].tolist())) not in found and ground.at(at) in OPEN_LAND:
                found[at] = sprite_of(self._rules, LISTS[entries.lists[row]], entries.values[row], at, ground)
        return {at: sprite for at, sprite in found.items() if sprite}

    def _details_of(self, chunk: Tile) -> ChunkDetails:
        if chunk not in self._placed:
            own = self._details.chunks.get(chunk, ChunkDetails())
            paving, shadows, bodies = (self._details.in_atlas(self._sprites, rows) for rows in own[:3])
            self._placed[chunk] = own._replace(paving=paving, shadows=shadows, bodies=bodies)
        return self._placed[chunk]


@lru_cache(maxsize=1024)
def _model(sprites: Sprites, name: str, shading: Shading) -> Floats:
    """The rows of a building's shadow and body, on the first tile."""
    return join(prop_rows(sprites, [Prop(name, 0.5, 0.5, shading)]))


def _area_of(chunk: Tile) -> Area:
    return Area(*chunk, chunk.x + CHUNK - 1, chunk.y + CHUNK - 1)


def _chunks_of(area: Area) -> list[Tile]:
    across = range(area.left // CHUNK * CHUNK, area.right + 1, CHUNK)
    return [Tile(x, y) for x, y in product(across, range(area.top // CHUNK * CHUNK, area.bottom + 1, CHUNK))]
