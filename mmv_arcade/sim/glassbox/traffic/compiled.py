"""Traffic's kernels in machine code. numba is imported only when a game needs them."""

from collections.abc import Callable
from threading import Lock
from types import SimpleNamespace

import numpy as np

from mmv_arcade.sim.glassbox.traffic.tables import AGENT, LINK, QUEUE

_compiled = SimpleNamespace()
_compiling = Lock()


def is_ready() -> bool:
    return bool(vars(_compiled))


def kernels() -> SimpleNamespace:
    """The names of both modules of kernels."""
    if not is_ready():
        prepare()
    return _compiled


def prepare(progress: Callable[[float], None] | None = None) -> None:
    """Compile the kernels, or load them from the cache, reporting the share done. Any thread may call it."""
    report = progress or (lambda share: None)
    with _compiling:
        if not is_ready():
            report(0.0)
            from mmv_arcade.engine.jit import compile_kernel
            from mmv_arcade.sim.glassbox.traffic import booking_kernels, queue_kernels

            agents, queues, links = (np.empty(0, layout) for layout in (AGENT, QUEUE, LINK))
            ints, steps, table = np.empty(0, np.int64), np.empty(0, np.uint8), np.empty((0, 4), np.int64)
            roads = booking_kernels.Roads(ints, ints, links, ints, ints)
            senders = booking_kernels.Senders(table, ints, ints)
            terms = booking_kernels.Terms(*[0] * len(booking_kernels.Terms._fields))
            examples = {
                "enqueue": (agents, queues, 0, ints),
                "list_agents": (agents, queues, ints),
                "follow_paths": (agents, steps, ints, ints),
                "move": (agents, queues, links, steps, ints, ints, ints, 0, (0, 0, 0)),
                "book": (roads, table.astype(bool), ints, senders, terms, ints),
            }
            names = vars(queue_kernels) | vars(booking_kernels)
            for done, (name, arguments) in enumerate(examples.items(), start=1):
                report(done / (len(examples) + 3))  # the last takes the longest
                names[name] = compile_kernel(names[name], *arguments)
            vars(_compiled).update(names)
    report(1.0)
