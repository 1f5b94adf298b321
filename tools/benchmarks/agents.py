"""Benchmark: 100,000 agents on their way."""

from collections.abc import Iterator

from mmv_arcade.content.levels import read_level
from mmv_arcade.engine.clock import Clock
from mmv_arcade.sim.glassbox.agents import AgentTable
from mmv_arcade.sim.power_mode import start
from tools.benchmarks.timing import Row, time_each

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


def rows() -> Iterator[Row]:
    session = start(read_level(LEVEL, "agents"))
    for _ in range(TRIP):
        session.step()
    table = session.world.resource(AgentTable)
    assert table.count == AGENTS

    def place() -> None:
        table.cell_at(table.agents, table.step_of(table.agents, session.world.resource(Clock).tick))

    ticks, placing = time_each(session.step, place)
    yield ticks.row("A tick with 100,000 agents, of which 800 leave and 800 arrive")
    yield placing.row("Working out the places of all 100,000")
