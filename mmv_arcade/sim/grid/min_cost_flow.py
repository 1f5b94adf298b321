"""An hour's dispatch as a minimum-cost flow, solved exactly in integers from the last hour's answer.

Quantities are thousandths of a MW, and costs are cents a MWh. The algorithm is in `flow_kernels`, which is
imported, with numba, only when it is first needed.
"""

from collections.abc import Callable
from threading import Lock
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from mmv_arcade.engine.tiles import Ints

# Within these limits no sum passes 2**63, where compiled integers wrap.
MAX_NODES = 100_000
MAX_EDGES = 1_000_000  # lines, offers and bids together
MAX_CAPACITY = 10**12
MAX_PRICE = 10**12  # and toll
NO_PRICE = 2**62  # above every price, so min(price, value) needs no special case

# Each cost is multiplied by this, and each line and offer then costs 1 more. So of the cheapest flows the
# solver finds one that moves the least power, and a whole path's added 1s still round away.
_SCALE = 2**18
_CEILING = (MAX_PRICE + 1) * _SCALE  # of potentials: no bid is worth this much


class FlowProblem(NamedTuple):
    """A network for one hour. Every array is int64, and no value is negative."""

    nodes: int
    # A line carries up to its capacity either way, and each unit pays its toll.
    line_from: Ints
    line_to: Ints
    line_capacity: Ints
    line_toll: Ints
    # An offer may put up to its capacity in, and each unit costs its price.
    offer_node: Ints
    offer_capacity: Ints
    offer_price: Ints
    # A bid may take up to its capacity out, and each unit is worth its price.
    bid_node: Ints
    bid_capacity: Ints
    bid_price: Ints


class FlowSolution(NamedTuple):
    """The flows of least cost, and the prices that go with them."""

    line_flow: Ints  # above 0 from line_from to line_to
    offer_taken: Ints
    bid_served: Ints
    price: Ints  # by node: what one more unit that must be delivered there adds to the cost, or NO_PRICE
    potential: Ints  # by node, for the next solve: from 0 to 2**58


_compiled = SimpleNamespace()
_compiling = Lock()


def is_ready() -> bool:
    """Whether `solve` can start at once, with nothing to compile or load."""
    return bool(vars(_compiled))


def prepare(progress: Callable[[float], None] | None = None) -> None:
    """Compile the kernels, or load them from the cache, reporting the share done. Any thread may call it."""
    report = progress or (lambda share: None)
    with _compiling:
        if not is_ready():
            report(0.0)
            from mmv_arcade.engine.jit import compile_kernel
            from mmv_arcade.sim.grid import flow_kernels

            nodes, arcs = np.empty(0, flow_kernels.NODE), np.empty(0, flow_kernels.ARC)
            heap, ints = np.empty(0, flow_kernels.HEAP_ENTRY), np.empty(0, np.int64)
            given = np.empty(4, np.int64)[::2]  # the caller's arrays may be strided, or read-only
            given.flags.writeable = False
            examples = {
                "first_outside": (given, 0),
                "build_graph": (nodes, arcs, ints, ints, ints, ints, ints),
                "warm_start": (nodes, arcs, ints, given, given, 0),
                "push_along_trees": (nodes, arcs, ints),
                "balance": (nodes, arcs, heap, ints),
                "find_prices": (nodes, arcs, heap, ints, 0),
                "label_islands": (ints, given, given),
            }
            kernels = {}
            for done, (name, arguments) in enumerate(examples.items(), start=1):
                report(done / (len(examples) + 1))
                kernels[name] = compile_kernel(getattr(flow_kernels, name), *arguments)
            vars(_compiled).update(vars(flow_kernels) | kernels)
    report(1.0)


def solve(problem: FlowProblem, last_flow: Ints, last_potential: Ints) -> FlowSolution:
    """Minimise offers + toll * |flow| - bids served, and among such flows the power that is moved.

    Any last flows (by line) and potentials (by node) give an optimum. The last hour's give it sooner, and
    decide the ties that are left. Raises OverflowError past the MAX_ limits, and ValueError for a
    negative value, an unknown node or arrays of unequal lengths.
    """
    if not is_ready():
        prepare()
    return solve_with(_compiled, problem, last_flow, last_potential)


def find_islands(nodes: int, one: Ints, other: Ints) -> Ints:
    """For each node, the least node that it is joined to. The two arrays are the ends of the lines."""
    if not is_ready():
        prepare()
    root = np.arange(nodes, dtype=np.int64)
    _compiled.label_islands(root, one, other)
    return root


def solve_with(kernels: Any, problem: FlowProblem, last_flow: Ints, last_potential: Ints) -> FlowSolution:
    """`solve`, with compiled kernels or with the module `flow_kernels` as it is written."""
    _validate(kernels, problem, last_flow, last_potential)
    outside = problem.nodes
    lines, offers, bids = len(problem.line_from), len(problem.offer_node), len(problem.bid_node)
    edges = lines + offers + bids
    tail = np.concatenate((problem.line_from, problem.offer_node, problem.bid_node))
    head = np.concatenate((problem.line_to, problem.offer_node, problem.bid_node))
    tail[lines : lines + offers] = head[lines + offers :] = outside
    capacity = np.concatenate((problem.line_capacity, problem.offer_capacity, problem.bid_capacity))
    toll = np.concatenate((problem.line_toll, problem.offer_price, -problem.bid_price)) * _SCALE
    toll[: lines + offers] += 1

    nodes, arcs = np.zeros(outside + 1, kernels.NODE), np.zeros(2 * edges, kernels.ARC)
    heap, queue = np.empty(2 * edges + 1, kernels.HEAP_ENTRY), np.empty(outside + 1, np.int64)
    edge_arc = np.empty(edges, np.int64)
    kernels.build_graph(nodes, arcs, tail, head, capacity, toll, edge_arc)
    kernels.warm_start(nodes, arcs, edge_arc, last_flow, last_potential, _CEILING)
    kernels.push_along_trees(nodes, arcs, queue)
    kernels.balance(nodes, arcs, heap, queue)
    kernels.find_prices(nodes, arcs, heap, queue, _CEILING)

    flow = arcs["flow"][edge_arc]
    potential = nodes["potential"][:outside].copy()
    price = _to_cents(potential)
    if np.count_nonzero(potential == _CEILING):
        # Those nodes are cut off, or dearer than any bid. Their paths could wrap unless summed in cents.
        nodes["potential"], arcs["toll"] = _to_cents(nodes["potential"]), _to_cents(arcs["toll"])
        kernels.find_prices(nodes, arcs, heap, queue, NO_PRICE)
        price = nodes["potential"][:outside].copy()
    return FlowSolution(flow[:lines], flow[lines : lines + offers], flow[lines + offers :], price, potential)


def _to_cents(scaled: Ints) -> Ints:
    return (scaled + _SCALE // 2) // _SCALE


def _validate(kernels: Any, problem: FlowProblem, last_flow: Ints, last_potential: Ints) -> None:
    """Refuse what would make compiled code wrap, or read past the end of an array."""
    nodes = problem.nodes
    lines, offers, bids = len(problem.line_from), len(problem.offer_node), len(problem.bid_node)
    if nodes > MAX_NODES:
        raise OverflowError(f"There are {nodes:,} nodes, and the limit is {MAX_NODES:,}.")
    if (edges := lines + offers + bids) > MAX_EDGES:
        raise OverflowError(f"There are {edges:,} lines, offers and bids, and the limit is {MAX_EDGES:,}.")
    for name, values, length, most in (
        ("last_flow", last_flow, lines, None),
        ("last_potential", last_potential, nodes, None),
        ("line_from", problem.line_from, lines, nodes - 1),
        ("line_to", problem.line_to, lines, nodes - 1),
        ("line_capacity", problem.line_capacity, lines, MAX_CAPACITY),
        ("line_toll", problem.line_toll, lines, MAX_PRICE),
        ("offer_node", problem.offer_node, offers, nodes - 1),
        ("offer_capacity", problem.offer_capacity, offers, MAX_CAPACITY),
        ("offer_price", problem.offer_price, offers, MAX_PRICE),
        ("bid_node", problem.bid_node, bids, nodes - 1),
        ("bid_capacity", problem.bid_capacity, bids, MAX_CAPACITY),
        ("bid_price", problem.bid_price, bids, MAX_PRICE),
    ):
        if values.shape != (length,) or values.dtype != np.int64:
            raise ValueError(f"{name} must be {length} of int64, not {values.shape} of {values.dtype}.")
        if most is not None and (index := kernels.first_outside(values, most)) >= 0:
            error = OverflowError if values[index] > most >= nodes else ValueError
            raise error(f"{name}[{index}] is {values[index]:,}, and must be from 0 to {most:,}.")
