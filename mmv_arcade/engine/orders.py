"""Orders are the only way in: the window, files and bots all change a game through them."""

from typing import NamedTuple, Protocol

from mmv_arcade.engine.world import World


class Refusal(NamedTuple):
    reason: str  # a fixed word, for reports
    words: str  # a sentence, for players


class Order(Protocol):
    def check(self, world: World) -> int | Refusal:
        """The price in dollars, or why it cannot be done. Changes nothing."""

    def apply(self, world: World) -> None:
        """Do it. Only for an order that has just passed `check`."""
