"""Choosing a level's scene, and a picture of a level as it starts."""

from PIL import Image

from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.preview import look_ahead
from mmv_arcade.ui.game.grid_scene import GridScene
from mmv_arcade.ui.game.scene import PowerScene
from mmv_arcade.ui.game.town_scene import TownScene
from mmv_arcade.ui.render.gpu_resources import GpuResources


def scene_for(gpu: GpuResources, level: Level) -> PowerScene:
    if level.rules.is_town:
        return TownScene(gpu, level)
    return (GridScene if level.rules.live_grid else PowerScene)(gpu, level)


def render_preview(gpu: GpuResources, level: Level, size: tuple[int, int]) -> Image.Image:
    """A live grid is shown before its first hour, so that a picture never waits for the solver."""
    world_view, session = scene_for(gpu, level), start(level)
    world_view.fit_whole_map(size)
    world_view.animated = not level.rules.live_grid  # no rain over the picture
    world_view.show(session.world if level.rules.live_grid else look_ahead(session))
    return world_view.render_preview(size)
