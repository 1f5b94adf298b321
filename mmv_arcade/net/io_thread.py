"""The asyncio thread that runs every socket. It starts on first use."""

import asyncio
import atexit
import logging
from collections.abc import Callable, Coroutine
from functools import cache
from threading import Thread
from typing import Any

GRACE = 2.0  # seconds for a final message to arrive

_jobs: set[asyncio.Task[None]] = set()  # asyncio keeps only weak references


def call_soon(action: Callable[..., object], *arguments: object) -> None:
    """Schedule a call on the I/O thread. Calls run in order."""
    _loop().call_soon_threadsafe(action, *arguments)


def start(job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Start a task. Call this only from the I/O thread."""
    _jobs.add(task := asyncio.create_task(job))
    task.add_done_callback(_jobs.discard)
    return task


def settle() -> None:
    """Wait briefly for closing connections to finish."""
    asyncio.run_coroutine_threadsafe(_drain(), _loop()).result()


async def _drain() -> None:
    if _jobs:
        await asyncio.wait(_jobs, timeout=GRACE)


@cache
def _loop() -> asyncio.AbstractEventLoop:
    logging.getLogger("asyncio").setLevel(logging.ERROR)  # it warns of writing to a peer that has just gone
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="network-io", daemon=True).start()
    atexit.register(settle)
    return loop
