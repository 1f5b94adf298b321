"""The orders that lay networks and paint zones, over a rectangle with both corners included."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.orders import From, OneOf, Refusal, To
from mmv_arcade.engine.tiles import Mask
from mmv_arcade.engine.world import World
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.glassbox.layers import Layers, unbuilt
from mmv_arcade.sim.glassbox.travel import lose_network
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.treasury import check_price, pay


@dataclass(frozen=True)
class LayNetwork:
    verb: ClassVar[str] = "paint"
    network: Annotated[str, OneOf(lambda level: level.rules.script.networks)]
    start: From
    end: To

    def cells(self, world: World) -> Mask:
        """The cells that can take the network and do not have it yet. Networks may share a tile."""
        layers = world.resource(Layers)
        return (
            layers.grid.rectangle(self.start, self.end) & unbuilt(world) & ~layers.networks[self.network].laid
        )

    def check(self, world: World) -> int | Refusal:
        script = world.resource(Rules).script
        if (cost := script.networks[self.network].cost) is None:
            return Refusal("banned", f"No {script.display_name(self.network)} can be laid in this level.")
        return check_price(world, cost * int(self.cells(world).sum()))

    def apply(self, world: World) -> None:
        cells = self.cells(world)
        pay(world, (world.resource(Rules).script.networks[self.network].cost or 0) * int(cells.sum()))
        world.resource(Layers).lay(self.network, cells)
        world.emit(Event(EventName.PAINTED))


@dataclass(frozen=True)
class PaintZone:
    verb: ClassVar[str] = "paint"
    zone: Annotated[str, OneOf(lambda level: level.rules.script.zones)]
    start: From
    end: To

    def cells(self, world: World) -> Mask:
        layers = world.resource(Layers)
        return layers.grid.rectangle(self.start, self.end) & layers.buildable

    def check(self, world: World) -> int | Refusal:
        return 0

    def apply(self, world: World) -> None:
        world.resource(Layers).zone(self.zone, self.cells(world))
        world.emit(Event(EventName.PAINTED))


@dataclass(frozen=True)
class Clear:
    verb: ClassVar[str] = "clear"
    start: From
    end: To

    def cells(self, world: World) -> Mask:
        return world.resource(Layers).grid.rectangle(self.start, self.end)

    def check(self, world: World) -> int | Refusal:
        return 0

    def apply(self, world: World) -> None:
        if not world.resource(Rules).script:  # then there is nothing that it could remove
            return
        cells = self.cells(world)
        for network in world.resource(Layers).networks:
            lose_network(world, network, cells)
        world.resource(Layers).clear(cells)
        world.emit(Event(EventName.PAINTED))


Stroke = LayNetwork | PaintZone | Clear

PAINTING = Feature(orders=(LayNetwork, PaintZone, Clear))
