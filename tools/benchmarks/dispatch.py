"""Dispatch: the live grid's solver against OR-Tools, in its worst hours, and on larger and smaller grids."""

import time
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

from mmv_arcade.engine.tiles import Ints
from tools.benchmarks.grid_levels import neighbours
from tools.benchmarks.timing import Row
from tools.flow_problem import FlowProblem, FlowSolution, solve

T = TypeVar("T")
BUILDINGS, DAYS = 2000, 7
CITY, THERMAL, SOLAR, WIND, BATTERY, SUBSTATION = range(6)
SHARES = (0.5, 0.15, 0.1, 0.1, 0.05, 0.1)
VALUES = (50_000, 100_000, 200_000)  # of a city, by priority
FUELS, RAMPS = (800, 2200, 4800, 9500), (0.05, 0.2, 0.6, 1.0)  # nuclear, coal, gas, peaker
HOMES = np.interp(np.arange(24), (0, 4, 8, 14, 19, 24), (0.75, 0.6, 1.1, 0.95, 1.6, 0.75))
WORKS = np.interp(np.arange(24), (0, 5, 9, 16, 20, 24), (0.4, 0.4, 1.8, 1.8, 0.6, 0.4))


def whole(*parts: np.ndarray) -> Ints:
    return np.concatenate(parts).astype(np.int64)


class Grid:
    """Buildings at random, joined to near neighbours by 1.3 lines each, and played hour by hour."""

    def __init__(self, buildings: int) -> None:
        self.luck = luck = np.random.default_rng(buildings)
        self.buildings, self.hour = buildings, 0
        self.place = place = luck.random((buildings, 2)) * 5 * buildings**0.5
        built = neighbours(luck, place, buildings * 13 // 10)
        pylon = luck.random(len(built)) < 0.4
        toll = np.ceil(np.hypot(*(place[built[:, 0]] - place[built[:, 1]]).T) * 1.3) * np.where(pylon, 20, 60)
        self.lines = np.array([*built.T, np.where(pylon, 120_000, 20_000), toll], np.int64)
        self.standing = np.ones(len(built), bool)

        kind = luck.choice(len(SHARES), buildings, p=SHARES)
        self.cities, self.thermal, self.solar, self.wind, self.batteries = (
            np.flatnonzero(kind == own) for own in (CITY, THERMAL, SOLAR, WIND, BATTERY)
        )
        self.size = luck.uniform(0.4, 1.6, buildings) * np.array((10, 42, 20, 20, 15, 0))[kind] * 1000
        self.is_works = luck.random(len(self.cities)) < 0.25
        self.value = luck.choice(VALUES, len(self.cities), p=(0.15, 0.7, 0.15))
        fuel = luck.choice(len(FUELS), len(self.thermal), p=(0.1, 0.35, 0.35, 0.2))
        self.offer = np.take(FUELS, fuel) * luck.uniform(0.9, 1.1, len(fuel))
        self.ramp = np.take(RAMPS, fuel) * self.size[self.thermal]
        self.ran, self.stored = self.size[self.thermal] / 2, 2 * self.size[self.batteries]
        self.charge_below = luck.uniform(1500, 3500, len(self.batteries))
        self.flow, self.potential = np.zeros(len(built), np.int64), np.zeros(buildings, np.int64)

    def weather(self, nodes: Ints, speed: float) -> np.ndarray:
        """From 0 to 1: fronts that cross the map, and gusts."""
        x, y = self.place[nodes].T
        fronts = np.sin(x / 23 - self.hour * speed) + np.sin(y / 17 + x / 41 - self.hour * speed * 0.6)
        return np.clip(0.45 + 0.22 * fronts + self.luck.normal(0, 0.04, len(nodes)), 0, 1)

    def problem(self) -> FlowProblem:
        clock, size = self.hour % 24, self.size
        curve = np.where(self.is_works, WORKS[clock], HOMES[clock])
        demand = size[self.cities] * curve * self.luck.normal(1, 0.02, len(curve))
        available = np.minimum(size[self.thermal], self.ran + self.ramp)
        self.floor = np.clip(self.ran - self.ramp, 0, available)
        sun = (
            size[self.solar] * max(0, np.sin((clock - 6) * np.pi / 12)) * self.weather(self.solar, 0.2) ** 0.5
        )
        wind = size[self.wind] * self.weather(self.wind, 0.3)
        rated = size[self.batteries]
        free = np.zeros(len(self.thermal) + len(sun) + len(wind))
        return FlowProblem(
            self.buildings,
            *np.ascontiguousarray(self.lines[:, self.standing]),
            whole(self.batteries, self.thermal, self.thermal, self.solar, self.wind),
            whole(np.minimum(rated, self.stored), available - self.floor, self.floor, sun, wind),
            whole(2 * self.charge_below, self.offer, free),
            whole(self.batteries, self.cities),
            whole(np.clip((4 * rated - self.stored) / 0.85, 0, rated), demand),
            whole(self.charge_below, self.value),
        )

    def play(self) -> tuple[FlowProblem, FlowSolution, float]:
        """One hour, and the milliseconds that its solve took."""
        problem = self.problem()
        solution, took = timed(solve, problem, self.flow[self.standing], self.potential)
        self.flow[:] = 0
        self.flow[self.standing], self.potential = solution.line_flow, solution.potential
        stores = len(self.batteries)
        self.stored += 0.85 * solution.bid_served[:stores] - solution.offer_taken[:stores]
        above, within = solution.offer_taken[stores:][: 2 * len(self.thermal)].reshape(2, -1)
        self.ran = np.maximum(self.floor, above + within)
        self.hour += 1
        return problem, solution, took


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    """Its result, and its milliseconds of CPU."""
    started = time.thread_time()
    result = work(*arguments)
    return result, (time.thread_time() - started) * 1000


def cost(problem: FlowProblem, solution: FlowSolution) -> int:
    paid = problem.offer_price @ solution.offer_taken + problem.line_toll @ np.abs(solution.line_flow)
    return int(paid - problem.bid_price @ solution.bid_served)


def or_tools(problem: FlowProblem) -> int:
    """The least cost, by OR-Tools' vectorised calls. It reads the flows back, but finds no prices."""
    offers, bids = (
        np.full_like(problem.offer_node, problem.nodes),
        np.full_like(problem.bid_node, problem.nodes),
    )
    solver = SimpleMinCostFlow()
    arcs = solver.add_arcs_with_capacity_and_unit_cost(
        np.concatenate((problem.line_from, problem.line_to, offers, problem.bid_node)),
        np.concatenate((problem.line_to, problem.line_from, problem.offer_node, bids)),
        np.concatenate((problem.line_capacity,) * 2 + (problem.offer_capacity, problem.bid_capacity)),
        np.concatenate((problem.line_toll,) * 2 + (problem.offer_price, -problem.bid_price)),
    )
    assert solver.solve() == solver.OPTIMAL
    solver.flows(arcs)
    return solver.optimal_cost()


def rows() -> Iterator[Row]:
    grid, large, small, changing = (Grid(size) for size in (BUILDINGS, 10 * BUILDINGS, 60, BUILDINGS))
    warm, cold, theirs, larger, smaller, changed, full, short = ([] for _ in range(8))
    for own in (grid, large, small, changing):
        own.play()  # the first hour is a cold start
    for _ in range(DAYS):  # they take turns by the day, so that a slow spell of the machine slows them all
        for problem, solution, took in [grid.play() for _ in range(24)]:
            warm.append(took)
            zeros = np.zeros_like(solution.line_flow), np.zeros_like(solution.potential)
            cold.append(timed(solve, problem, *zeros)[1])
            least, took = timed(or_tools, problem)
            theirs.append(took)
            assert least == cost(problem, solution)
            full.append(np.mean(np.abs(solution.line_flow) == problem.line_capacity))
            short.append(np.mean((solution.bid_served < problem.bid_capacity)[len(grid.batteries) :]))
        larger += [large.play()[2] for _ in range(24)]
        smaller += [small.play()[2] for _ in range(24)]
        for hour in range(24):  # the busiest line is lost, and an hour later it is built again
            changing.standing[:] = True
            changing.standing[np.abs(changing.flow).argmax()] = hour % 2
            changed.append(changing.play()[2])

    ours, baseline = np.median(warm), np.median(theirs)
    figures = (
        f"{ours:.2f} ms, or {np.median(cold):.2f} ms from nothing; OR-Tools {baseline:.1f} ms; "
        f"{np.mean(full):.0%} of lines are full, and up to {max(short):.0%} of cities are short"
    )
    yield Row("Dispatch, 2,000 buildings and 2,600 lines, the median hour", figures, baseline / ours, 20)
    for work, times in (("", warm), (", a line lost or added each hour", changed)):
        figures = f"the worst of {len(times)} hours took {max(times):.2f} ms"
        yield Row(f"Dispatch, 99th percentile{work}", figures, np.percentile(times, 99), 5, True, " ms")
    median = np.median(larger)
    yield Row("Dispatch, ten times the network", f"{median:.1f} ms", median / ours, 15, at_most=True)
    figures = "the median hour, with the checks and Python's overhead"
    yield Row("Dispatch, 60 buildings", figures, np.median(smaller) * 1000, 100, True, " µs")
