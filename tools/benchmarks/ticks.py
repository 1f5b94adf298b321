"""Benchmark: a quiet tick, against a plain loop over entities as in esper's examples."""

from collections.abc import Iterator
from dataclasses import dataclass

import esper

from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.routing.components import cities, plants
from tools.benchmarks.maps import busy_level
from tools.benchmarks.timing import Row, time_interleaved


@dataclass
class Tank:
    parts: int


@dataclass
class Boiler:
    burn: int
    penalty: int
    active: bool = True


@dataclass
class Town:
    income: int
    powered: bool


class PlainTick(esper.Processor):
    money = burned = 0

    def process(self) -> None:
        for _, (boiler, tank) in esper.get_components(Boiler, Tank):
            boiler.active = tank.parts >= boiler.burn
            if boiler.active:
                tank.parts -= boiler.burn
                self.burned += boiler.burn
                self.money -= boiler.penalty
        for _, town in esper.get_component(Town):
            if town.powered:
                self.money += town.income


def rows() -> Iterator[Row]:
    session = start(busy_level(512, 20_000))
    session.step()
    entities = [(Boiler(plant.burn, plant.penalty), Tank(10**9)) for plant in plants(session.world)]
    entities += [(Town(city.income, city.consumer.powered),) for city in cities(session.world)]
    esper.switch_world("plain")
    for components in entities:
        esper.create_entity(*components)
    esper.add_processor(PlainTick())

    def reference() -> None:
        esper.switch_world("plain")
        esper.process()

    # These stay within the first day, whose last tick is not a quiet one: it takes a checkpoint.
    ours, theirs = time_interleaved(session.step, reference, turns=7, times=32)
    yield Row(
        "A quiet tick of 20,000 plants and cities",
        f"{ours:.3f} ms; plain esper {theirs:.2f} ms",
        theirs / ours,
        20,
    )
