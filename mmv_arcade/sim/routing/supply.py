"""Routes the power whenever something has changed, and keeps the totals."""

from dataclasses import dataclass
from functools import lru_cache

import esper
import numpy as np

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.grid_graph import GridGraph
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Terrain, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import City, Plots, cities, consumers, plants
from mmv_arcade.sim.economy.research import ENERGY_STORAGE, effect
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.routing.links import Link, PowerSink, PowerSource, received_by, route
from mmv_arcade.sim.rules import MILLI, PlantKind, Rules


@dataclass
class Supply:
    """The last routing. Power is in thousandths."""

    links: tuple[Link, ...] = ()
    output: int = 0
    need: int = 0
    lost: int = 0  # on the way
    delivered: int = 0
    cities_powered: int = 0
    powered_tiers: int = 0
    routed_at: int = 0
    blackout_at: int = 0  # when a lit city last went dark; read only in that tick, so not saved
    daylight: bool = True
    stale: bool = True

    @property
    def spare(self) -> int:
        return self.output - self.delivered - self.lost


def rewire(world: World) -> None:
    """Call this after changing a building or a technology."""
    world.clear_cache()
    world.resource(Supply).stale = True


def rated_output(world: World, kind: PlantKind, tier: int, daylight: bool = True) -> int:
    """The thousandths that such a plant puts out while it is active."""
    output = kind.output * tier * MILLI
    if kind.storage:
        output = output * (100 + effect(world, ENERGY_STORAGE)) // 100
    if kind.daylight:
        output *= 2 if daylight else 0
    return output


def power_graph(world: World) -> GridGraph:
    """The tiles that power can cross."""
    blocks = world.resource(Rules).blocks
    # A building never blocks, even on a kind of ground that does.
    built = frozenset(world.resource(Plots).built if blocks.intersection(OPEN_LAND) else ())
    return _graph(world.resource(Ground), blocks, built)


@lru_cache(maxsize=2)
def _graph(ground: Ground, blocks: frozenset[Terrain], built: frozenset[Tile]) -> GridGraph:
    passable = ~np.isin(ground.terrain, list(blocks))
    for x, y in built:
        passable[y, x] = True
    return GridGraph(passable)


class RoutePower(esper.Processor):
    def process(self, world: World) -> None:
        supply, clock = world.resource(Supply), world.resource(Clock)
        if supply.daylight != clock.daylight:
            supply.daylight = clock.daylight
            supply.stale |= any(kind.daylight for kind in world.resource(Rules).plants.values())
        if not supply.stale:
            return

        sources = _start_generators(world, clock.daylight)
        sinks = [PowerSink(city.at, city.need) for city in consumers(world)]
        supply.links = tuple(route(power_graph(world), sources, sinks, world.resource(Rules).direct_steps))
        _deliver(world, supply.links)

        powered = [city for city in cities(world) if city.consumer.powered]
        supply.cities_powered = len(powered)
        supply.powered_tiers = sum(city.tier for city in powered)
        supply.need = sum(sink.need for sink in sinks)
        supply.output = sum(source.output for source in sources)
        supply.lost = sum(link.loss for link in supply.links)
        supply.delivered = sum(link.given for link in supply.links)
        supply.routed_at, supply.stale = clock.tick, False


def _start_generators(world: World, daylight: bool) -> list[PowerSource]:
    sources = []
    for plant in plants(world):
        generator = plant.generator
        generator.output = rated_output(world, plant.kind, plant.tier, daylight) if generator.active else 0
        generator.delivered = generator.lost = 0
        if generator.output:
            sources.append(PowerSource(plant.at, generator.output, plant.kind.lossless))
    return sources


def _deliver(world: World, links: tuple[Link, ...]) -> None:
    generators = {plant.at: plant.generator for plant in plants(world)}
    for link in links:
        generators[link.plant].delivered += link.given
        generators[link.plant].lost += link.loss

    received = received_by(links)
    for city in consumers(world):
        city.consumer.received = received[city.at]
        powered = city.consumer.received >= city.need
        if powered != city.consumer.powered:
            city.consumer.powered = powered
            if isinstance(city, City):  # a town's units are too many to be news
                world.emit(Event(EventName.LIT if powered else EventName.BLACKOUT, city.at))
                if not powered:
                    world.resource(Supply).blackout_at = world.resource(Clock).tick
