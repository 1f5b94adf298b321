"""Hints: what the bot would do next."""

from typing import NamedTuple

from mmv_arcade.bots.power.solver import play_on
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.playback import StampedOrder
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.buildings.components import building_at
from mmv_arcade.sim.buildings.orders import Switch
from mmv_arcade.sim.economy.fuel import AutoBuy, stock
from mmv_arcade.sim.routing.components import Plant
from mmv_arcade.sim.scenario.goal import Outcome


class Hint(NamedTuple):
    order: Order | None  # None: let the clock run to the win
    wait: int  # ticks until the order can be afforded, or until the win


def hint(session: Session) -> Hint | None:
    """The bot's next order, or None if it finds no way forward."""
    if session.world.resource(Outcome).lost:
        return None
    solution = play_on(session)
    orders = sorted(solution.orders, key=_stops_last)
    next_move = next((stamped for stamped in orders if not isinstance(stamped.order, AutoBuy)), None)
    wait = (next_move.tick if next_move else solution.session.tick) - session.tick

    # The bot puts every plant on auto-buy. Mention only those that would soon run dry.
    for stamped in orders:
        if stamped is next_move or _runs_dry(session, stamped.order, wait + TICKS_PER_DAY):
            return Hint(stamped.order, stamped.tick - session.tick)
    return Hint(None, wait) if solution.won_at is not None and solution.won_at > session.tick else None


def _stops_last(stamped: StampedOrder) -> tuple[int, bool]:
    """Sort stops last, or a player would be told to stop a plant before its replacement is built."""
    return stamped.tick, isinstance(stamped.order, Switch) and not stamped.order.on


def _runs_dry(session: Session, order: Order, ticks: int) -> bool:
    plant = building_at(session.world, order.at, Plant) if isinstance(order, AutoBuy) else None
    return plant is not None and stock(session.world, plant) < plant.burn * ticks
