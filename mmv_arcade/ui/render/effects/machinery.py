"""Smoke, steam and turning blades. They are functions of time, and keep no state."""

from collections.abc import Sequence

import numpy as np

from mmv_arcade.ui.render.building_sprites import BuildingState, BuildingView
from mmv_arcade.ui.render.camera import HALF_HEIGHT, HALF_WIDTH, RISE, project
from mmv_arcade.ui.render.rows import NO_ROWS, Shading, depth_at, faded, join, place, turned
from mmv_arcade.ui.render.sprites import Sprites, manifest
from mmv_arcade.ui.toolkit.colour import WHITE, colour
from mmv_arcade.ui.toolkit.layout import Point
from mmv_arcade.ui.toolkit.quads import Floats

SOOT = colour("#BDB7BE")
PUFFS, FAR_PUFFS = 7, 3  # in each plume
PUFF_SECONDS = 4.0
LEAN = 50.0, 0.0


class Machinery:
    def __init__(self, views: Sequence[BuildingView]) -> None:
        working = [view for view in views if view.state is BuildingState.WORKING]
        smoke, steam = _attachments(working, "smoke"), _attachments(working, "steam")
        self._vents = np.hstack([smoke, steam])
        self._tints = np.repeat([SOOT, WHITE], [smoke.shape[1], steam.shape[1]], axis=0)[:, None]
        self._turning = _attachments(working, "rotors")
        self._stopped = _attachments(
            [view for view in views if view.state is not BuildingState.WORKING], "rotors"
        )

    def rows(
        self,
        sprites: Sprites,
        time: float,
        wind_time: float | None = None,
        puffs: int = PUFFS,
        lean: Point = LEAN,
    ) -> Floats:
        """Blades turn by `wind_time`, if it is given. `lean` is how far smoke drifts, in the world."""
        return join(
            [
                _blades(
                    sprites, self._turning, (time if wind_time is None else wind_time) * 1.7, Shading.PLAIN
                ),
                _blades(sprites, self._stopped, 0, Shading.GREY),
                _plumes(sprites, self._vents, self._tints, time, puffs, lean),
            ]
        )


def has_machinery(view: BuildingView) -> bool:
    return any(map(manifest()[view.sprite].get, ("smoke", "steam", "rotors")))


def _attachments(views: Sequence[BuildingView], kind: str) -> np.ndarray:
    """The chimneys or rotors of these buildings, as columns of x, y, z, radius and sort depth."""
    found = [
        (view.at.x + 0.5 + x, view.at.y + 0.5 + y, z, radius, depth_at(*view.at) + 1.1)
        for view in views
        for x, y, z, radius in manifest()[view.sprite].get(kind, ())
    ]
    return np.array(found).reshape(-1, 5).T


def _blades(sprites: Sprites, rotors: np.ndarray, turn: float, shading: Shading) -> Floats:
    if not rotors.size:
        return NO_ROWS
    x, y, z, radius, depth = rotors
    cos, sin, _, _ = turned(turn * (1 + (x * 7 % 1) * 0.2) + x * 3 + y * 5)
    # The sprite is flat and face-on; these axes stand it in the plane of x and z.
    axes = (
        cos * HALF_WIDTH,
        cos * HALF_HEIGHT + sin * RISE,
        -sin * HALF_WIDTH,
        -sin * HALF_HEIGHT + cos * RISE,
    )
    return place(
        sprites.layer("rotor"), *project(x, y, z), depth, scale=radius / 64, axes=axes, shading=shading
    )


def _plumes(
    sprites: Sprites, vents: np.ndarray, tints: np.ndarray, time: float, puffs: int, lean: Point
) -> Floats:
    if not vents.size:
        return NO_ROWS
    x, y, z, radius, depth = vents[:, :, None]
    phase = time / PUFF_SECONDS * puffs + x * 3.7 + y * 1.3
    place_in_plume = np.arange(puffs)[::-1]  # the oldest is drawn first
    age = (phase % 1 + place_in_plume) / puffs
    wobble = np.sin((np.floor(phase) - place_in_plume) * 2.4)
    left, top = project(x, y, z)
    return place(
        sprites.layer("puff"),
        left + age**1.5 * lean[0] + wobble * age * 7,
        top - age**0.9 * 62 + age**1.5 * lean[1],
        depth,
        scale=radius * 4.4 + age * 0.55,
        axes=turned(wobble * 0.5),
        tint=faded(tints, np.minimum(age * 14, 1) * (1 - age) ** 0.9 * 0.95),
    )
