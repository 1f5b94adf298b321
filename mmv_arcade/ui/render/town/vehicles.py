"""Draws the agents of networks with no capacity as vehicles, which never queue."""

from typing import Any

import numpy as np

from mmv_arcade.sim.glassbox.agents import NOWHERE, AgentTable
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.rows import NO_ROWS, depth_at
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.render.town.fleet import VehicleLooks
from mmv_arcade.ui.render.town.roads import PIPE_SIDE, is_pipe
from mmv_arcade.ui.render.view_culler import inside
from mmv_arcade.ui.toolkit.layout import Box, Point
from mmv_arcade.ui.toolkit.quads import Floats

KEEP_RIGHT = 0.125
CONVOY, GAP = 6, 0.36  # agents that left together are spaced out, so that each can be seen


class Vehicles:
    def __init__(self, sprites: Sprites, script: Script, width: int) -> None:
        orders = [rule.agent_order for rule in script.agent_orders if rule.agent_order]
        self._width = width
        self._fleet = VehicleLooks(sprites, script)
        self._piped = np.array([is_pipe(script, order.network) for order in orders], dtype=bool)
        self._serials, self._points = np.zeros(0, dtype=np.int64), np.zeros((2, 0))  # as last drawn

    def rows(self, table: AgentTable, tick: float, view_box: Box, lamps: float) -> Floats:
        agents = table.agents
        y, x = np.divmod(table.cell_at(agents, table.step_of(agents, int(tick))), self._width)
        agents = agents.compress(inside(view_box.inset(-200), *project(x, y)))
        x, y, along_y = self._positions(table, agents, tick)
        self._serials, self._points = agents["serial"], np.array(project(x, y))
        if not len(agents):
            return NO_ROWS

        looks, depths = self._fleet.looks(agents["rule"], agents["serial"] * 5) + along_y, depth_at(x, y)
        order = np.lexsort((looks, depths))
        at = self._points[0, order], self._points[1, order]
        return self._fleet.rows(looks[order], at, depths[order], 1.0, lamps)

    def near(self, point: Point, within: float) -> int | None:
        """The serial of the nearest drawn vehicle within a distance of a point, both in world units."""
        distances = np.hypot(self._points[0] - point[0], self._points[1] - point[1] - 5)
        return (
            int(self._serials[distances.argmin()]) if distances.size and distances.min() <= within else None
        )

    def point_of(self, serial: int) -> Point | None:
        found = np.flatnonzero(self._serials == serial)
        return (float(self._points[0, found[0]]), float(self._points[1, found[0]])) if found.size else None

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
