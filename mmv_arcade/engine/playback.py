"""Running a session from a list of orders."""

from collections import deque
from collections.abc import Iterable

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.session import Session, StampedOrder

__all__ = ["StampedOrder", "play_orders"]


def play_orders(
    session: Session, orders: Iterable[StampedOrder], ticks: int
) -> list[tuple[StampedOrder, Refusal]]:
    """Run more ticks, executing the orders stamped within them. Returns those that were refused."""
    due = deque(stamped for stamped in orders if stamped.tick >= session.tick)
    refused = []
    for tick in range(session.tick, session.tick + ticks):
        while due and due[0].tick == tick:
            stamped = due.popleft()
            if isinstance(result := session.execute(stamped.order), Refusal):
                refused.append((stamped, result))
        session.step()
    return refused
