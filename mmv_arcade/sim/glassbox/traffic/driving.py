"""Moving traffic, delivering its loads, and rerouting the agents whose path or sink is gone."""

import esper
import numpy as np

from mmv_arcade.engine.bins import Bins, BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.jit import Records
from mmv_arcade.engine.world import Entity, World
from mmv_arcade.sim.glassbox.agents import AgentTable
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.traffic.booking import TripBooker, queues_of
from mmv_arcade.sim.glassbox.traffic.queues import STRANDED, LinkQueues, Traffic
from mmv_arcade.sim.glassbox.traffic.tables import Listing
from mmv_arcade.sim.glassbox.travel import RETRY_TICKS
from mmv_arcade.sim.glassbox.unit_table import NO_BIN, NO_UNIT, UnitTable
from mmv_arcade.sim.glassbox.work_budget import WorkBudget

REROUTE_NODES = 2_000_000  # stranded agents that retry in one tick, times the network's tiles


def create_traffic(script: Script, layers: Layers) -> Traffic:
    orders = [rule.agent_order for rule in script.agent_orders if rule.agent_order]
    return Traffic(
        {
            name: LinkQueues(
                layers.networks[name],
                max((script.agents[o.agent].ticks_per_tile for o in orders if o.network == name), default=1),
            )
            for name, kind in script.networks.items()
            if kind.capacity and not kind.joins
        }
    )


class MoveTraffic(esper.Processor):
    def process(self, world: World) -> None:
        traffic, tick = world.resource(Traffic), world.resource(Clock).tick
        for name in traffic.networks:
            queues = queues_of(world, name)
            if queues.stranded.size:
                _reroute(world, queues, tick)
            if (arrivals := queues.move(tick)).size:
                traffic.trips += len(arrivals)
                _deliver(world, arrivals, tick)


def follow_networks(world: World) -> None:
    """Bring traffic up to date after tiles are laid or cleared. Agents whose path is cut are stranded."""
    for name, queues in world.resource(Traffic).networks.items():
        if (network := world.resource(Layers).networks[name]) is not queues.graph.network:
            _strand(world, queues, queues.change_network(network))


def lose_unit(world: World, entity: Entity) -> None:
    """Strand the agents that are bound for a unit. Call it before the unit is removed."""
    if any(map(world.resource(BinTable).reserved, world.get(entity, Bins).named.values())):
        for queues in world.resource(Traffic).networks.values():
            _strand(world, queues, queues.remove_bound_for(entity))


def _deliver(world: World, arrivals: Records, tick: int) -> None:
    loads = world.resource(AgentTable).loads.take(arrivals["rule"])
    world.resource(BinTable).deliver(arrivals["bin"].astype(np.int64), loads)
    for number, timer in world.resource(Script).timers.items():
        if (timed := arrivals.take(np.flatnonzero(arrivals["rule"] == number))).size:
            _note_times(world, timed, timer, tick)


def _note_times(world: World, arrivals: Records, timer: str, tick: int) -> None:
    """Put each trip's ticks in its sender's bin. Of two that arrive together, the longer counts."""
    units, by_age = world.resource(UnitTable), np.argsort(arrivals["left"], kind="stable")
    homes, oldest = np.unique(units.find(arrivals["home"][by_age]), return_index=True)
    rows = units.rows(timer)[homes]
    kept = (homes != NO_UNIT) & (rows != NO_BIN)
    world.resource(BinTable).set_clamped(rows[kept], tick - arrivals["left"][by_age[oldest[kept]]])


def _strand(world: World, queues: LinkQueues, listing: Listing) -> None:
    """Stop agents where they are, release their room, and let them retry in the next tick."""
    agents, stranded = listing.agents, np.zeros(len(listing.agents), STRANDED)
    world.resource(BinTable).reserve(agents["bin"], -world.resource(AgentTable).loads[agents["rule"]])
    for name in ("rule", "home", "left"):
        stranded[name] = agents[name]
    stranded["cell"], stranded["retry"] = listing.places // 4, world.resource(Clock).tick + 1
    queues.stranded = np.concatenate([queues.stranded, stranded])


def _reroute(world: World, queues: LinkQueues, tick: int) -> None:
    """Send stranded agents to another sink, or else home, the longest waiting first."""
    network, stranded = queues.graph.network, queues.stranded
    due = np.flatnonzero(stranded["retry"] <= tick)
    due = due[np.argsort(stranded["retry"][due], kind="stable")][
        : REROUTE_NODES // (len(queues.graph.cells) + 100)
    ]
    stranded["retry"][due] = tick + RETRY_TICKS
    if not (due.size and queues.graph.cells.size and len(world.resource(UnitTable))):
        return
    trying, waits = stranded[due], np.ones(len(stranded), dtype=bool)
    for cell in np.unique(trying["cell"][~network.laid[trying["cell"]]]).tolist():
        trying["cell"][trying["cell"] == cell] = network.nearest_to(cell)
    for number in np.unique(trying["rule"]).tolist():
        booker = TripBooker(world, world.resource(Script).agent_orders[number], WorkBudget())
        left = np.flatnonzero(trying["rule"] == number)
        waits[due[left]] = False
        for going_home in (False, True):
            left = left[booker.resend(trying[left], going_home)]
        waits[due[left]] = True
    queues.stranded = stranded[waits]
