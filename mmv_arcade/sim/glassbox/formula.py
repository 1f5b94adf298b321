"""The compiled form of a formula: whole-number arithmetic over bins, maps and the game's own figures."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

# What `game.NAME` reads. Those of a town need its weather or its substations.
GAME_FIGURES = ("Hour", "Day", "Rank", "Harm")
TOWN_FIGURES = ("Temperature", "Wind", "Rain", "Storm", "Fed", "Output")
PLACED_FIGURES = ("harm", "fed", "output")  # which differ from one unit or tile to the next


class Formula(NamedTuple):
    """A node of a formula's tree.

    `op` is "number", an operator, a function, or a scope to read `name` from: "local", "constant", "global",
    "map", "beside", "traffic", "tiles" or "game".
    """

    op: str
    args: tuple[Formula, ...] = ()
    name: str = ""
    value: int = 0

    def nodes(self) -> Iterator[Formula]:
        yield self
        for arg in self.args:
            yield from arg.nodes()


class Guard(NamedTuple):
    """A `when` line."""

    formula: Formula
    text: str  # as written, with its place
    place: str


class Assignment(NamedTuple):
    """A line such as `Mood = ...` or `map.Smoke += ...`."""

    scope: str  # "local", "global" or "map"
    resource: str
    operator: str  # "=", "+=" or "-="
    formula: Formula
    text: str
    place: str
