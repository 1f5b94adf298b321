"""Moving agents, against Mesa's, which is given no grid to keep."""

from collections.abc import Iterator

import mesa
import numpy as np

from mmv_arcade.files.levels import read_level
from mmv_arcade.game.power_mode import start
from mmv_arcade.glassbox.agents import Fleet
from tools.benchmarks.timing import Row, in_turns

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

    fleet = session.world.the(Fleet)

    def move() -> None:
        """A place follows from a path and the clock. So that like is timed with like, all are worked out."""
        session.step()
        fleet.cell_at(fleet.agents, fleet.step_of(fleet.agents, session.tick))

    assert len(fleet.agents) == AGENTS
    ours, theirs = in_turns(move, lambda: model.agents.do("step"), turns=7, times=5)
    figures = f"{ours:.2f} ms, with 800 sent and 800 delivered; Mesa {theirs:.0f} ms, with none"
    yield Row("Moving 100,000 agents", figures, theirs / ours, 40)
