"""A level's world after one tick, so that power flows in the picture."""

from pathlib import Path

from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.world import World
from mmv_arcade.formats.diagnostics import Diagnostic
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import start


def first_tick(level: Level, file: Path) -> tuple[World, list[Diagnostic]]:
    """With a warning, if the simulation stops in that tick."""
    session = start(level)
    try:
        session.step()
    except AmountOverflow as stop:
        return session.world, [Diagnostic(str(file), f"the game stops in its first tick: {stop}")]
    return session.world, []
