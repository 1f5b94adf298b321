"""The loops that move traffic's queues, in the plain Python that numba compiles."""

from mmv_arcade.engine.jit import Column, Kernel, Scratch
from mmv_arcade.sim.glassbox.traffic.tables import (
    FLOW_TICKS,
    HOUR,
    MOST_DELAY,
    PARTS,
    Agents,
    Links,
    Queues,
    Steps,
    Table,
)

PATIENCE = 5  # ticks that an agent waits for a full link before it pushes in, so that no jam is for ever
# A link's delay is averaged over 16 ticks. numba shifts much faster than it divides a number with a sign.
DELAY_BITS, FLOW_BITS = 4, FLOW_TICKS.bit_length() - 1
MOST_FLOW = 2**30


# The rows of `move`'s scratch table. The first four list the links that have agents, one for each direction.
OUTSIDE = 4  # lists those whose driveways have agents
ROOM = 5  # by link
COUNTS = 6  # the length of each of the five lists
ROWS = 7


@Kernel
def enqueue(agents: Agents, queues: Queues, first_agent: int, wanted: Column) -> None:
    """Put the agents from `first_agent` on at the back of the queues that are wanted for them."""
    for index in range(len(wanted)):
        _push(agents, queues, wanted[index], first_agent + index)


@Kernel
def drop_finished(agents: Agents, queues: Queues, numbers: Column) -> None:
    """Take the agents that have no sink out of these queues."""
    for number in numbers:
        for _ in range(queues[number].count):
            agent = _pop(agents, queues, number)
            if agents[agent].sink:
                _push(agents, queues, number, agent)


@Kernel
def list_agents(agents: Agents, queues: Queues, listed: Scratch) -> None:
    """Fill `listed` with every agent, in the order of the queues."""
    count = 0
    for queue in range(len(queues)):
        agent = queues[queue].first
        while agent:
            listed[count] = agent
            count, agent = count + 1, agents[agent].behind


@Kernel
def follow_paths(agents: Agents, steps: Steps, ahead: Column, links: Scratch) -> None:
    """Change each agent's link to the one that ends its path, or to -1 if the path leaves the network."""
    for index in range(len(agents)):
        link = links[index]
        for step in range(agents[index].step + 1, agents[index].last_step + 1):
            if link >= 0:
                link = ahead[link] * 4 + steps[step]
        links[index] = max(link, -1)


@Kernel
def move(
    agents: Agents,
    queues: Queues,
    links: Links,
    steps: Steps,
    ahead: Column,
    capacity: Column,
    storage: Column,
    tick: int,
    busy: Table,
    arrived: Agents,
) -> int:
    """Run one tick, and return how many agents it put in `arrived`, which has room for them all.

    `capacity` and `storage` are by node.
    """
    room, counts = busy[ROOM], busy[COUNTS]
    _list_busy(queues, storage, busy, len(arrived))

    # The four directions and the driveways take turns to go first, so that a merge is fair.
    shuffled = (tick * 2654435761 >> 12) % 10
    arrivals = 0
    for turn in range(5):
        way = (shuffled + (turn if shuffled < 5 else 5 - turn)) % 5
        if way == OUTSIDE:
            for link in busy[way, : counts[way]]:
                _start(agents, queues, links, room, link, capacity[link >> 2], tick)
            continue
        for link in busy[way, : counts[way]]:
            state, queue, first_onto = links[link], queues[link], 4 * ahead[link]
            pushes, spare = _pushes(state.stuck, capacity[link >> 2]), capacity[link >> 2] - state.used
            agent, gone, blocked = queue.first, 0, False
            while agent and agents[agent].ready <= tick and gone * HOUR < spare:
                record = agents[agent]
                behind = record.behind
                if record.step == record.last_step:
                    arrived[arrivals] = record
                    record.sink, arrivals = 0, arrivals + 1
                else:
                    onto = first_onto + steps[record.step + 1]
                    if room[onto] <= 0 and pushes <= gone:
                        blocked = True
                        break
                    record.step, record.ready = record.step + 1, tick + record.pace
                    room[onto] -= 1
                    _push(agents, queues, onto, agent)
                agent, gone = behind, gone + 1
            queue.first, queue.count = agent, queue.count - gone
            state.used, state.flow = state.used + gone * HOUR, min(state.flow + gone * PARTS, MOST_FLOW)
            state.stuck = (0 if gone else state.stuck) + blocked

    _average(agents, queues, links, capacity, tick, busy)
    return arrivals


def _list_busy(queues: Queues, storage: Column, busy: Table, agents: int) -> None:
    """Find the links that have agents, and each link's room. Room that is freed counts from the next tick."""
    room, counts = busy[ROOM], busy[COUNTS]
    links, north, west, east, south, outside = 4 * len(storage), 0, 0, 0, 0, 0
    # Always writing, and counting only what is wanted, is quicker than a branch that cannot be predicted.
    for node in range(len(storage)):
        link, most = 4 * node, storage[node]
        busy[0, north], busy[1, west], busy[2, east], busy[3, south] = link, link + 1, link + 2, link + 3
        north, west = north + (queues[link].count > 0), west + (queues[link + 1].count > 0)
        east, south = east + (queues[link + 2].count > 0), south + (queues[link + 3].count > 0)
        for way in range(4):
            room[link + way] = most - queues[link + way].count
            agents -= queues[link + way].count
    for link in range(links if agents else 0):  # any that are left are in driveways
        if queues[links + link].count:
            busy[OUTSIDE, outside], outside = link, outside + 1
    counts[0], counts[1], counts[2], counts[3], counts[OUTSIDE] = north, west, east, south, outside


def _average(agents: Agents, queues: Queues, links: Links, capacity: Column, tick: int, busy: Table) -> None:
    """Bring each link's recent delay and flow up to date, and give back a tick's capacity."""
    for node in range(len(capacity)):
        most = capacity[node]
        for way in range(4):
            state = links[4 * node + way]
            state.delay += -state.delay >> DELAY_BITS
            state.used = max(state.used - most, 0)
            state.flow += -state.flow >> FLOW_BITS
    for way in range(4):
        for link in busy[way, : busy[COUNTS, way]]:
            first = queues[link].first
            wait = min(max(tick + 1 - agents[first].ready, 0), MOST_DELAY // PARTS) if first else 0
            links[link].delay += wait * PARTS >> DELAY_BITS


def _start(
    agents: Agents, queues: Queues, links: Links, room: Scratch, link: int, most: int, tick: int
) -> None:
    """Let agents out of a link's driveway."""
    state, driveway = links[link], len(links) + link
    pushes = _pushes(state.stuck_outside, most)
    while queues[driveway].first and (room[link] > 0 or pushes > 0):
        agent = _pop(agents, queues, driveway)
        _push(agents, queues, link, agent)
        agents[agent].ready = tick + agents[agent].pace
        room[link], pushes, state.stuck_outside = room[link] - 1, pushes - 1, 0
    state.stuck_outside += queues[driveway].first != 0


def _pushes(stuck: int, capacity: int) -> int:
    """How many agents may enter a full link: a tick's worth, once the first has waited long enough."""
    return -(-capacity // HOUR) if stuck >= PATIENCE and stuck >= PATIENCE + HOUR // capacity else 0


def _push(agents: Agents, queues: Queues, number: int, agent: int) -> None:
    queue = queues[number]
    if queue.first:
        agents[queue.last].behind = agent
    else:
        queue.first = agent
    queue.last, queue.count = agent, queue.count + 1
    agents[agent].queue, agents[agent].behind = number, 0


def _pop(agents: Agents, queues: Queues, number: int) -> int:
    queue = queues[number]
    agent: int = queue.first
    queue.first, queue.count = agents[agent].behind, queue.count - 1
    return agent
