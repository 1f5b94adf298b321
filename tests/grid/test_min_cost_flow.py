"""The dispatch solver against a linear program, on seeded random networks."""

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from mmv_arcade.sim.grid.min_cost_flow import MAX_CAPACITY, MAX_PRICE, NO_PRICE, find_islands, solve_edges
from tests.grid.linear_program import cost_of, least_cost
from tools.flow_problem import FlowProblem, solve


def random_problem(random, nodes, most):
    """A small `most` makes many ties, and many empty or full lines."""
    lines, offers, bids = random.integers(0, 2 * nodes, 3)
    starts = random.integers(0, nodes, lines)
    ends = (starts + random.integers(1, nodes, lines)) % nodes
    return FlowProblem(
        nodes,
        starts,
        ends,
        *random.integers(0, most, (2, lines)),
        random.integers(0, nodes, offers),
        *random.integers(0, most, (2, offers)),
        random.integers(0, nodes, bids),
        random.integers(0, most, bids),
        random.integers(0, 4 * most, bids),
    )


def cold(problem):
    return np.zeros(len(problem.line_from), np.int64), np.zeros(problem.nodes, np.int64)


@pytest.mark.parametrize("most", [3, 20, 5000])
def test_any_start_gives_the_least_cost(most):
    random = np.random.default_rng(most)
    for _ in range(60):
        problem = random_problem(random, int(random.integers(2, 30)), most)
        least, first = least_cost(problem), solve(problem, *cold(problem))
        wild = (
            random.integers(-2 * most, 2 * most, len(first.line_flow)),
            random.integers(-most, most << 21, problem.nodes),
        )
        for start in (cold(problem), (first.line_flow, first.potential), wild):
            solution = solve(problem, *start)
            assert cost_of(problem, solution) == least
            assert solution.price.tolist() == first.price.tolist()


def test_a_price_is_what_one_more_unit_costs():
    random = np.random.default_rng(1)
    for _ in range(30):
        problem = random_problem(random, 6, 12)
        least = least_cost(problem)
        for node, price in enumerate(solve(problem, *cold(problem)).price):
            more = least_cost(problem, node)
            assert price == (NO_PRICE if more is None else more - least)


def test_the_compiled_solver_agrees_with_its_source_run_as_python():
    random = np.random.default_rng(2)
    for _ in range(20):
        problem = random_problem(random, 12, 6)
        compiled, plain = solve(problem, *cold(problem)), solve(problem, *cold(problem), solve_edges)
        assert [column.tolist() for column in compiled] == [column.tolist() for column in plain]


def chain(nodes, toll, price):
    """An offer at one end of a row of lines, and a bid at the other."""
    ints = lambda *values: np.array(values, np.int64)  # noqa: E731
    lines = (
        np.arange(nodes - 1),
        np.arange(1, nodes),
        np.full(nodes - 1, MAX_CAPACITY),
        np.full(nodes - 1, toll),
    )
    return FlowProblem(
        nodes, *lines, ints(0), ints(MAX_CAPACITY), ints(1), ints(nodes - 1), ints(MAX_CAPACITY), ints(price)
    )


def test_the_largest_numbers_do_not_wrap():
    problem = chain(1000, MAX_PRICE, MAX_PRICE)
    solution = solve(problem, *cold(problem))
    assert solution.bid_served.tolist() == [0]
    assert solution.price[-1] == 1 + 999 * MAX_PRICE
    problem = chain(1000, 1, MAX_PRICE)
    assert solve(problem, *cold(problem)).bid_served.tolist() == [MAX_CAPACITY]


def test_numbers_past_the_limits_are_refused():
    problem = chain(3, 1, MAX_PRICE + 1)
    with pytest.raises(OverflowError, match=r"bid_price\[0\]"):
        solve(problem, *cold(problem))
    with pytest.raises(ValueError, match="line_to"):
        solve(problem._replace(line_to=np.array([1, 3])), *cold(problem))


def test_islands_are_the_connected_components():
    random = np.random.default_rng(3)
    for lines in range(0, 200, 2):
        ends = random.integers(0, 80, (2, lines))
        _, labels = connected_components(coo_array((np.ones(lines), tuple(ends)), (80, 80)), directed=False)
        assert find_islands(80, *ends).tolist() == [labels.tolist().index(label) for label in labels]
