"""The dice. Every roll in the game comes from here."""

from dataclasses import dataclass

from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.events import Rolled, emit
from mmv_arcade.sim.board.rules import FACES, Match


class OutOfDice(Exception):
    """A game with a fixed list of faces has used them all."""

    def __str__(self) -> str:
        return "the dice ran out"


@dataclass
class Dice:
    thrown: int = 0  # the next face follows from this and the seed alone, so loading cannot change it


def roll(world: World, seat: int, count: int = 1) -> tuple[int, ...]:
    match, dice = world.resource(Match), world.resource(Dice)
    if match.faces is None:
        stream = RandomStream(match.seed, "dice", dice.thrown)
        faces = tuple(stream.between(1, FACES) for _ in range(count))
    elif len(faces := tuple(match.faces[dice.thrown : dice.thrown + count])) < count:
        raise OutOfDice
    dice.thrown += count
    emit(world, Rolled(seat, faces))
    return faces
