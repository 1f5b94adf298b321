"""Runs a level for one tick, so that the editor's scene shows power flowing."""

from pathlib import Path

from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.world import World
from mmv_arcade.formats.diagnostics import Diagnostic
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import start


def first_tick(level: Level, file: Path) -> tuple[World, list[Diagnostic]]:
    """The world after one tick, with a warning if the simulation stops in it."""
    session = start(level)
    try:
        session.step()
    except AmountOverflow as stop:
        return session.world, [Diagnostic(str(file), f"the game stops in its first tick: {stop}")]
    return session.world, []
