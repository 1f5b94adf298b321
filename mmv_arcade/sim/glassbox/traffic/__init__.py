"""Traffic: agents on a network that has a `capacity`, as link queues in the manner of MATSim.

Each tile of such a network is a node with four links, one for each direction in which an agent can leave it.
A link passes so many agents an hour, first come first served, and holds only so many.
"""
