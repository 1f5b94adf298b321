"""A scripted player that gives a plan's orders in turn, each as soon as it can be afforded."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Order, Refusal
from mmv_arcade.engine.session import Session
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.components import building_at
from mmv_arcade.sim.buildings.orders import Build, Scrap
from mmv_arcade.sim.economy.fuel import AutoBuy
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.town.painting import LayNetwork, PaintZone
from mmv_arcade.sim.town.units import Unit
from mmv_arcade.sim.treasury import money

Place = tuple[int, int]

PAUSE = 60  # ticks between orders, which is about a person's pace
FUEL_RESERVE = 150  # kept back for fuel


class Wait(NamedTuple):
    until_day: int


Step = Order | Wait


class TownPlan(NamedTuple):
    steps: Sequence[Step]
    when_dark: Sequence[Sequence[Step]] = ()  # the next of these goes first when power is short


def road(start: Place, end: Place) -> list[Step]:
    return [LayNetwork("road", Tile(*start), Tile(*end))]


def pipe(start: Place, end: Place) -> list[Step]:
    return [LayNetwork("pipe", Tile(*start), Tile(*end))]


def street(start: Place, end: Place) -> list[Step]:
    return road(start, end) + pipe(start, end)


def zone(name: str, start: Place, end: Place) -> list[Step]:
    return [PaintZone(name, Tile(*start), Tile(*end))]


def build(kind: str, *places: Place) -> list[Step]:
    return [Build(kind, Tile(*place)) for place in places]


def fuelled(kind: str, place: Place) -> list[Step]:
    return [*build(kind, place), AutoBuy(Tile(*place), on=True)]


def play_plan(session: Session, plan: TownPlan) -> Iterator[Session]:
    """Play a plan for ever, yielding after each tick."""
    works, remedies, urgent = deque(plan.steps), deque(plan.when_dark), deque[Step]()
    while True:
        if session.tick % PAUSE == 0:
            supply = session.world.resource(Supply)
            if remedies and not urgent and 0 < supply.delivered < supply.need:
                urgent += remedies.popleft()
            if (steps := urgent or works) and _take(session, steps[0]):
                steps.popleft()
        session.step()
        yield session


def _take(session: Session, step: Step) -> bool:
    if isinstance(step, Wait):
        return session.tick >= (step.until_day - 1) * TICKS_PER_DAY
    world = session.world
    if isinstance(step, Build) and building_at(world, step.at, Unit):
        if money(world) - world.resource(Rules).kind(step.kind).price(step.tier) < FUEL_RESERVE:
            return False
        session.execute(Scrap(step.at))  # it grew on the plot
    price = step.check(world)
    if isinstance(price, Refusal):
        if price.reason != "money":
            raise ValueError(f"{step} is refused at tick {session.tick:,}: {price.reason}")
        return False
    if price and money(world) - price < FUEL_RESERVE:
        return False
    session.execute(step)
    return True
