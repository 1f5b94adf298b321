"""The events that the simulation emits for the window. Nothing in the simulation listens to them."""

from typing import NamedTuple

from mmv_arcade.engine.tiles import Tile


class Event(NamedTuple):
    name: str
    at: Tile | None = None
    payload: object = None  # the details, in a type of the mode's own
