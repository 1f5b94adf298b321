"""Game time, counted in ticks."""

from dataclasses import dataclass

import esper

from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.fields import Amount, Unhashed
from mmv_arcade.engine.world import World

TICKS_PER_DAY = 240
TICKS_PER_SECOND = 20
DAYLIGHT_TICKS = 120
DAWN_MINUTE = 6 * 60
MINUTES_PER_DAY = 24 * 60


@dataclass
class Clock:
    tick: Amount = 0  # how many ticks are done
    daylight: Unhashed[bool] = True  # in the tick that is running, or that ran last

    @property
    def day(self) -> int:
        """Days run from dawn to dawn, and count from 1."""
        return self.tick // TICKS_PER_DAY + 1

    @property
    def hour_and_minute(self) -> tuple[int, int]:
        minutes = DAWN_MINUTE + self.tick * MINUTES_PER_DAY // TICKS_PER_DAY
        return divmod(minutes % MINUTES_PER_DAY, 60)


class AdvanceClock(esper.Processor):
    """The first system of a tick. Those after it see the count of ticks as it will stand at the end."""

    def process(self, world: World) -> None:
        clock = world.resource(Clock)
        clock.daylight = clock.tick % TICKS_PER_DAY < DAYLIGHT_TICKS
        clock.tick += 1


CLOCK = Feature(
    create=lambda world, _: world.set_resources(Clock()),
    systems=(AdvanceClock(),),
    resources={"clock": Clock},
    hash_state=lambda world: {"tick": world.resource(Clock).tick},
    report=lambda world: {"tick": world.resource(Clock).tick},
)
