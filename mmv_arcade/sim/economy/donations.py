"""Donations, which fund the valley's community projects one after another."""

from dataclasses import dataclass
from typing import ClassVar

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.orders import Quantity, Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.rules import Project, Rules
from mmv_arcade.sim.treasury import MONEY, Treasury, check_price, donated, pay


@dataclass(frozen=True)
class Donate:
    verb: ClassVar[str] = "donate"
    amount: Quantity

    def check(self, world: World) -> int | Refusal:
        return check_price(world, self.amount)

    def apply(self, world: World) -> None:
        pay(world, self.amount, receive={world.resource(Treasury).donated: self.amount * MONEY.scale})
        world.emit(Event(EventName.DONATED))


def funding(world: World) -> list[tuple[Project, int]]:
    """Each project, with the dollars that it has been given."""
    left, shares = donated(world), []
    for project in world.resource(Rules).projects:
        share = min(left, project.cost)
        shares.append((project, share))
        left -= share
    return shares


DONATIONS = Feature(orders=(Donate,))
