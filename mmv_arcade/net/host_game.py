"""The authoritative game. Only the host has it, and so only the host knows the seed."""

from mmv_arcade.engine.digest import digest
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.orders import MalformedOrder, Refusal
from mmv_arcade.engine.session import Session
from mmv_arcade.i18n import N_
from mmv_arcade.net.messages import Began, Finished, Message, OrderMessage, Played
from mmv_arcade.sim.board import events
from mmv_arcade.sim.board.mode import is_over, start_match
from mmv_arcade.sim.board.orders import Answer
from mmv_arcade.sim.board.rules import Match
from mmv_arcade.sim.board.turns import Turn


def commitment_of(seed: int) -> str:
    """A hash of the seed, sent at the start so that the host cannot change the dice later."""
    return digest(["pledge", seed])


def execute(session: Session, answer: Answer) -> list[Event] | Refusal:
    """Execute a peer's order. One of another preset is refused, since the protocol has every verb."""
    try:
        return session.execute(answer)
    except MalformedOrder:
        return Refusal("not_offered", N_("That is not on offer now."))


class HostGame:
    def __init__(self, match: Match) -> None:
        self.match, self.session = match, start_match(match)
        self.played: list[Played] = []

    @property
    def over(self) -> bool:
        return is_over(self.session.world)

    @property
    def seat(self) -> int:
        """The seat that is asked."""
        return self.session.world.resource(Turn).seat

    def play(self, answer: Answer) -> Refusal | None:
        """Execute an order, and run the one tick that leads to the next question."""
        order = OrderMessage.of(self.session.tick, answer)
        if isinstance(result := execute(self.session, answer), Refusal):
            return result
        rolls = [one for one in events.board_events(self.session.step()) if isinstance(one, events.Rolled)]
        faces = tuple(face for roll in rolls for face in roll.faces)
        self.played.append(Played(order=order, faces=faces, hash=self.session.hash()))
        return None

    def messages_since(self, tick: int | None, rematch: bool = False) -> list[Message]:
        """The messages that bring a guest up to date from `tick`, or from the start if it is None."""
        seed, sent = self.match.seed, self.played[tick or 0 :]
        opening = [Began(pledge=commitment_of(seed), ticks=len(sent))] if tick is None else []
        return [*opening, *sent, *([Finished(seed=seed, rematch=rematch)] if self.over and sent else [])]
