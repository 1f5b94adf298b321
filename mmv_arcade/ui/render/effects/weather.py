"""Weather on the map: cloud shadows, rain, snow, lightning and the seasons' colours."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, season_of
from mmv_arcade.sim.weather.weather import Weather
from mmv_arcade.ui.render.camera import Camera, project
from mmv_arcade.ui.render.rows import NO_ROWS, Shading, faded, join, place
from mmv_arcade.ui.render.sprites import Sprites, variants
from mmv_arcade.ui.toolkit.colour import WHITE, fade
from mmv_arcade.ui.toolkit.quads import Floats

FREEZING = 5  # tenths of a degree: colder rain falls as snow
EASE = 0.8  # the most that a share changes in a second
DROPS = np.random.default_rng(5).random((3, 220))  # each one's x, y and nearness
SHADOWS = np.random.default_rng(6).random((3, 9))
BOLT_EVERY, BOLT_SECONDS = 3.5, 0.45
AUTUMN_BY_SEASON = (0, 0, 1, 0.7)


class Season(NamedTuple):
    """How the land looks, each from 0 to 1. They move in steps, since each step redraws it."""

    drought: float = 0
    autumn: float = 0
    snow: float = 0


def season_at(weather: Weather, hour: int) -> Season:
    """From the last day's temperature, so that Miami stays green and Chicago turns white."""
    first = max(hour - HOURS_PER_DAY + 1, 0)
    degrees = float(weather.actual(first, HOURS_PER_DAY).temperature.mean()) / 10
    autumn = np.mean([AUTUMN_BY_SEASON[season_of(past)] for past in range(first, hour + 1)])
    shares = np.clip(
        [(degrees - 24) / 16, autumn * np.clip((23 - degrees) / 9, 0, 1), (2 - degrees) / 6], 0, 1
    )
    return Season(*(np.round(shares * 5) / 5).tolist())


@dataclass
class Sky:
    """The weather as it is shown, each from 0 to 1. It eases toward the hour's."""

    cloud: float = 0
    rain: float = 0
    snow: float = 0
    wind: float = 0
    storm: float = 0
    wind_time: float = 0  # it runs at the wind's speed

    def follow(self, weather: Weather, hour: int, seconds: float) -> None:
        now, most = weather.actual(hour, 1), EASE * seconds
        falling, frozen = int(now.rain[0]) / 3, now.temperature[0] < FREEZING
        for name, target in (
            ("cloud", now.cloud[0] / 10),
            ("rain", 0 if frozen else falling),
            ("snow", falling if frozen else 0),
            ("wind", (now.wind[0] / 1000) ** (1 / 3)),  # power goes with the cube of the speed
            ("storm", now.storm[0]),
        ):
            shown = getattr(self, name)
            setattr(self, name, shown + min(max(float(target) - shown, -most), most))

    def bolt(self, time: float) -> int | None:
        """The number of the lightning bolt that shows now, if one does."""
        number, age = divmod(time, BOLT_EVERY)
        return int(number) if self.storm > 0.5 and self.rain and age < BOLT_SECONDS else None

    def shadows(self, sprites: Sprites, camera: Camera, night: float) -> Floats:
        """They cross the land with the wind. A sky that is all cloud casts none."""
        strength = min(self.cloud * 3, 1, (1 - self.cloud) * 5) * (1 - night)
        if strength <= 0:
            return NO_ROWS
        across, down, size = SHADOWS[:, : 2 + round(self.cloud * 7)]
        along, names = (across + self.wind_time * 0.4 / camera.columns) % 1, variants("cloud-shadow")
        x, y = along * camera.columns, (0.15 + 0.7 * down) * camera.rows
        inland = np.minimum(np.minimum(x, camera.columns - x), np.minimum(y, camera.rows - y))
        tint = faded(WHITE, 0.22 * strength * (inland / 2 - 1).clip(0, 1))
        blobs = sprites.bodies([names[index % len(names)] for index in range(len(size))])
        return place(blobs, *project(x, y), scale=0.9 + 0.6 * size, tint=tint)

    def falling(self, sprites: Sprites, camera: Camera, time: float) -> Floats:
        """Rain, snow and lightning. Drops keep their size on the screen at any zoom."""
        view, parts = camera.view_box, []
        for name, amount, speed, slant, shear in (
            ("raindrop", self.rain, 1.0, -0.14, -0.25),
            ("snowflake", self.snow, 0.1, -0.4, 0.0),
        ):
            if amount:
                x, y, near = DROPS[:, : round(DROPS.shape[1] * amount**0.6)]
                fallen = y + time * speed * (0.7 + 0.6 * near)
                x = x + fallen * slant + (name == "snowflake") * 0.006 * np.sin(time * 1.5 + near * 40)
                at, scale = (
                    (view.x + x % 1 * view.w, view.y + fallen % 1 * view.h),
                    (0.6 + 0.7 * near) / camera.zoom,
                )
                layer, axes, tint = sprites.layer(name).trimmed(2), (1.0, 0.0, shear, 1.0), fade(WHITE, 0.75)
                parts.append(place(layer, *at, scale=scale, axes=axes, tint=tint, shading=Shading.LIGHT))
        if (number := self.bolt(time)) is not None:
            across, down, _ = DROPS[:, number % DROPS.shape[1]]
            tint = fade(WHITE, float(np.sin(time % BOLT_EVERY / BOLT_SECONDS * np.pi)))
            at = project(across * camera.columns, down * camera.rows)
            parts.append(place(sprites.layer("lightning"), *at, scale=2.0, tint=tint, shading=Shading.LIGHT))
        return join(parts)
