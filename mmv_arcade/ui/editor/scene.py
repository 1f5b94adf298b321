"""The draft in the game's own scene, kept up with each edit and with a stroke that is still being made."""

from dataclasses import replace

import numpy as np

from mmv_arcade.engine.tiles import Ground
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import misplaced_buildings
from mmv_arcade.ui.editor.document import Workbench
from mmv_arcade.ui.editor.first_tick import first_tick
from mmv_arcade.ui.editor.large.valley import LargeValley
from mmv_arcade.ui.game.scene import PowerScene
from mmv_arcade.ui.render.animated_scene import AnimatedScene
from mmv_arcade.ui.render.gpu_resources import GpuResources


class Picture:
    def __init__(self, stage: GpuResources, bench: Workbench) -> None:
        self._stage, self._bench = stage, bench
        self._level, self._world = bench.level, bench.world
        self.valley = self._valley_of(bench.level)
        self._read, self._revision = bench.revision, 0

    def follow(self, in_the_making: Ground | None) -> AnimatedScene:
        bench = self._bench
        if bench.world is None:
            self._change_to(bench.level)
        elif in_the_making and not _alike(in_the_making, self._level.ground):
            level = _standing_on(bench.level, in_the_making)
            self._change_to(level)
            self._world, self._read = first_tick(level, bench.file)[0], 0
        elif not in_the_making and self._read != bench.revision:
            self._change_to(bench.level)
            self._world, self._read = bench.world, bench.revision
        if isinstance(self.valley, LargeValley):
            self.valley.show(in_the_making or bench.level.ground, bench.text.entries, bench.details)
        elif self._world:
            self.valley.show(self._world, self._revision)
        return self.valley

    def _valley_of(self, level: Level) -> PowerScene | LargeValley:
        stage, bench = self._stage, self._bench
        return PowerScene(stage, level) if bench.world else LargeValley(stage, level, bench.text.entries)

    def _change_to(self, level: Level) -> None:
        """A small valley's land is fixed, so new land is a new valley. Of a large one, only the size is."""
        old, was = self.valley, self._level
        self._level, self._revision = level, self._revision + 1
        if self._bench.world:
            suits = isinstance(old, PowerScene) and _alike(level.ground, was.ground)
        else:
            suits = isinstance(old, LargeValley) and level.ground.terrain.shape == was.ground.terrain.shape
        if not suits or _looks(level) != _looks(was):
            self.valley = self._valley_of(level)
            self.valley.carry_on_from(old)


def _alike(one: Ground, other: Ground) -> bool:
    return np.array_equal(one.terrain, other.terrain)


def _looks(level: Level) -> object:
    return level.seed, level.rules.script.texts, list(level.rules.plants)


def _standing_on(level: Level, ground: Ground) -> Level:
    level = replace(level, ground=ground)
    fallen = dict(misplaced_buildings(level))
    return replace(level, buildings=tuple(b for n, b in enumerate(level.buildings) if n not in fallen))
