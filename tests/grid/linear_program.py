"""An independent judge of dispatch: the same problem as a linear program, solved by HiGHS."""

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import coo_array


def least_cost(problem, extra_demand_at=None):
    """None if the extra unit, which must be delivered, cannot be."""
    lines, offers, bids = len(problem.line_from), len(problem.offer_node), len(problem.bid_node)
    there, back = np.arange(lines), lines + np.arange(lines)
    entries = [
        (problem.line_to, there, 1),
        (problem.line_from, there, -1),
        (problem.line_from, back, 1),
        (problem.line_to, back, -1),
        (problem.offer_node, 2 * lines + np.arange(offers), 1),
        (problem.bid_node, 2 * lines + offers + np.arange(bids), -1),
    ]
    rows, columns, signs = (
        np.concatenate(part) for part in zip(*(np.broadcast_arrays(*e) for e in entries), strict=True)
    )
    costs = np.concatenate(
        [problem.line_toll, problem.line_toll, problem.offer_price, -problem.bid_price, [0]]
    )
    most = np.concatenate([*[problem.line_capacity] * 2, problem.offer_capacity, problem.bid_capacity, [0]])
    balance = np.arange(problem.nodes) == extra_demand_at
    matrix = coo_array((signs, (rows, columns)), (problem.nodes, len(costs)))
    result = linprog(costs, A_eq=matrix, b_eq=balance, bounds=np.column_stack([0 * most, most]))
    return round(result.fun) if result.success else None


def cost_of(problem, solution):
    """Of a solution, which must keep every limit and balance at every node."""
    flow, taken, served = solution.line_flow, solution.offer_taken, solution.bid_served
    assert (abs(flow) <= problem.line_capacity).all()
    assert ((taken >= 0) & (taken <= problem.offer_capacity)).all()
    assert ((served >= 0) & (served <= problem.bid_capacity)).all()
    excess = np.zeros(problem.nodes, dtype=np.int64)
    for nodes, amounts in (
        (problem.line_to, flow),
        (problem.line_from, -flow),
        (problem.offer_node, taken),
        (problem.bid_node, -served),
    ):
        np.add.at(excess, nodes, amounts)
    assert not excess.any()
    paid = zip(
        [*problem.line_toll, *problem.offer_price, *-problem.bid_price],
        [*abs(flow), *taken, *served],
        strict=True,
    )
    return sum(int(price) * int(amount) for price, amount in paid)
