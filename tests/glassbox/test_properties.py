"""What holds for any script, level and orders."""

from collections import Counter
from functools import partial

import numpy as np
import pytest

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.sim.buildings.components import buildings
from mmv_arcade.sim.economy.fuel import fuels_of
from mmv_arcade.sim.economy.market import Market
from mmv_arcade.sim.glassbox import networks
from mmv_arcade.sim.glassbox.agents import NOWHERE, AgentTable
from mmv_arcade.sim.glassbox.apply_rule import apply
from mmv_arcade.sim.glassbox.cells import Cells
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.networks import Network
from mmv_arcade.sim.glassbox.obstacles import obstacle
from mmv_arcade.sim.glassbox.rule_context import Globals, RuleContext, Targets
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.town.host import PowerHost
from tests.glassbox.random_towns import random_town
from tests.glassbox.twins import Twins


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    """Shrink the search limits, so that small maps also extend and evict searches."""
    monkeypatch.setattr(networks, "FIRST_SEARCH", 2)
    monkeypatch.setattr(networks, "FIRST_SCAN", 3)
    monkeypatch.setattr(networks, "MAX_CACHED", 150)


def assert_within_bounds(world):
    table, script, bound_for = world.resource(BinTable), world.resource(Script), Counter()
    for number, sink in world.resource(AgentTable).agents[["rule", "sink"]].tolist():
        order = script.agent_orders[number].agent_order
        bound_for[sink, order.resource] += order.load * (sink != NOWHERE)
    for building in buildings(world):
        for name, row in building.stocks.named.items():
            assert table.reserved(row) == bound_for.pop((building.entity, name), 0)
            assert table.parts(row) >= 0 and table.room(row) >= 0
    assert not +bound_for
    for name in script.globals:
        assert table.parts(row := world.resource(Globals).named[name]) >= 0 and table.room(row) >= 0
    for name, amounts in world.resource(Layers).maps.items():
        assert 0 <= amounts.min() <= amounts.max() <= script.maps[name].capacity


def play_twins(seed, ticks):
    """Returns what happened on the roads."""
    twins = Twins(town := random_town(seed, ticks))
    for tick, orders in enumerate(town.orders, 1):
        for order in orders:
            twins.execute(order)
        twins.step()
        if tick % 4 == 0:
            assert twins.fast_state() == twins.reference_state(), f"seed {seed}, tick {tick}"
            assert_within_bounds(twins.world)
    return twins.reference.roads.happened


def test_the_fast_engine_equals_the_reference_one_and_no_bin_leaves_its_bounds():
    happened = sum((play_twins(seed, 32) for seed in range(80)), Counter())
    for turn in ("arrived", "recalled", "second choice", "found another", "went home", "waited"):
        assert happened[turn] > 10


def test_cached_searches_give_the_same_ways_as_fresh_ones_however_the_network_changes():
    rng, grid = np.random.default_rng(1), Cells(6, 5)
    network = Network(grid, rng.random(grid.size) < 0.7)
    for cell in rng.integers(grid.size, size=300):
        network = network.with_cells(network.laid ^ (np.arange(grid.size) == cell))
        for entrance in np.flatnonzero(network.laid)[:3].tolist():
            wanted = partial(np.equal, np.flatnonzero(network.regions == network.regions[entrance])[-1])
            kept, fresh = (one.path((entrance,), wanted) for one in (network, Network(grid, network.laid)))
            assert (kept[0].tolist(), kept[1]) == (fresh[0].tolist(), fresh[1])


def carried_and_held(world, but=None):
    """In 240ths, and with the coal that has been burned."""
    table, agent_table, script = world.resource(BinTable), world.resource(AgentTable), world.resource(Script)
    parts = Counter(coal=world.resource(Market).burned)
    for building in (building for building in buildings(world) if building.at != but):
        for name, row in building.stocks.named.items():
            parts[name] += table.parts(row) * (1 if name in fuels_of(building.kind) else 240)
    for number in agent_table.agents["rule"]:
        parts[script.agent_orders[number].agent_order.resource] += 240 * int(agent_table.loads[number])
    return parts


def test_nothing_carried_is_lost_while_roads_and_sinks_are_taken_away():
    stranded = 0
    for seed in range(10):
        town = random_town(seed, 60, only_carrying=True)
        world = (session := start(town.level)).world
        for orders in town.orders:
            for order in orders:
                site = getattr(order, "at", None)  # what stands there may come or go, with its own bins
                before = carried_and_held(world, but=site)
                session.execute(order)
                assert carried_and_held(world, but=site) == before
            stranded += np.count_nonzero(world.resource(AgentTable).agents["sink"] == NOWHERE)
            before = carried_and_held(world)
            session.step()
            assert carried_and_held(world) == before
        assert_within_bounds(world)
    assert stranded > 100


def test_a_rule_has_an_obstacle_just_when_it_would_fail():
    verdicts = Counter()
    for seed in range(40):
        town = random_town(seed, 6)
        world = (session := start(town.level)).world
        for orders in town.orders:
            for order in orders:
                session.execute(order)
            session.step()
        for rule in world.resource(Script).rules.values():
            for unit in world.resource(UnitTable).running(rule.name):
                reader, target = (
                    RuleContext(world, PowerHost()),
                    Targets(world.resource(UnitTable).cells[[unit]], np.array([unit])),
                )
                blocked = obstacle(reader, rule, target) is not None
                assert blocked != apply(reader, rule, target)[0], f"seed {seed}, {rule.name}"
                verdicts[blocked] += 1
    assert min(verdicts[True], verdicts[False]) > 100
