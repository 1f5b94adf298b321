"""Draws travelling agents as vehicles, all in the scene's single draw call."""

from typing import Any

import numpy as np

from mmv_arcade.sim.glassbox.agents import NOWHERE, AgentTable
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.rows import NO_ROWS, depth_at, place
from mmv_arcade.ui.render.sprites import Sprites, manifest, variants
from mmv_arcade.ui.render.town.paving import PIPE_SIDE, is_pipe
from mmv_arcade.ui.render.view_culler import inside
from mmv_arcade.ui.toolkit.layout import Box, Point
from mmv_arcade.ui.toolkit.quads import Floats

KEEP_RIGHT = 0.16
CONVOY, GAP = 6, 0.36  # agents that left together are spaced out, so that each can be seen
SCALE = 1.5


def sprites_of(look: str) -> tuple[list[str], list[str]]:
    """The sprite names for travel along x, and for travel along y."""
    if look == "droplet":
        return [look], [look]
    family = look if f"{look}-x-0" in manifest() else "van"
    return variants(f"{family}-x"), variants(f"{family}-y")


class Vehicles:
    def __init__(self, script: Script, width: int) -> None:
        orders = [rule.agent_order for rule in script.agent_orders if rule.agent_order]
        self._width = width
        self._looks = [script.agents[order.agent].look or order.agent for order in orders]
        self._piped = np.array([is_pipe(script, order.network) for order in orders], dtype=bool)
        self._serials, self._points = np.zeros(0, dtype=np.int64), np.zeros((2, 0))  # as last drawn

    def rows(self, sprites: Sprites, table: AgentTable, tick: float, view_box: Box) -> Floats:
        agents = table.agents
        y, x = np.divmod(table.cell_at(agents, table.step_of(agents, int(tick))), self._width)
        agents = agents.compress(inside(view_box.inset(-200), *project(x, y)))
        x, y, along_y = self._positions(table, agents, tick)
        self._serials, self._points = agents["serial"], np.array(project(x, y))
        if not len(agents):
            return NO_ROWS

        # Order, axis and colour in one number, so that each sprite is looked up only once.
        keys = (agents["rule"] * 2 + along_y) * CONVOY + agents["serial"] * 5 % CONVOY
        numbers, which = np.unique(keys, return_inverse=True)
        each = sprites.bodies([self._sprite(number) for number in numbers.tolist()], which)
        rows = place(each, self._points[0], self._points[1], depth_at(x, y), scale=SCALE)
        return rows[np.lexsort((keys, rows[:, 2]))]

    def near(self, point: Point, within: float) -> int | None:
        """The serial of the nearest drawn vehicle within a distance of a point, both in world units."""
        distances = np.hypot(self._points[0] - point[0], self._points[1] - point[1] - 5)
        return (
            int(self._serials[distances.argmin()]) if distances.size and distances.min() <= within else None
        )

    def point_of(self, serial: int) -> Point | None:
        found = np.flatnonzero(self._serials == serial)
        return (float(self._points[0, found[0]]), float(self._points[1, found[0]])) if found.size else None

    def _sprite(self, key: int) -> str:
        names = sprites_of(self._looks[key // CONVOY // 2])[key // CONVOY % 2]
        return names[key % CONVOY % len(names)]

    def _positions(self, table: AgentTable, agents: Any, tick: float) -> tuple[Any, Any, Any]:
        driven = (tick - agents["left"]) / table.paces[agents["rule"]]
        along = np.clip(driven - agents["serial"] % CONVOY * GAP, 0, agents["length"] - 1) * (
            agents["sink"] != NOWHERE
        )
        step = np.minimum(along.astype(np.int64), np.maximum(agents["length"] - 2, 0))
        (y, x), (next_y, next_x) = (
            np.divmod(table.cell_at(agents, at), self._width) for at in (step, step + 1)
        )
        dx, dy, share, piped = next_x - x, next_y - y, along - step, self._piped[agents["rule"]]
        aside_x, aside_y = (
            np.where(piped, PIPE_SIDE, -dy * KEEP_RIGHT),
            np.where(piped, PIPE_SIDE, dx * KEEP_RIGHT),
        )
        return x + 0.5 + dx * share + aside_x, y + 0.5 + dy * share + aside_y, dy != 0
