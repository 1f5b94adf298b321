"""The orders that set a script's adjustable global, repair a unit, and bulldoze."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.fields import Amount
from mmv_arcade.engine.orders import From, OneOf, Refusal, To
from mmv_arcade.engine.tiles import Mask, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.buildings import construction
from mmv_arcade.sim.buildings.components import Building, building_at
from mmv_arcade.sim.buildings.orders import target_of
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.glassbox.layers import Layers, fell
from mmv_arcade.sim.glassbox.rule_context import Globals
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.town.units import Unit, replace_unit
from mmv_arcade.sim.treasury import check_price, pay

CLEARING_COST = 2  # dollars, for a tile of trees


@dataclass(frozen=True)
class Adjust:
    """Set a tax rate, a service's funding, or any other global that its script calls adjustable."""

    verb: ClassVar[str] = "adjust"
    name: Annotated[
        str, OneOf(lambda level: [n for n, g in level.rules.script.globals.items() if g.adjustable])
    ]
    value: Amount

    def check(self, world: World) -> int | Refusal:
        script = world.resource(Script)
        if self.value > (most := script.globals[self.name].capacity or 0):
            return Refusal(
                "max", N_("{name} can be {most} at most.", name=script.label(self.name), most=most)
            )
        return 0

    def apply(self, world: World) -> None:
        world.resource(BinTable).set_units(world.resource(Globals).named[self.name], self.value)


@dataclass(frozen=True)
class RepairUnit:
    """Make a unit the kind that its `repair` line names, for that kind's price."""

    verb: ClassVar[str] = "repair"
    at: Tile

    def price(self, world: World) -> int:
        return world.resource(Rules).kind(target_of(world, self.at, Unit).definition.repair).price(1)

    def check(self, world: World) -> int | Refusal:
        if not ((unit := building_at(world, self.at, Unit)) and unit.definition.repair):
            return Refusal("target", N_("There is nothing there to repair."))
        return check_price(world, self.price(world))

    def apply(self, world: World) -> None:
        pay(world, self.price(world))
        replace_unit(world, self.at, target_of(world, self.at, Unit).definition.repair)
        world.emit(Event(EventName.UPGRADED, self.at))


@dataclass(frozen=True)
class Bulldoze:
    """Take the buildings and the trees in a rectangle. Roads and zones stay."""

    verb: ClassVar[str] = "bulldoze"
    start: From
    end: To

    def cells(self, world: World) -> Mask:
        return world.resource(Layers).grid.rectangle(self.start, self.end)

    def buildings(self, world: World) -> list[Building]:
        cells, grid = world.resource(UnitTable).cells, world.resource(Layers).grid
        inside = (
            target_of(world, grid.tile(cell), Building) for cell in cells[self.cells(world)[cells]].tolist()
        )
        return [building for building in inside if building.kind.scrappable]

    def wooded(self, world: World) -> Mask:
        layers, wooded = world.resource(Layers), np.zeros(world.resource(Layers).grid.size, dtype=bool)
        for name, kind in world.resource(Script).maps.items():
            if kind.clearable:
                wooded |= layers.maps[name] > 0
        return wooded & self.cells(world)

    def check(self, world: World) -> int | Refusal:
        wooded = int(self.wooded(world).sum())
        if not (wooded or self.buildings(world)):
            return Refusal("target", N_("There is nothing there to bulldoze."))
        return check_price(world, wooded * CLEARING_COST)

    def apply(self, world: World) -> None:
        pay(world, int(self.wooded(world).sum()) * CLEARING_COST)
        fell(world, self.cells(world))
        for building in self.buildings(world):
            construction.scrap(world, building)
            world.emit(Event(EventName.SCRAPPED, building.at))
        world.emit(Event(EventName.PAINTED))


BULLDOZER = Feature(orders=(Bulldoze,))
