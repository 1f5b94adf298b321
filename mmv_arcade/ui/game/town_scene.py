"""The animated scene of a town: the live grid's scene, with what the town's scripts add."""

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.town.units import units
from mmv_arcade.ui.game.grid_scene import GridScene
from mmv_arcade.ui.render.effects.cables import halos
from mmv_arcade.ui.render.effects.weather import Season
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.props import Prop
from mmv_arcade.ui.render.rows import join
from mmv_arcade.ui.render.town.scene import TownRenderer
from mmv_arcade.ui.toolkit.quads import Floats


class TownScene(GridScene):
    """Each frame, call `show` and set `town.tick_fraction`."""

    town: TownRenderer

    def __init__(self, gpu: GpuResources, level: Level) -> None:
        super().__init__(gpu, level)
        self.see_through = False  # whether tall buildings show what is behind them

    def show(self, world: World, revision: int = 0, selected: Tile | None = None) -> None:
        self.town.world = world
        super().show(world, revision, selected)

    def _dynamic_sprites(self) -> Floats:
        return join([self.town.rows(self.camera.view_box, self.time), super()._dynamic_sprites()])

    def _rebuild(self, world: World, chunks: set[Tile], settled: bool) -> None:
        self.units, self._static_key = {unit.at for unit in units(world)}, None
        super()._rebuild(world, chunks, settled)

    def _update_static(self, props: list[Prop], season: Season) -> None:
        assert self.town.world
        self.scene.drought, self.scene.autumn, self.scene.snow = season
        self.scene.light.snow = season.snow
        more, cleared, paving = self.town.decorations(self.town.world)
        overhead = [span for line in self.drawn_lines.values() if not line.buried for span in line.spans]
        self.scene.update_scene(
            [*props, *more], {*self.building_views, *cleared}, paving, halos(self._sprites, overhead)
        )
