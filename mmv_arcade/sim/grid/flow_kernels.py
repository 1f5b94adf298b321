"""The loops of the minimum-cost flow solver, in the plain Python that numba compiles.

Lines, offers and bids are all edges of one graph. Offers leave one extra node, the outside, and bids enter
it at a negative cost. An edge is kept as two arcs, one from each end, whose flows are opposite.

Each node has a potential, which is its price. An arc's reduced cost is the cost of sending one more unit
along it, less the rise in potential. A flow is the cheapest if every node balances and no arc with room has
a negative reduced cost. `warm_start` makes the second true, and `push_along_trees` and `balance` keep it
true while they make the first true. This is the successive shortest path algorithm.

The outside is the last node. It need not balance, and its potential stays 0. Other potentials stay between 0
and the ceiling, since a search never goes further than it takes to undo the flow that upset its node.

numba's cache notices changes to this file only, so the kernels take nothing from other modules.
"""

from typing import Any, TypeVar, cast

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from mmv_arcade.engine.tiles import Ints

Records = NDArray[Any]
Record = Any  # one row of them, which writes through

INDEX = np.int32
NODE = np.dtype(
    (
        np.record,
        [
            ("potential", np.int64),
            ("excess", np.int64),  # what comes in, less what goes out
            ("distance", np.int64),
            ("first_arc", INDEX),
            ("end_arc", INDEX),
            ("parent_arc", INDEX),  # the arc that the search came by
            ("seen", INDEX),
        ],
    )
)
ARC = np.dtype(
    (
        np.record,
        [
            ("flow", np.int64),
            ("least", np.int64),
            ("most", np.int64),
            ("toll", np.int64),  # the edge costs toll * abs(flow)
            ("head", INDEX),
            ("twin", INDEX),  # the same edge, from its other end
        ],
    )
)
HEAP_ENTRY = np.dtype((np.record, [("distance", np.int64), ("key", INDEX), ("padding", INDEX)]))

F = TypeVar("F")


def helper(function: F) -> F:
    """Let compiled kernels call this function, which stays plain Python."""
    register: Any = register_jitable
    return cast(F, register(function))


@helper
def room(arc: Record, sign: int) -> int:
    """How much can go along the arc (sign 1) or against it (-1) before it is full or its cost changes."""
    limit = arc.most if sign > 0 else -arc.least
    flow = sign * arc.flow
    amount: int = -flow if flow < 0 else limit - flow
    return amount


@helper
def marginal_cost(arc: Record, sign: int) -> int:
    """The cost of one more unit along the arc or against it. Undoing flow refunds the toll."""
    toll: int = arc.toll
    return -toll if sign * arc.flow < 0 else toll


@helper
def tight_range(arc: Record, rise: int) -> tuple[int, int]:
    """The least and the most flow that are optimal, where the potential rises so much along the arc."""
    forward, backward = rise - arc.toll, -rise - arc.toll  # what a unit gains, each way
    low = (arc.most if forward > 0 else 0) + (arc.least if backward >= 0 else 0)
    high = (arc.most if forward >= 0 else 0) + (arc.least if backward > 0 else 0)
    return low, high


@helper
def push(nodes: Records, arcs: Records, arc: Record, amount: int) -> None:
    """Add to the flow along an arc."""
    twin = arcs[arc.twin]
    arc.flow += amount
    twin.flow -= amount
    nodes[arc.head].excess += amount
    nodes[twin.head].excess -= amount


@helper
def heap_push(heap: Records, size: int, distance: int, key: int) -> int:
    """Add to a binary min-heap, and return its new size."""
    hole = size
    while hole:
        parent = (hole - 1) >> 1
        if heap[parent].distance <= distance:
            break
        heap[hole] = heap[parent]
        hole = parent
    heap[hole].distance, heap[hole].key = distance, key
    return size + 1


@helper
def heap_pop(heap: Records, size: int) -> tuple[int, int, int]:
    """Take the nearest from a binary min-heap: its distance, its key, and the heap's new size."""
    distance, key = heap[0].distance, heap[0].key
    size -= 1
    hole = 0
    while 2 * hole + 1 < size:
        child = 2 * hole + 1
        child += heap[child + 1].distance < heap[child].distance
        if heap[child].distance >= heap[size].distance:
            break
        heap[hole] = heap[child]
        hole = child
    heap[hole] = heap[size]
    return distance, key, size


def first_outside(values: Ints, most: int) -> int:
    """The index of the first value that is not from 0 to `most`, or -1."""
    for index in range(len(values)):
        if not 0 <= values[index] <= most:
            return index
    return -1


def build_graph(
    nodes: Records, arcs: Records, tail: Ints, head: Ints, capacity: Ints, toll: Ints, edge_arc: Ints
) -> None:
    """Fill zeroed nodes and arcs, with each node's arcs side by side. `edge_arc` gets each edge's own."""
    outside = len(nodes) - 1
    for edge in range(len(tail)):
        nodes[tail[edge]].end_arc += 1
        nodes[head[edge]].end_arc += 1
    total = 0
    for node in nodes:
        degree = node.end_arc
        node.first_arc = node.end_arc = total
        total += degree
    for edge in range(len(tail)):
        start, end = nodes[tail[edge]], nodes[head[edge]]
        edge_arc[edge] = along = start.end_arc
        start.end_arc += 1
        against = end.end_arc
        end.end_arc += 1
        arc, twin = arcs[along], arcs[against]
        arc.head, arc.twin, arc.toll = head[edge], against, toll[edge]
        twin.head, twin.twin, twin.toll = tail[edge], along, toll[edge]
        arc.most, twin.least = capacity[edge], -capacity[edge]
        if tail[edge] != outside and head[edge] != outside:
            arc.least, twin.most = -capacity[edge], capacity[edge]


def warm_start(
    nodes: Records, arcs: Records, edge_arc: Ints, last_flow: Ints, last_potential: Ints, ceiling: int
) -> None:
    """Take the last potentials, and give each edge the flow nearest to its last that they allow."""
    for index in range(len(last_potential)):
        nodes[index].potential = min(max(last_potential[index], 0), ceiling)
    for edge in range(len(edge_arc)):
        arc = arcs[edge_arc[edge]]
        low, high = tight_range(arc, nodes[arc.head].potential - nodes[arcs[arc.twin].head].potential)
        last = last_flow[edge] if edge < len(last_flow) else 0
        push(nodes, arcs, arc, min(max(last, low), high))


def push_along_trees(nodes: Records, arcs: Records, order: Ints) -> None:
    """Pass each node's excess towards the outside, as far as it can go with no change of price.

    Arcs of zero reduced cost join each node to the offer or bid that sets its price. One pass from the
    leaves of those trees settles most of an hour's change in demand, which would take a search for each city.
    """
    count = 0
    for root in range(len(nodes) - 1, -1, -1):
        if nodes[root].seen:
            continue
        nodes[root].seen = 1
        order[count] = root
        start = visited = count
        count += 1
        while visited < count:
            node = nodes[order[visited]]
            visited += 1
            for index in range(node.first_arc, node.end_arc):
                arc = arcs[index]
                child = nodes[arc.head]
                low, high = tight_range(arc, child.potential - node.potential)
                if low < high and not child.seen:
                    child.seen, child.parent_arc = 1, index
                    order[count] = arc.head
                    count += 1
        for place in range(count - 1, start, -1):
            node = nodes[order[place]]
            arc = arcs[node.parent_arc]
            low, high = tight_range(arc, node.potential - nodes[arcs[arc.twin].head].potential)
            push(nodes, arcs, arc, min(max(arc.flow - node.excess, low), high) - arc.flow)
    for node in nodes:
        node.seen = 0


@helper
def augment(nodes: Records, arcs: Records, source: int, last_arc: int, sign: int) -> bool:
    """Move all that fits between the source and the end of a path. Return whether its search can go on."""
    last = arcs[last_arc]
    amount: int = room(last, sign)
    narrowest: int = sign * nodes[source].excess
    if last.head != len(nodes) - 1:
        amount = min(amount, -sign * nodes[last.head].excess)
        narrowest = min(narrowest, room(last, sign))
    at = arcs[last.twin].head
    while at != source:
        arc = arcs[nodes[at].parent_arc]
        narrowest = min(narrowest, room(arc, sign))
        at = arcs[arc.twin].head
    amount = min(amount, narrowest)
    push(nodes, arcs, last, sign * amount)
    at = arcs[last.twin].head
    while at != source:
        arc = arcs[nodes[at].parent_arc]
        push(nodes, arcs, arc, sign * amount)
        at = arcs[arc.twin].head
    return amount < narrowest


def balance(nodes: Records, arcs: Records, heap: Records, settled: Ints) -> None:
    """Send each node's excess by the cheapest paths, or fetch what it lacks, until all balance.

    Each search is Dijkstra's, on reduced costs. It takes what it can from each offer, bid or opposite excess
    that it meets, and stops once its node balances or a line on the way runs out of room. So it stays local.
    """
    outside = len(nodes) - 1
    for source in range(outside):
        while nodes[source].excess:
            sign = 1 if nodes[source].excess > 0 else -1
            nodes[source].seen, nodes[source].distance = 1, 0
            settled[0] = source
            count, scanned, size, distance = 1, 0, 0, 0
            going = True
            while going:
                if scanned < count:
                    node = nodes[settled[scanned]]
                    scanned += 1
                    for index in range(node.first_arc, node.end_arc):
                        arc = arcs[index]
                        other = nodes[arc.head]
                        if other.seen or not room(arc, sign):
                            continue
                        reduced = marginal_cost(arc, sign) - sign * (other.potential - node.potential)
                        if reduced == 0 and arc.head != outside and sign * other.excess >= 0:
                            other.seen, other.distance, other.parent_arc = 1, distance, index
                            settled[count] = arc.head
                            count += 1
                        else:
                            size = heap_push(heap, size, distance + reduced, index)
                    if size == 0 or heap[0].distance > distance:
                        continue
                distance, index, size = heap_pop(heap, size)
                arc = arcs[index]
                other = nodes[arc.head]
                if other.seen:
                    continue
                if arc.head == outside or sign * other.excess < 0:
                    going = augment(nodes, arcs, source, index, sign)
                if arc.head != outside:
                    other.seen, other.distance, other.parent_arc = 1, distance, index
                    settled[count] = arc.head
                    count += 1
            for place in range(count):
                node = nodes[settled[place]]
                node.potential -= sign * (distance - node.distance)
                node.seen = 0


def find_prices(nodes: Records, arcs: Records, heap: Records, stack: Ints, ceiling: int) -> None:
    """Raise each potential to the cost of the cheapest path from the outside, or to the ceiling."""
    for node in nodes:
        node.distance = ceiling - node.potential
    outside = len(nodes) - 1
    nodes[outside].distance = 0
    size = heap_push(heap, 0, 0, outside)
    while size:
        distance, stack[0], size = heap_pop(heap, size)
        depth = 1 if distance == nodes[stack[0]].distance else 0
        while depth:  # most arcs that are taken add no distance, and need no heap
            depth -= 1
            node = nodes[stack[depth]]
            for index in range(node.first_arc, node.end_arc):
                arc = arcs[index]
                other = nodes[arc.head]
                reduced = marginal_cost(arc, 1) - (other.potential - node.potential)
                if room(arc, 1) and distance + reduced < other.distance:
                    other.distance = distance + reduced
                    if reduced:
                        size = heap_push(heap, size, other.distance, arc.head)
                    else:
                        stack[depth] = arc.head
                        depth += 1
    for node in nodes:
        node.potential += node.distance


def label_islands(root: Ints, one: Ints, other: Ints) -> None:
    """Union-find. `root` starts as each node's own number, and ends as the least that edges join it to."""
    for edge in range(len(one)):
        first, second = one[edge], other[edge]
        while (
            root[first] != root[second]
        ):  # Rem's algorithm: climb from the larger, and point it at the smaller
            if root[first] < root[second]:
                first, second = second, first
            above, root[first] = root[first], root[second]
            first = above
    for node in range(len(root)):
        root[node] = root[root[node]]
