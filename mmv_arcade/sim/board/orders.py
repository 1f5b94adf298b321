"""The board game's orders. Each answers the one open question."""

from dataclasses import dataclass
from typing import ClassVar

from mmv_arcade.engine.fields import Count
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.board import tasks
from mmv_arcade.sim.board.events import Declined, emit
from mmv_arcade.sim.board.makers import orders as makers
from mmv_arcade.sim.board.rules import SeatNumber
from mmv_arcade.sim.board.turns import Phase, Turn, check_asked, current_stop


@dataclass(frozen=True)
class Roll:
    verb: ClassVar[str] = "roll"
    seat: SeatNumber

    def check(self, world: World) -> int | Refusal:
        return check_asked(world, self.seat, Phase.ROLL) or 0

    def apply(self, world: World) -> None:
        world.resource(Turn).phase = Phase.ROLLING


@dataclass(frozen=True)
class Move:
    verb: ClassVar[str] = "move"
    seat: SeatNumber
    steps: Count

    def check(self, world: World) -> int | Refusal:
        if refusal := check_asked(world, self.seat, Phase.PICK):
            return refusal
        return (
            0
            if self.steps in world.resource(Turn).faces
            else Refusal("not_offered", N_("No die shows that."))
        )

    def apply(self, world: World) -> None:
        turn = world.resource(Turn)
        turn.phase, turn.faces = Phase.MOVING, (self.steps,)


@dataclass(frozen=True)
class Repair:
    verb: ClassVar[str] = "repair"
    seat: SeatNumber

    def check(self, world: World) -> int | Refusal:
        facility = current_stop(world).facility
        return check_asked(world, self.seat, Phase.REPAIR) or (facility.cost if facility else 0)

    def apply(self, world: World) -> None:
        tasks.repair(world, self.seat, current_stop(world))
        world.resource(Turn).phase = Phase.DONE


@dataclass(frozen=True)
class Maintain:
    verb: ClassVar[str] = "maintain"
    seat: SeatNumber

    def check(self, world: World) -> int | Refusal:
        facility = current_stop(world).facility
        return check_asked(world, self.seat, Phase.MAINTAIN) or (facility.fee if facility else 0)

    def apply(self, world: World) -> None:
        tasks.maintain(world, self.seat, current_stop(world))
        world.resource(Turn).phase = Phase.DONE


@dataclass(frozen=True)
class Decline:
    verb: ClassVar[str] = "decline"
    seat: SeatNumber

    def check(self, world: World) -> int | Refusal:
        return check_asked(world, self.seat, Phase.REPAIR, Phase.MAINTAIN) or 0

    def apply(self, world: World) -> None:
        emit(world, Declined(self.seat, current_stop(world)))
        world.resource(Turn).phase = Phase.DONE


Answer = Roll | Move | Repair | Maintain | Decline | makers.Answer


def offered(world: World) -> list[Answer]:
    """Every order that is valid now. The first die comes first, and accepting comes before declining."""
    turn = world.resource(Turn)
    match turn.phase:
        case Phase.ROLL:
            return [Roll(turn.seat)]
        case Phase.PICK:
            return [Move(turn.seat, face) for face in turn.faces]
        case Phase.REPAIR:
            return [Repair(turn.seat), Decline(turn.seat)]
        case Phase.MAINTAIN:
            return [Maintain(turn.seat), Decline(turn.seat)]
    return [*makers.offered(world)]
