"""The steps of research that the player has bought."""

from __future__ import annotations

from dataclasses import dataclass

from mmv_arcade.engine.world import World
from mmv_arcade.sim.rules import Rules

CARBON_CAPTURE = "carbon_capture"
ENERGY_STORAGE = "energy_storage"


@dataclass
class Technology:
    steps: dict[str, int]

    def __copy__(self) -> Technology:
        return Technology(self.steps.copy())


def effect(world: World, tech: str, steps_ahead: int = 0) -> int:
    """In percent. No more than all of a penalty can be captured."""
    percent = (world.resource(Technology).steps[tech] + steps_ahead) * world.resource(Rules).techs[
        tech
    ].percent
    return min(percent, 100) if tech == CARBON_CAPTURE else percent
