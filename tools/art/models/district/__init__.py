"""The board game's district: its facilities, its houses and the pieces that move through it."""

from collections.abc import Callable
from contextlib import nullcontext

from art.model import Model
from art.models.district import civic, fire, garden, streets, utilities, waste
from art.models.district.weather import grime

FACILITIES: dict[str, Callable[[Model, bool], None]] = {
    "dump": waste.dump,
    "signals": streets.signals,
    "lights": streets.lights,
    "toilets": civic.toilets,
    "water": utilities.water,
    "recycling": waste.recycling,
    "garden": garden.garden,
    "fire": fire.fire,
    "center": civic.center,
    "power": utilities.power,
}


def facility(model: Model, name: str, repaired: bool) -> None:
    """A facility, broken or repaired. One function builds both, so that they look like the same place."""
    with nullcontext() if repaired else model.painted(grime):
        FACILITIES[name](model, repaired)
    model.attach_wire((0, 0, model.height_at(0.001, 0.002)))  # off the centre, where triangles meet
