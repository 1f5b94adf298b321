"""Task stops: facilities to repair, to maintain, or to pay for."""

from dataclasses import dataclass

from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.events import FellShort, Maintained, Repaired, emit
from mmv_arcade.sim.board.funds import funds, gain, pay
from mmv_arcade.sim.board.rules import Match, Stop
from mmv_arcade.sim.board.turns import Phase


@dataclass
class Owner:
    """The seat that occupies a task, once it is repaired."""

    seat: int | None = None


def occupiers(world: World) -> dict[int, Owner]:
    """The owner of each task, by the number of its stop."""
    return world.cached(_occupiers)


def owners(world: World) -> dict[int, int]:
    """The seat that occupies each repaired task."""
    return {number: owner.seat for number, owner in occupiers(world).items() if owner.seat}


def visit_task(world: World, seat: int, stop: Stop) -> Phase:
    assert stop.facility
    fund, occupier = funds(world)[seat], occupiers(world)[stop.number].seat
    if occupier == seat:
        return Phase.MAINTAIN if fund.money >= stop.facility.fee else Phase.DONE
    if occupier:
        pay(world, seat, occupier, stop.facility.fee)
    elif fund.money >= stop.facility.cost:
        return Phase.REPAIR
    else:
        shortfall = world.resource(Match).board.shortfall
        emit(world, FellShort(seat, stop))
        gain(world, seat, money=-shortfall.money, points=-shortfall.points)
        fund.pawn.turns_to_miss = shortfall.turns
    return Phase.DONE


def repair(world: World, seat: int, stop: Stop) -> None:
    assert stop.facility
    occupiers(world)[stop.number].seat = seat
    emit(world, Repaired(seat, stop))
    gain(world, seat, money=-stop.facility.cost, points=stop.facility.points)


def maintain(world: World, seat: int, stop: Stop) -> None:
    assert stop.facility
    emit(world, Maintained(seat, stop))
    gain(world, seat, money=-stop.facility.fee, points=world.resource(Match).board.maintenance_points)


def _occupiers(world: World) -> dict[int, Owner]:
    return {world.get(entity, Stop).number: owner for entity, owner in world.components(Owner).items()}
