"""The orders that lay networks and paint zones, over a rectangle with both corners included."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.orders import From, OneOf, Refusal, To
from mmv_arcade.engine.tiles import Ground, Mask, Terrain
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.glassbox.layers import Layers, fell, unbuilt
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.rank import Rank, locked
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
        layers, open_to_it = world.resource(Layers), unbuilt(world)
        if world.resource(Script).networks[self.network].bridge is not None:
            open_to_it |= _water(world)
        return layers.grid.rectangle(self.start, self.end) & open_to_it & ~layers.networks[self.network].laid

    def price(self, world: World) -> int:
        kind, cells = world.resource(Script).networks[self.network], self.cells(world)
        bridged = int((cells & _water(world)).sum())
        return (kind.cost or 0) * (int(cells.sum()) - bridged) + (kind.bridge or 0) * bridged

    def lay(self, world: World) -> None:
        cells = self.cells(world)
        for name in filter(None, (self.network, world.resource(Script).networks[self.network].joins)):
            world.resource(Layers).lay(name, cells)
        fell(world, cells)

    def check(self, world: World) -> int | Refusal:
        script = world.resource(Script)
        kind, name = script.networks[self.network], script.label(self.network)
        if kind.cost is None:
            return Refusal("banned", N_("No {name} can be laid in this level.", name=name))
        if kind.rank > world.resource(Rank).best:
            return locked(world, name, kind.rank)
        return check_price(world, self.price(world))

    def apply(self, world: World) -> None:
        from mmv_arcade.sim.town.traffic import follow_roads  # a game with no script does without agents

        pay(world, self.price(world))
        self.lay(world)
        follow_roads(world)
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
        script = world.resource(Script)
        rank = script.zones[self.zone].rank
        return locked(world, script.label(self.zone), rank) if rank > world.resource(Rank).best else 0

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
        from mmv_arcade.sim.glassbox.travel import lose_network
        from mmv_arcade.sim.town.traffic import follow_roads

        cells = self.cells(world)
        for network in world.resource(Layers).networks:
            lose_network(world, network, cells)
        world.resource(Layers).clear(cells)
        follow_roads(world)
        world.emit(Event(EventName.PAINTED))


def _water(world: World) -> Mask:
    return np.asarray(world.resource(Ground).terrain.ravel() == Terrain.WATER)


Stroke = LayNetwork | PaintZone | Clear

PAINTING = Feature(orders=(LayNetwork, PaintZone, Clear))
