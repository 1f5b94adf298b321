"""How vehicles move during one tick, from their places at the last tick to their places at this one."""

from typing import Annotated

import numpy as np

from mmv_arcade.engine.jit import ArrayType, Column, Kernel, Records
from mmv_arcade.engine.tiles import Ints, Mask
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.ui.render.town.lanes import DRIVEWAY, LENGTH, WIDTH, LaneGeometry, VehiclePlaces, ranks

TURN_RADIUS = 0.3
TURN_SHARE = 0.56  # of a tick, that each of two crossing streams has at a junction
FADE = 0.35  # of its move, in which a vehicle appears or goes
FAINTEST = 0.02

Reals = Annotated[Records, ArrayType(np.float64, written=False)]
Flags = Annotated[Mask, ArrayType(np.bool_)]


class VehicleMotion:
    """Each vehicle drives straight, turns at most once, and drives straight again.

    They are in order of right of way: those that stand, those that are in full view, and the rest.
    """

    def __init__(
        self,
        lanes: LaneGeometry,
        before: VehiclePlaces | None,
        now: VehiclePlaces,
        units: UnitTable,
        width: int,
    ) -> None:
        start, heading, was_shown, source = now.points.copy(), now.headings.copy(), now.fits, now.links.copy()
        moved = now.agents["ready"] - now.agents["pace"] == now.tick
        if before:
            earlier = _earlier(before, now, moved)
            known, was_shown = earlier >= 0, np.zeros(len(moved), dtype=bool)
            start[known], heading[known] = before.points[earlier[known]], before.headings[earlier[known]]
            was_shown[known], source[known] = before.fits[earlier[known]], before.links[earlier[known]]
            now.luck[known] = before.luck[earlier[known]]
            now.hidden_at[known] = before.hidden_at[earlier[known]]
            new = np.flatnonzero(~known & moved)
            outward = _from_home(now.agents["home"][new], lanes.starts[now.links[new]], units, width)
            new, outward = new[abs(outward) == 1], outward[abs(outward) == 1]
            start[new], heading[new] = lanes.starts[now.links[new]] - outward * DRIVEWAY, outward
        takes_turns = _taking_turns(lanes, source, now.links, moved)

        offset = now.points - start
        drawn = np.flatnonzero(was_shown | now.fits)
        drawn = drawn[np.argsort(((offset != 0) + 2 * (was_shown != now.fits))[drawn], kind="stable")]
        self.rules, self.luck = now.agents["rule"][drawn], now.luck[drawn]
        self._now, self._drawn = now, drawn
        self._start, self._first, self._second = start[drawn], heading[drawn], now.headings[drawn]
        self._was_shown, self._is_shown, offset = was_shown[drawn], now.fits[drawn], offset[drawn]

        turns = (self._first * self._second.conj()).real == 0
        self._to_corner = (offset * self._first.conj()).real.clip(0)
        beyond = (offset * self._second.conj()).real.clip(0) * turns
        self._length = self._to_corner + beyond
        self._radius = np.minimum(np.minimum(self._to_corner, beyond), TURN_RADIUS) + 1e-9
        self._sideways = offset - self._first * self._to_corner - self._second * beyond
        # Where streams cross, the one along x has the first part of the tick, and the one along y the last.
        self._lasts = np.where(takes_turns[drawn], TURN_SHARE, 1)
        self._waits = (1 - self._lasts) * (self._first.real == 0)

    @property
    def agents(self) -> Records:
        return self._now.agents[self._drawn]

    def at(self, fraction: float) -> tuple[np.ndarray, Mask, np.ndarray]:
        """Each vehicle's point, whether it lies along y, and its opacity, at this fraction of the tick."""
        share = ((fraction - self._waits) / self._lasts).clip(0, 1)
        driven, radius = share * self._length, self._radius
        past = driven - self._to_corner
        beyond = np.where(past > radius, past, (past + radius).clip(0) ** 2 / (4 * radius))
        points = (
            self._start + self._first * (driven - beyond) + self._second * beyond + self._sideways * share
        )
        opacity = np.minimum(self._was_shown + share / FADE, self._is_shown + (1 - share) / FADE).clip(0, 1)
        return points, np.where(past > 0, self._second, self._first).real == 0, opacity

    def without_overlaps(self, fraction: float) -> tuple[np.ndarray, Mask, np.ndarray]:
        """As `at`, but a vehicle is hidden where it would overlap one with right of way, and fades back."""
        (points, along_y, opacity), now = self.at(fraction), self._now
        seen, time = np.flatnonzero(opacity > FAINTEST), now.tick + fraction
        now.hidden_at[self._drawn[seen[~clear_of_others(points[seen], along_y[seen])]]] = time
        return points, along_y, np.minimum(opacity, (time - now.hidden_at[self._drawn]) / FADE)


def clear_of_others(points: np.ndarray, along_y: Mask) -> Mask:
    """Which vehicles overlap none that comes before them."""
    clear = np.ones(len(points), dtype=bool)
    if len(points):  # so an empty town needs no numba
        x, y = points.real, points.imag
        mark_overlaps(x, y, along_y, np.argsort(x + y), clear)
    return clear


@Kernel
def mark_overlaps(x: Reals, y: Reals, along_y: Flags, order: Column, clear: Flags) -> None:
    """Of each two that overlap, the later is not `clear`. In `order`, by x + y, they are near each other."""
    for place in range(len(order)):
        one = order[place]
        for other in order[place + 1 :]:
            across, down = x[other] - x[one], y[other] - y[one]
            if across + down >= LENGTH + WIDTH:
                break
            reach_y = WIDTH + (LENGTH - WIDTH) * (int(along_y[one]) + int(along_y[other])) / 2
            if abs(across) < LENGTH + WIDTH - reach_y and abs(down) < reach_y:
                clear[max(one, other)] = False


def _earlier(before: VehiclePlaces, now: VehiclePlaces, moved: Mask) -> Ints:
    """Each agent's index in `before`, or -1. Agents that left together are told apart by their order."""
    if not len(before.trips):
        return np.full(len(moved), -1)
    old, new = (
        places.trips << 22 | (places.agents["last_step"] - places.agents["step"] + back) % 2**16 << 6
        for places, back in ((before, 0), (now, moved))
    )
    movers_first = np.argsort(~moved, kind="stable")
    new[movers_first] += ranks(new[movers_first])
    old += ranks(old)
    order = np.argsort(old)
    found = order[np.searchsorted(old[order], new).clip(0, len(old) - 1)]
    return np.where(old[found] == new, found, -1)


def _from_home(homes: Ints, middles: np.ndarray, units: UnitTable, width: int) -> np.ndarray:
    """From each agent's home to the middle of its tile; 0 if the home is gone."""
    if not len(units):
        return np.zeros_like(middles)
    index = units.index_of(homes).clip(0, len(units) - 1)
    y, x = np.divmod(units.cells[index], width)
    return np.asarray((middles - (x + 0.5 + (y + 0.5) * 1j)) * (units.entities[index] == homes))


def _taking_turns(lanes: LaneGeometry, sources: Ints, links: Ints, moved: Mask) -> Mask:
    """Which agents move in only a part of the tick: those at a busy junction, and those in a queue."""
    crossing, ahead = sources != links, lanes.graph.ahead
    entered = np.zeros((len(ahead) // 4, 2), dtype=bool)  # by node and axis
    entered[links[crossing] // 4, (lanes.headings[sources[crossing]].real == 0).astype(int)] = True
    is_queued = np.zeros(len(ahead), dtype=bool)
    is_queued[links[~moved]] = True
    return np.asarray(crossing & entered[links // 4].all(axis=1) | is_queued[sources] | is_queued[links])
