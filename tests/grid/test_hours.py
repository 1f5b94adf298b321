"""Played hours, as `run --hours` writes them, against a linear program."""

import json
from pathlib import Path

import numpy as np
import pytest

from mmv_arcade.content.weather.climates import climate_ids
from mmv_arcade.engine.playback import play_orders
from mmv_arcade.sim.weather.calendar import TICKS_PER_HOUR
from tests.grid.linear_program import cost_of, least_cost
from tests.making import SCRIPTED_GAMES
from tools.flow_problem import FlowProblem, FlowSolution


def as_flow(hour):
    """The hour's problem, and the solution that was played."""
    nodes = {}

    def columns(rows, width):
        return np.array(rows, np.int64).reshape(-1, width).T

    def row(places, most, price, played):
        ends = (nodes.setdefault(tuple(place), len(nodes)) for place in places)
        return [*ends, round(most * 1000), round(price * 100), round(played * 1000)]

    offers, bids = [], [row([c["at"]], c["demand"], c["value"], c["served"]) for c in hour["cities"]]
    for p in hour["plants"]:
        offers.append(row([p["at"]], p["floor"], 0, min(p["output"], p["floor"])))
        offers.append(
            row([p["at"]], p["available"] - p["floor"], p["offer"], max(p["output"] - p["floor"], 0))
        )
    for s in hour["stores"]:
        offers.append(row([s["at"]], s["can_release"], s["offer"], s["release"]))
        bids.append(row([s["at"]], s["can_charge"], s["bid"], s["charge"]))
    lines = [
        row([one["from"], one["to"]], one["capacity"], one["toll"], one["flow"]) for one in hour["lines"]
    ]
    (*lines, flow), (*offers, taken), (*bids, served) = (
        columns(lines, 5),
        columns(offers, 4),
        columns(bids, 4),
    )
    return FlowProblem(len(nodes), *lines, *offers, *bids), FlowSolution(flow, taken, served, None, None)


def check(hour):
    problem, solution = as_flow(hour)
    least = least_cost(problem)
    assert cost_of(problem, solution) == least, hour["hour"]
    node = hour["hour"] % len(hour["cities"])  # the cities are the first nodes
    city, more = hour["cities"][node], least_cost(problem, node)
    assert round(city["price"] * 100) == min(city["value"] * 100, np.inf if more is None else more - least)


@pytest.mark.parametrize("seed", range(4))
def test_each_hour_of_a_random_game_is_the_cheapest(seed):
    session, orders, length = SCRIPTED_GAMES["grid"](seed)
    for _ in range(length // TICKS_PER_HOUR):
        play_orders(session, orders, TICKS_PER_HOUR)
        check(session.report()["grid"])


def test_each_climate_has_an_open_level_whose_hours_are_the_cheapest(cli):
    levels = [
        row["id"] for row in json.loads(cli("level", "list", "--json").stdout) if row["group"] == "grid"
    ]
    assert len(levels) == len(climate_ids())
    for level in levels:
        assert cli("run", level, "--days", 3, "--hours", "hours").exit_code == 0
        hours = [json.loads(line) for line in Path("hours").read_text().splitlines()]
        assert [hour["hour"] for hour in hours] == list(range(72))
        for hour in hours[::7]:
            check(hour)
