"""A power game as a living picture. The game screen, the title and the previews all draw with this."""

from collections.abc import Iterable

from PIL import Image

from mmv_arcade.core.events import Event
from mmv_arcade.core.grid import Tile
from mmv_arcade.core.world import World
from mmv_arcade.game.level import Level
from mmv_arcade.game.power_mode import start
from mmv_arcade.game.preview import outlook
from mmv_arcade.power.buildings import Building, cities, plants
from mmv_arcade.power.news import News
from mmv_arcade.power.supply import Supply, power_ways
from mmv_arcade.ui import theme
from mmv_arcade.ui.diorama import Diorama
from mmv_arcade.ui.effects.cables import SWING_SECONDS, Cables, halos
from mmv_arcade.ui.effects.dust import Dust
from mmv_arcade.ui.effects.rubble import Rubble
from mmv_arcade.ui.effects.traffic import Traffic
from mmv_arcade.ui.effects.works import Works
from mmv_arcade.ui.paint.layout import Point
from mmv_arcade.ui.paint.quads import Floats
from mmv_arcade.ui.paint.sprites import covers
from mmv_arcade.ui.scene import countryside
from mmv_arcade.ui.scene.camera import above
from mmv_arcade.ui.scene.figures import Figure, State, figure
from mmv_arcade.ui.scene.lines import Line, lay_lines
from mmv_arcade.ui.scene.marks import outline
from mmv_arcade.ui.scene.props import Prop
from mmv_arcade.ui.scene.rows import NOTHING, join
from mmv_arcade.ui.scene.scenery import CHUNK
from mmv_arcade.ui.scene.stage import Stage

CALM_SECONDS = 0.5  # the picture follows the grid no faster than this, so that a failing plant cannot flicker


class Valley(Diorama):
    def __init__(self, stage: Stage, level: Level) -> None:
        super().__init__(stage, level.ground, level.seed)
        self.figures: dict[Tile, Figure] = {}  # of the chunks in sight, in build order
        self.lines: list[Line] = []
        self._cables, self._works, self._traffic = Cables(), Works([]), Traffic([])
        self._bursts: list[Dust | Rubble] = []
        self._alarms = NOTHING
        self._shown: tuple[object, int] = (None, 0)
        self._shown_at = 0.0
        self._furniture: object = None

    def react(self, events: Iterable[Event]) -> None:
        for name, tile, _ in events if self.lively else ():
            if tile and name in (News.BUILT, News.UPGRADED, News.SCRAPPED):
                self._bursts.append(Dust(tile, self.time))
            if tile and name == News.SCRAPPED:
                self._bursts.append(Rubble(tile, self.time))

    def show(self, world: World, revision: int = 0) -> None:
        """Follow the world. A new `revision` says that the player has acted, and is followed at once."""
        chunks = self.scene.scenery.chunks_in(self.camera.sight)
        (cause, routed_at), now = self._shown, world.the(Supply).routed_at
        if cause != (revision, chunks) or (routed_at != now and self.time - self._shown_at >= CALM_SECONDS):
            self._arrange(world, set(chunks), settled=cause is None or not self.lively)
            self._shown, self._shown_at = ((revision, chunks), now), self.time

    def buildings_under(self, point: Point) -> list[Tile]:
        """Those that are drawn at this point of the screen, front first, and the one on the tile there."""
        tile, (x, y) = self.camera.tile_under(point), self.camera.to_world(point)
        near = [
            Tile(tile.x + n + dx, tile.y + n + dy) for n in (2, 1, 0) for dx, dy in ((1, 0), (0, 1), (0, 0))
        ]
        return [
            at
            for at in near
            if at in self.figures
            and (at == tile or covers(self.figures[at].sprite, x - above(at)[0], y - above(at)[1]))
        ]

    def _moving(self) -> Floats:
        sprites, pulse = self._sprites, self.work_time if self.lively else None
        self._bursts = [burst for burst in self._bursts if burst.ends > self.time]
        return join(
            [
                self._alarms,
                self._traffic.rows(sprites, self.work_time),
                self._works.rows(sprites, self.work_time),
                self._cables.rows(sprites, self.camera.zoom, self.time, pulse),
                *(burst.rows(sprites, self.time) for burst in self._bursts),
            ]
        )

    def _arrange(self, world: World, chunks: set[Tile], settled: bool) -> None:
        def in_sight(tile: Tile) -> bool:
            return (tile.x // CHUNK * CHUNK, tile.y // CHUNK * CHUNK) in chunks

        links = [link for link in world.the(Supply).links if in_sight(link.plant) or in_sight(link.city)]
        ends = {tile for link in links for tile in (link.plant, link.city)}
        buildings: list[Building] = [*cities(world), *plants(world)]
        buildings.sort(key=lambda building: building.entity)
        self.figures = {b.at: figure(b, self._ground) for b in buildings if in_sight(b.at) or b.at in ends}
        self.lines = lay_lines(links, self.figures, power_ways(world), self._ground)

        figures = list(self.figures.values())
        self._works = Works(figures)
        spans = list(dict.fromkeys(span for line in self.lines for span in line.spans))
        self._cables.string(spans, self.time - settled * SWING_SECONDS)
        self._alarms = outline(self._sprites, [f.at for f in figures if f.state is State.DRY], theme.RED)

        fields = countryside.fields(self.figures, self._ground)
        pylons = dict.fromkeys(Prop("pylon", *pylon) for line in self.lines for pylon in line.pylons)
        props = [*(f.prop for f in figures), *fields.values(), *pylons]
        if (props, spans) != self._furniture:
            self._furniture = props, spans
            lanes = countryside.lanes(self.figures, self._ground)
            self._traffic = Traffic(lanes)
            paving, glow = countryside.paving(self._sprites, lanes), halos(self._sprites, spans)
            self.scene.furnish(props, {*self.figures, *fields}, paving, glow)


def photograph(stage: Stage, level: Level, size: tuple[int, int]) -> Image.Image:
    """The whole of a level as it starts."""
    valley = Valley(stage, level)
    valley.frame_whole(size)
    valley.show(outlook(start(level)))
    return valley.photograph(size)
