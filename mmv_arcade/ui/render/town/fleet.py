"""The sprites of a script's agents, as a table from which many vehicles are placed at once."""

from typing import Any

import numpy as np

from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.ui.render.rows import Shading, place
from mmv_arcade.ui.render.sprites import Sprites, manifest, variants
from mmv_arcade.ui.toolkit.quads import Floats

COLOURS = 6
SCALE = 1.5
TRIM = 3  # texels of its margin, which is a third of so small a sprite
LAMPLIT = np.array([0.9, 0.55, 0.1], dtype=np.float32)  # the street lamps' gain on the blue of night
LAYERS = "body", "emit", "halo"


def sprites_of(look: str) -> tuple[list[str], list[str]]:
    """The sprite names for travel along x, and for travel along y."""
    if look == "droplet":
        return [look], [look]
    family = look if f"{look}-x-0" in manifest() else "van"
    return variants(f"{family}-x"), variants(f"{family}-y")


class VehicleLooks:
    """A look is a number for a rule and a colour. It is even along x, and one more along y."""

    def __init__(self, sprites: Sprites, script: Script) -> None:
        orders = [rule.agent_order for rule in script.agent_orders if rule.agent_order]
        self._sprites = sprites
        self._families = [script.agents[order.agent].look or order.agent for order in orders]
        self._rows = np.zeros((len(orders) * COLOURS * 2, len(LAYERS), 16), dtype=np.float32)
        self._is_loaded = np.zeros(len(self._rows), dtype=bool)

    def looks(self, rules: Ints, luck: Ints) -> Ints:
        return (rules * COLOURS + luck % COLOURS) * 2

    def rows(self, looks: Ints, at: tuple[Any, Any], depths: Any, opacity: Any, lamps: float) -> Floats:
        """Vehicles at these world points, in order, each followed by its lamps if they are on."""
        for look in set(looks[~self._is_loaded[looks]].tolist()):
            self._load(look)
        rows = self._rows[:, : len(LAYERS) if lamps else 1][looks]
        rows[..., 0] += at[0][:, None]
        rows[..., 1] += at[1][:, None]
        rows[..., 2] = depths[:, None]
        rows[..., 12:] *= np.reshape(opacity, (-1, 1, 1))
        rows[:, 0, 12:15] *= 1 + LAMPLIT * lamps**3
        rows[:, 1:, 12:] *= lamps
        rows = rows.reshape(-1, 16)
        return rows.compress(rows[:, 4] != 0, axis=0) if lamps else rows

    def _load(self, look: int) -> None:
        names = sprites_of(self._families[look // 2 // COLOURS])[look % 2]
        name = names[look // 2 % COLOURS % len(names)]
        body = self._sprites.layer(name).trimmed(TRIM)
        self._rows[look, 0] = place(body, 0, 0, scale=SCALE)
        for index in (1, 2) if self._sprites.has(name, "emit") else ():
            layer, is_halo = self._sprites.layer(name, LAYERS[index]), LAYERS[index] == "halo"
            if not is_halo or layer.width > body.width:  # that of two headlamps is too faint to see
                tint = 1, 1, 1, not is_halo
                self._rows[look, index] = place(layer, 0, 0, scale=SCALE, tint=tint, shading=Shading.LIGHT)
        self._is_loaded[look] = True
