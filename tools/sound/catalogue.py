"""Every sound, with its recipe and its level. The more often one plays, the quieter it is."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from . import ambience, board, effects, grid, town
from .mastering import remove_offset, set_level
from .samples import Samples


@dataclass(frozen=True)
class Sound:
    name: str
    recipe: Callable[[Generator], Samples]
    level: float  # In decibels, as `mastering.loudness` measures it.

    def render(self) -> Samples:
        # Seeded by name, so adding or changing one sound leaves the other files as they are.
        rng = np.random.default_rng(zlib.crc32(self.name.encode()))
        return set_level(remove_offset(self.recipe(rng)), self.level)


SOUNDS = (
    Sound("click", effects.click, -36),
    Sound("open", effects.open_panel, -33),
    Sound("build", effects.build, -27),
    Sound("upgrade", effects.upgrade, -26),
    Sound("scrap", effects.scrap, -28),
    Sound("fuel", effects.fuel, -30),
    Sound("coin", effects.coin, -38),
    Sound("refuse", effects.refuse, -30),
    Sound("power_on", effects.power_on, -27),
    Sound("blackout", effects.blackout, -26),
    Sound("alert", effects.alert, -25),
    Sound("research", effects.research, -26),
    Sound("donate", effects.donate, -27),
    Sound("undo", effects.undo, -32),
    Sound("level_up", effects.level_up, -23),
    Sound("win", effects.win, -22),
    Sound("lose", effects.lose, -25),
    Sound("split", effects.split, -29),
    Sound("save", effects.save, -32),
    Sound("dice", board.dice, -30),
    Sound("hop", board.hop, -38),
    Sound("card", board.card, -33),
    Sound("repair", board.repair, -26),
    Sound("alliance", board.alliance, -26),
    Sound("setback", board.setback, -29),
    Sound("siren", town.siren, -29),
    Sound("saw", town.saw, -36),
    Sound("hammering", town.hammering, -34),
    Sound("till", town.till, -38),
    Sound("splash", town.splash, -34),
    Sound("pave", town.pave, -33),
    Sound("connect", grid.connect, -29),
    Sound("line_down", grid.line_down, -28),
    Sound("trip", grid.trip, -29),
    Sound("thunder", grid.thunder, -27),
    Sound("ambience_day", ambience.day, -41),
    Sound("ambience_night", ambience.night, -44),
    Sound("ambience_rain", grid.rain, -40),
    Sound("ambience_wind", grid.wind, -40),
)
