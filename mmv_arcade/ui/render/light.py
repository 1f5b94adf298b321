"""The day and night lighting. It fades gradually whatever the game's clock does, so nothing flashes."""

from dataclasses import dataclass

import numpy as np

from mmv_arcade.engine.clock import DAYLIGHT_TICKS, TICKS_PER_DAY
from mmv_arcade.ui.toolkit.colour import colour

# The land's ambient colour; then the sky's top, middle and bottom.
DAY = ("#FFFFFF", "#62B6E6", "#B4E2F2", "#FFEBD2")
DUSK = ("#E6BCA8", "#4E68B0", "#D99AA4", "#FFBE86")
DAWN = ("#D8C4D4", "#6486C8", "#CDB4DA", "#FFD2BC")
NIGHT = ("#6078C4", "#0B1233", "#1C2557", "#43386F")
OVERCAST = ("#E4E2E2", "#8FA3B8", "#BFC8CE", "#E2D8C8")
_PALETTES = np.array([[colour(code)[:3] for code in hour] for hour in (DAY, DUSK, DAWN, NIGHT, OVERCAST)])
_SNOW_TWILIGHT = np.array(colour("#B4B0E0")[:3])

NIGHT_STRENGTH = {1: 1.0, 2: 0.7, 4: 0.3, 8: 0.1}  # how dark the night gets, by speed
FASTEST_FADE = 0.45  # of the way from day to night, a second
TWILIGHT = 40  # ticks


def darkness(tick: int) -> float:
    """How dark it is, from 0 by day to 1 by night. Dusk starts before 18:00; dawn ends just after 06:00."""
    since_sunrise = (tick - 6) % TICKS_PER_DAY
    after_sunset = since_sunrise - (DAYLIGHT_TICKS - 18)
    return float(np.clip(min(after_sunset, TICKS_PER_DAY - since_sunrise) / TWILIGHT, 0, 1))


@dataclass
class Light:
    night: float = 0.0
    morning: float = 0.0  # 1 if twilight is dawn, and 0 if it is dusk
    overcast: float = 0.0  # how overcast the day is
    snow: float = 0.0  # how much of the land is white, which twilight turns blue rather than brown

    def follow(self, tick: int, strength: float, seconds: float) -> None:
        max_step = FASTEST_FADE * seconds
        morning = not DAYLIGHT_TICKS // 2 < tick % TICKS_PER_DAY < DAYLIGHT_TICKS + TWILIGHT
        self.night += min(max(darkness(tick) * strength - self.night, -max_step), max_step)
        self.morning += min(max(morning - self.morning, -2 * max_step), 2 * max_step)

    @property
    def lamps(self) -> float:
        return min(max(self.night * 1.6 - 0.4, 0), 1)

    def palette(self) -> list[tuple[float, ...]]:
        clear, dusk, dawn, night, overcast = _PALETTES
        day = clear + (overcast - clear) * self.overcast
        twilight = dusk + (dawn - dusk) * self.morning
        twilight[0] += (_SNOW_TWILIGHT - twilight[0]) * self.snow
        blend = twilight + ((day if self.night < 0.5 else night) - twilight) * abs(self.night * 2 - 1)
        return [tuple(row) for row in blend.tolist()]
