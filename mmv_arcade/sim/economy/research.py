"""Research: the steps of each technology that the player has bought."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature, InvalidState, Record
from mmv_arcade.engine.fields import Amount
from mmv_arcade.engine.orders import OneOf, Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.buildings.components import note_change
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.treasury import check_price, pay

CARBON_CAPTURE = "carbon_capture"
ENERGY_STORAGE = "energy_storage"
DEMAND_SHIFTING = "demand_shifting"  # only the live grid has it


@dataclass
class Technology:
    steps: dict[str, Amount]


@dataclass(frozen=True)
class Research:
    verb: ClassVar[str] = "research"
    tech: Annotated[str, OneOf(lambda level: level.rules.techs)]

    def price(self, world: World) -> int:
        return world.resource(Rules).techs[self.tech].cost * (world.resource(Technology).steps[self.tech] + 1)

    def check(self, world: World) -> int | Refusal:
        tech = world.resource(Rules).techs[self.tech]
        if 0 < tech.steps <= world.resource(Technology).steps[self.tech]:
            return Refusal("max", N_("{tech} is at its last step.", tech=N_(tech.name)))
        return check_price(world, self.price(world))

    def apply(self, world: World) -> None:
        pay(world, self.price(world))
        world.resource(Technology).steps[self.tech] += 1
        note_change(world)
        world.emit(Event(EventName.RESEARCHED))


def effect_of_steps(rules: Rules, tech: str, steps: int) -> int:
    """A technology's effect in percent. Carbon capture stops at 100."""
    percent = steps * rules.techs[tech].percent
    return min(percent, 100) if tech == CARBON_CAPTURE else percent


def effect(world: World, tech: str, steps_ahead: int = 0) -> int:
    return effect_of_steps(world.resource(Rules), tech, world.resource(Technology).steps[tech] + steps_ahead)


def _load(world: World, records: Iterator[Technology]) -> None:
    for saved in records:
        if saved.steps.keys() != world.resource(Rules).techs.keys():
            raise InvalidState("these are not the level's technologies")
        world.resource(Technology).steps.update(saved.steps)


RESEARCH = Feature(
    create=lambda world, level: world.set_resources(Technology(dict.fromkeys(level.rules.techs, 0))),
    orders=(Research,),
    records={
        "research": Record(Technology, lambda world: [world.resource(Technology)], _load, (Technology,))
    },
    hash_state=lambda world: {"tech": world.resource(Technology).steps},
    report=lambda world: {"tech": dict(world.resource(Technology).steps)},
)
