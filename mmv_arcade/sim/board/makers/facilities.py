"""Facilities that wear, and the jobs on them. Every job costs its task's price and scores its points."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Ge, Le

from mmv_arcade.engine.world import World
from mmv_arcade.sim.board import events
from mmv_arcade.sim.board.events import emit
from mmv_arcade.sim.board.funds import funds, gain, pay
from mmv_arcade.sim.board.makers.draft import ask, end_turn, mover, movers_stop
from mmv_arcade.sim.board.makers.numbers import TOP_LEVEL, TaskSite, broken_sites
from mmv_arcade.sim.board.rules import Match, Stop
from mmv_arcade.sim.board.tasks import Owner, occupiers
from mmv_arcade.sim.board.turns import Phase


@dataclass
class FacilityCondition:
    """A facility's level, and whether it needs mending."""

    level: Annotated[int, Ge(0), Le(TOP_LEVEL)] = 0
    worn: bool = False


def add_conditions(world: World, match: Match) -> None:
    for entity in world.components(Owner):
        world.insert(entity, FacilityCondition())


def sites(world: World) -> dict[int, TaskSite]:
    """Every task as it stands, by the number of its stop."""
    return {number: site_at(world, number) for number in world.cached(_tasks)}


def site_at(world: World, number: int) -> TaskSite:
    site, owner, condition = world.cached(_tasks)[number]
    return TaskSite(site.facility, site.wears_on, owner.seat, condition.level, condition.worn)


def movers_site(world: World) -> TaskSite:
    return site_at(world, movers_stop(world).number)


def visit_facility(world: World, seat: int, site: TaskSite) -> None:
    """Resolve a landing on a task that has an owner."""
    fund = funds(world)[seat]
    affordable = fund.money >= site.facility.cost
    end_turn(world)
    if site.worn:
        if affordable:
            ask(world, seat, Phase.MEND)
    elif site.owner not in (seat, fund.pawn.ally):
        pay(world, seat, site.owner, site.facility.fee)
    elif affordable and site.level < TOP_LEVEL:
        ask(world, seat, Phase.UPGRADE)


def repair(world: World, seat: int, price: int) -> None:
    stop = movers_stop(world)
    occupiers(world)[stop.number].seat, _condition(world, stop).level = seat, 1
    emit(world, events.Repaired(seat, stop))
    gain(world, seat, money=-price, points=movers_site(world).facility.points)


def upgrade(world: World) -> None:
    stop = movers_stop(world)
    _condition(world, stop).level += 1
    emit(world, events.Upgraded(mover(world), stop))
    _pay_for_job(world)


def mend(world: World) -> None:
    """Mend a facility. If it is another's, its owner must share the cost to keep it."""
    stop, site = movers_stop(world), movers_site(world)
    _condition(world, stop).worn = False
    emit(world, events.Mended(mover(world), stop))
    _pay_for_job(world)
    if site.owner and site.owner != mover(world):
        if funds(world)[site.owner].money >= site.share:
            ask(world, site.owner, Phase.SHARE)
        else:
            take_over(world)


def share(world: World, owner: int) -> None:
    emit(world, events.Shared(owner, movers_stop(world)))
    pay(world, owner, mover(world), movers_site(world).share)
    end_turn(world)


def take_over(world: World) -> None:
    stop = movers_stop(world)
    occupiers(world)[stop.number].seat = mover(world)
    emit(world, events.TookOver(mover(world), stop))
    end_turn(world)


def wear(world: World, face: int) -> None:
    """Wear each facility that has this face. One that is already worn loses a level."""
    for number, (site, owner, condition) in world.cached(_tasks).items():
        if site.wears_on == face and owner.seat:
            condition.level -= condition.worn
            condition.worn = condition.level > 0
            emit(world, events.Wore(owner.seat, world.resource(Match).board.stops[number], condition.level))
            if not condition.level:
                owner.seat = None


def _pay_for_job(world: World) -> None:
    facility = movers_site(world).facility
    gain(world, mover(world), money=-facility.cost, points=facility.points)
    end_turn(world)


def _condition(world: World, stop: Stop) -> FacilityCondition:
    return world.cached(_tasks)[stop.number][2]


def _tasks(world: World) -> dict[int, tuple[TaskSite, Owner, FacilityCondition]]:
    broken, found = broken_sites(world.resource(Match).board), {}
    for entity, condition in world.components(FacilityCondition).items():
        number = world.get(entity, Stop).number
        found[number] = broken[number], world.get(entity, Owner), condition
    return found
