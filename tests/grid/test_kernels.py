"""The compiled hour against the rules in plain Python, on random grids in random states."""

import numpy as np
import pytest

from mmv_arcade.engine import jit
from mmv_arcade.sim.glassbox.traffic.booking_kernel import BookingLimits, book
from mmv_arcade.sim.grid import summary
from mmv_arcade.sim.grid.dispatch import dispatch, run_hours
from mmv_arcade.sim.grid.incidents import add_incidents
from mmv_arcade.sim.grid.model import grid_model
from mmv_arcade.sim.grid.state import read_state
from mmv_arcade.sim.grid.summary import summarise
from mmv_arcade.sim.weather.weather import Weather
from tests.grid import plain_hour
from tests.grid.grids import grid, line, town

KINDS = "coal", "gas", "peaker", "wind", "solar", "battery", "battery", "pumped", "hydro"


def random_grid(random):
    """A row of buildings along a shore. The lines that are missing make islands."""
    parts = [
        town(x, random.integers(1, 30), random.choice(["homes", "works", "flat"]))
        if x % 4 == 0
        else f'[[plant]]\nkind = "{random.choice(KINDS)}"\nat = [{x}, 0]\ntier = {random.integers(1, 4)}'
        for x in range(24)
    ]
    parts += [line(x, x + 1, random.choice(["pole", "pylon"])) for x in range(23) if random.random() < 0.9]
    terrain = "." * 24 + "\n" + "~.~." * 6
    rules = 'plant.pumped.site = "any"\nplant.hydro.site = "any"'
    world = grid(*parts, terrain=terrain, weather='climate = "chicago"', rules=rules, hours=0).world
    return world, grid_model(world)


def random_state(random, world, model, hour):
    plants, stores, _, lines, _ = state = read_state(world, model)

    def draw(table, name, *choices):
        table[name] = random.choice(choices, len(table))

    for table in (plants, stores):
        draw(table, "on", 0, *[1] * 7)
        draw(table, "ready_hour", hour + 1, hour, *[0] * 6)
        table["tier_before"] = random.integers(0, table["tier_after"])
    draw(plants, "ran", -1, 0, 4321, 15_000)
    draw(plants, "out_until", hour + 1, hour, *[0] * 6)
    draw(plants, "fuel", 0, 7, 90, 10**6)
    draw(plants, "auto_buy", 0, 1, 1)
    draw(plants, "keep_warm", 0, 0, 40)
    draw(stores, "reserve_until", hour + 1, hour, 0, 0)
    stores["stored"] = stores["tier_capacity"] * random.choice([0, 0.1, 0.5, 1, 2], len(stores))
    draw(lines, "down_until", hour + 1, hour, *[0] * 9)
    return state


@pytest.mark.parametrize("seed", range(6))
def test_limits_failures_store_prices_and_totals_are_the_plain_ones(seed):
    random = np.random.default_rng(seed)
    (world, model), failed = random_grid(random), 0
    for number in random.integers(0, 2000, 25).tolist():
        state, weather = random_state(random, world, model, number), world.resource(Weather).forecast(number)
        incidents = 3000, seed, number, number % 2 == 0
        expected = plain_hour.failures(state, *incidents)
        failed += add_incidents(state, *incidents)
        assert (state.plants["out_until"].tolist(), state.lines["down_until"].tolist()) == expected

        limits = [plain_hour.limits(plant, weather) for plant in plain_hour.rows(state.plants)]
        prices = plain_hour.store_prices(model, state, weather)
        hour = dispatch(model, state, weather)
        assert [*zip(hour.plants.floor, hour.plants.available, hour.plants.limit, strict=True)] == limits
        assert [*zip(hour.stores.bid, hour.stores.offer, strict=True)] == prices
        assert plain_hour.totals(model, hour).items() <= vars(summarise(model, state, hour)).items()
    assert failed


def test_the_compiled_hour_agrees_with_its_source_run_as_python(monkeypatch):
    random = np.random.default_rng(0)
    world, model = random_grid(random)
    state, weather = random_state(random, world, model, 30), world.resource(Weather).forecast(30)
    dispatch(model, compiled := state.copy(), weather)
    monkeypatch.setattr(run_hours, "compiled", run_hours.source)
    dispatch(model, state, weather)
    assert [table.tolist() for table in state] == [table.tolist() for table in compiled]


def test_totals_too_large_for_compiled_integers_are_exact():
    random = np.random.default_rng(0)
    world, model = random_grid(random)
    hour = dispatch(model, state := read_state(world, model), world.resource(Weather).forecast(0))
    state.lines["flow"] = state.lines["toll"] = model.lines.toll[:] = 10**12
    assert summarise(model, state, hour).tolls == 24 * len(state.lines) * 10**24 > summary.TOO_MUCH


def test_the_cache_notices_a_change_in_another_module(monkeypatch):
    before = jit.fingerprint(run_hours.source)
    monkeypatch.setattr("mmv_arcade.sim.grid.store_prices.MARGIN", 51)
    assert jit.fingerprint(run_hours.source) != before


def test_a_cache_that_names_a_class_which_has_moved_is_not_read(monkeypatch):
    before = jit.fingerprint(book.source)
    monkeypatch.setattr(BookingLimits, "__module__", "elsewhere")
    assert jit.fingerprint(book.source) != before
