"""The draft in the game's own scene, kept up with each edit and with a stroke that is still being made."""

from dataclasses import replace

import numpy as np

from mmv_arcade.engine.tiles import Ground
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import misplaced_buildings
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.editor.first_tick import first_tick
from mmv_arcade.ui.editor.large.view import LargeLevelView
from mmv_arcade.ui.game.scene import PowerScene
from mmv_arcade.ui.render.animated_scene import AnimatedScene
from mmv_arcade.ui.render.gpu_resources import GpuResources


class EditorView:
    def __init__(self, gpu: GpuResources, document: EditorDocument) -> None:
        self._gpu, self._document = gpu, document
        self._level, self._world = document.level, document.world
        self.world_view = self._valley_of(document.level)
        self._read, self._revision = document.revision, 0

    def follow(self, in_the_making: Ground | None) -> AnimatedScene:
        document = self._document
        if document.world is None:
            self._change_to(document.level)
        elif in_the_making and not _alike(in_the_making, self._level.ground):
            level = _standing_on(document.level, in_the_making)
            self._change_to(level)
            self._world, self._read = first_tick(level, document.file)[0], 0
        elif not in_the_making and self._read != document.revision:
            self._change_to(document.level)
            self._world, self._read = document.world, document.revision
        if isinstance(self.world_view, LargeLevelView):
            self.world_view.show(
                in_the_making or document.level.ground, document.text.entries, document.details
            )
        elif self._world:
            self.world_view.show(self._world, self._revision)
        return self.world_view

    def _valley_of(self, level: Level) -> PowerScene | LargeLevelView:
        gpu, document = self._gpu, self._document
        return PowerScene(gpu, level) if document.world else LargeLevelView(gpu, level, document.text.entries)

    def _change_to(self, level: Level) -> None:
        """A small valley's land is fixed, so new land is a new valley. Of a large one, only the size is."""
        old, was = self.world_view, self._level
        self._level, self._revision = level, self._revision + 1
        if self._document.world:
            suits = isinstance(old, PowerScene) and _alike(level.ground, was.ground)
        else:
            suits = isinstance(old, LargeLevelView) and level.ground.terrain.shape == was.ground.terrain.shape
        if not suits or _looks(level) != _looks(was):
            self.world_view = self._valley_of(level)
            self.world_view.take_over_from(old)


def _alike(one: Ground, other: Ground) -> bool:
    return np.array_equal(one.terrain, other.terrain)


def _looks(level: Level) -> object:
    return level.seed, level.rules.script.texts, list(level.rules.plants)


def _standing_on(level: Level, ground: Ground) -> Level:
    level = replace(level, ground=ground)
    fallen = dict(misplaced_buildings(level))
    return replace(level, buildings=tuple(b for n, b in enumerate(level.buildings) if n not in fallen))
