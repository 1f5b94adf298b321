"""The editor's world view: the game's own scene, updated for each edit and for a stroke in progress."""

from dataclasses import replace

import numpy as np

from mmv_arcade.engine.tiles import Ground
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import misplaced_buildings
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.editor.first_tick import first_tick
from mmv_arcade.ui.editor.large.view import LargeLevelView
from mmv_arcade.ui.game.grid_scene import is_cold
from mmv_arcade.ui.game.scene import PowerScene
from mmv_arcade.ui.game.scenes import scene_for
from mmv_arcade.ui.render.animated_scene import AnimatedScene
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.grid_lines import line_style


class EditorView:
    def __init__(self, gpu: GpuResources, document: EditorDocument) -> None:
        self._gpu, self._document = gpu, document
        self._level, self._world = document.level, document.world
        self.world_view = self._view_for(document.level)
        self._read, self._revision = document.revision, 0

    def follow(self, preview_ground: Ground | None) -> AnimatedScene:
        document = self._document
        if document.world is None:
            self._change_to(document.level)
        elif preview_ground and not _alike(preview_ground, self._level.ground):
            level = _with_ground(document.level, preview_ground)
            self._change_to(level)
            self._world, self._read = first_tick(level, document.file)[0], 0
        elif not preview_ground and self._read != document.revision:
            self._change_to(document.level)
            self._world, self._read = document.world, document.revision
        if isinstance(self.world_view, LargeLevelView):
            self.world_view.show(
                preview_ground or document.level.ground.as_written, document.text.entries, document.details
            )
        elif self._world:
            self.world_view.show(self._world, self._revision)
        return self.world_view

    def _view_for(self, level: Level) -> PowerScene | LargeLevelView:
        gpu, document = self._gpu, self._document
        return scene_for(gpu, level) if document.world else LargeLevelView(gpu, level, document.text.entries)

    def _change_to(self, level: Level) -> None:
        """Replace a small level's view if its terrain changes, and a large one's if its size does."""
        old, was = self.world_view, self._level
        self._level, self._revision = level, self._revision + 1
        if self._document.world:
            reusable = isinstance(old, PowerScene) and _alike(level.ground, was.ground)
        else:
            reusable = (
                isinstance(old, LargeLevelView) and level.ground.terrain.shape == was.ground.terrain.shape
            )
        if not reusable or _appearance(level) != _appearance(was):
            self.world_view = self._view_for(level)
            self.world_view.take_over_from(old)


def _alike(one: Ground, other: Ground) -> bool:
    return np.array_equal(one.as_written.terrain, other.as_written.terrain)


def _appearance(level: Level) -> object:
    rules = level.rules
    grid = (is_cold(level), [*map(line_style, rules.lines.values())], rules.city) if rules.live_grid else None
    return (
        level.seed,
        rules.script.texts,
        list(rules.plants),
        grid,
        [kind.looks for kind in rules.kinds.values()],
    )


def _with_ground(level: Level, ground: Ground) -> Level:
    level = replace(level, ground=ground.with_open_woods() if level.rules.is_town else ground)
    misplaced = dict(misplaced_buildings(level))
    return replace(level, buildings=tuple(b for n, b in enumerate(level.buildings) if n not in misplaced))
