"""A level's world after one tick, so that power flows in the picture."""

from pathlib import Path

from mmv_arcade.core.world import World
from mmv_arcade.files.mistakes import Mistake
from mmv_arcade.game.level import Level
from mmv_arcade.game.power_mode import start
from mmv_arcade.glassbox.bins import AmountOverflow


def first_tick(level: Level, file: Path) -> tuple[World, list[Mistake]]:
    """With a warning, if the simulation stops in that tick."""
    session = start(level)
    try:
        session.step()
    except AmountOverflow as stop:
        return session.world, [Mistake(str(file), f"the game stops in its first tick: {stop}")]
    return session.world, []
