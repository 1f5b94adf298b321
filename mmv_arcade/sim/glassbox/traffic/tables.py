"""The layout of traffic's arrays, and a network as the graph that they are indexed by.

Link 4n + d leaves node n in direction d: north, west, east or south. Each link has two queues. Queue k holds
the agents on link k. Queue k + the number of links is its driveway: those that wait to start on it.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.engine.jit import ArrayType, Records
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.glassbox.cells import OFF_THE_MAP
from mmv_arcade.sim.glassbox.networks import Network

HOUR = 10  # ticks
PARTS = 256  # a link's delay is in ticks times this, and its flow in agents times this
FLOW_TICKS = 128  # over which a link's flow is averaged
MOST_DELAY = 2**19
NO_NODE = -1

AGENT = np.dtype(
    [
        ("rule", np.int32),  # by its index in the script's `agent_orders`
        ("home", np.int32),  # an entity, like the sink
        ("sink", np.int32),
        ("left", np.int32),  # the tick in which it was sent
        ("ready", np.int32),  # the tick from which it may move on
        ("step", np.int32),  # where its path is, in the array of steps: the way out of its tile
        ("last_step", np.int32),  # and the way into its sink
        ("pace", np.int32),  # ticks for a tile; this and the rest are not saved
        ("bin", np.int32),  # that takes its load
        ("queue", np.int32),  # that it is in
        ("behind", np.uint32),  # the next agent in its queue; numba indexes faster with no sign
    ]
)
SAVED_FIELDS = ("rule", "home", "sink", "left", "ready", "step", "last_step")

QUEUE = np.dtype([("first", np.uint32), ("last", np.uint32), ("count", np.int32)])

LINK = np.dtype(
    [
        ("used", np.int32),  # of this tick's capacity: an agent uses HOUR, and each tick gives C back
        ("stuck", np.int32),  # ticks for which its first agent has found the next link full
        ("stuck_outside", np.int32),  # the same for the first in its driveway
        ("delay", np.int32),  # the recent wait on it
        ("flow", np.int32),  # the agents that left it lately
    ]
)


Agents = Annotated[Records, ArrayType(AGENT)]  # the first is never used, so that 0 is no agent
Queues = Annotated[Records, ArrayType(QUEUE)]
Links = Annotated[Records, ArrayType(LINK)]
Steps = Annotated[NDArray[np.uint8], ArrayType(np.uint8)]  # directions
Table = Annotated[Ints, ArrayType(np.int64, 2)]


class RoadGraph(NamedTuple):
    """A network's nodes and links. It is never changed, so forks of a game share it."""

    network: Network
    cells: Ints  # by node
    nodes: Ints  # by cell, with one more for OFF_THE_MAP
    exits: Ints  # by link: the cell that it leads to
    ahead: Ints  # and that cell's node, or NO_NODE

    @classmethod
    def of(cls, network: Network) -> "RoadGraph":
        cells, nodes = np.flatnonzero(network.laid), np.full(network.grid.size + 1, NO_NODE)
        nodes[cells] = np.arange(len(cells))
        exits = network.grid.beside(cells).ravel()
        assert nodes[OFF_THE_MAP] == NO_NODE
        return cls(network, cells, nodes, exits, nodes[exits])

    def links_at(self, places: Ints) -> Ints:
        """The links for these places, each 4 * cell + direction; below 0 where there is no network."""
        links: Ints = self.nodes[places // 4] * 4 + places % 4
        return links

    def places_of(self, links: Ints) -> Ints:
        places: Ints = self.cells[links // 4] * 4 + links % 4
        return places


class Listing(NamedTuple):
    """Agents in the order of their queues, each from front to back."""

    agents: Records
    places: Ints  # 4 * cell + direction
    outside: NDArray[np.bool_]  # whether it is still in a driveway

    def only(self, which: Any) -> "Listing":
        return Listing(self.agents[which], self.places[which], self.outside[which])
