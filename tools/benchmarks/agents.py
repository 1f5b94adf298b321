"""Benchmark: moving agents, against Mesa with no grid."""

import statistics
import time
from collections.abc import Iterator

import mesa
import numpy as np

from mmv_arcade.content.levels import read_level
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.feature import Features
from mmv_arcade.sim.glassbox.agents import AgentTable
from mmv_arcade.sim.glassbox.travel import MoveAgents
from mmv_arcade.sim.power_mode import start
from tools.benchmarks.timing import Row, time_interleaved

AGENTS, TRIP = 100_000, 125  # so 800 leave and 800 arrive in each tick
LEVEL = f'''
name = "Agents"
script = """
network Road
agent Cart
unit Depot
    rules send
end
unit Store
    bin Crates capacity 1000000000
    sink Stores Crates
end
unitRule send
    applyCount {AGENTS // TRIP}
    options -sendTo Stores -via Cart -using Road
    agent Crates out 1
end
"""
map.terrain = "{"." * (TRIP + 2)}"
unit = [{{ kind = "Depot", at = [0, 0] }}, {{ kind = "Store", at = [{TRIP + 1}, 0] }}]
paint = [{{ network = "Road", from = [1, 0], to = [{TRIP}, 0] }}]
'''


class Cart(mesa.Agent):
    def __init__(self, model: mesa.Model, onward: list[int], cell: int) -> None:
        super().__init__(model)
        self.onward, self.cell = onward, cell

    def step(self) -> None:
        self.cell = self.onward[self.cell]


def rows() -> Iterator[Row]:
    session, model = start(read_level(LEVEL, "agents")), mesa.Model()
    for _ in range(TRIP):
        session.step()
    onward = np.roll(np.arange(TRIP), -1).tolist()
    for index in range(AGENTS):
        Cart(model, onward, index % TRIP)

    table, spent = session.world.resource(AgentTable), []

    def move() -> None:
        """Run a whole tick, so that as many are sent as arrive, but time only the moving."""
        for processor in (
            system for feature in session.world.resource(Features) for system in feature.systems
        ):
            started = time.process_time()
            processor.process(session.world)
            if isinstance(processor, MoveAgents):
                spent.append((time.process_time() - started) * 1000)

    def place() -> None:
        table.cell_at(table.agents, table.step_of(table.agents, session.world.resource(Clock).tick))

    assert table.count == AGENTS
    whole, theirs = time_interleaved(move, lambda: model.agents.do("step"), turns=7, times=25)
    ours, (placing,) = statistics.mean(spent), time_interleaved(place)
    figures = (
        f"{ours:.2f} ms, with 800 delivered; Mesa {theirs:.0f} ms. With 800 sent as well, {whole:.2f} ms. "
        f"Places follow from paths and the clock; working them all out takes {placing:.1f} ms."
    )
    yield Row("Moving 100,000 agents", figures, theirs / ours, 40)
