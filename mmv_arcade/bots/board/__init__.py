"""The board game's bots. Each returns an order for the seat that is asked."""

from collections.abc import Callable

from mmv_arcade.bots.board.lookahead import best_answer, view_of
from mmv_arcade.bots.board.makers import best_makers_answer, table_view
from mmv_arcade.engine.session import Session
from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.makers.orders import Pass
from mmv_arcade.sim.board.mode import is_over
from mmv_arcade.sim.board.orders import Answer, Decline, offered
from mmv_arcade.sim.board.rules import Match
from mmv_arcade.sim.board.turns import Turn


def always(world: World) -> Answer:
    return offered(world)[0]


def never(world: World) -> Answer:
    answers = offered(world)
    return answers[-1] if isinstance(answers[-1], Decline | Pass) else answers[0]


def smart(world: World) -> Answer:
    answers = offered(world)
    if len(answers) == 1:
        return answers[0]
    if world.resource(Match).house.makers:
        return best_makers_answer(table_view(world), answers)
    return best_answer(view_of(world), answers)


Bot = Callable[[World], Answer]
BOTS: dict[str, Bot] = {"always": always, "never": never, "smart": smart}


def bot_to_play(world: World) -> str | None:
    """The name of the bot that is asked; None for a person."""
    return world.resource(Match).seats[world.resource(Turn).seat - 1].bot


def play_out(session: Session) -> None:
    """Play a game to its end, with `always` playing any person's seat."""
    world = session.world
    while not is_over(world):
        if offered(world):
            session.execute(BOTS[bot_to_play(world) or "always"](world))
        session.step()
