"""Statistics over many games between bots."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mmv_arcade.bots.board import Bot
from mmv_arcade.sim.board.mode import start_match
from mmv_arcade.sim.board.orders import offered
from mmv_arcade.sim.board.rules import Match
from mmv_arcade.sim.board.scoring import result
from mmv_arcade.sim.board.turns import Turn


@dataclass
class Tally:
    bots: Sequence[Bot]  # by seat
    games: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    choices: Counter[int] = field(default_factory=Counter)  # questions with more than one answer
    leads_held: int = 0  # games won by one who led at half-time

    def play(self, match: Match) -> None:
        session, leaders = start_match(match), None
        world, half = session.world, match.rounds // 2
        turn = world.resource(Turn)
        while answers := offered(world):
            if leaders is None and turn.round > half:
                leaders = result(world).winners
            self.choices[turn.seat] += len(answers) > 1
            session.execute(self.bots[turn.seat - 1](world))
            session.step()
        winners = result(world).winners
        self.games += 1
        self.wins.update(winners)
        self.leads_held += not set(winners).isdisjoint(leaders or winners)

    def report(self) -> dict[str, Any]:
        seats = range(1, len(self.bots) + 1)
        return {
            "games": self.games,
            "win_rate": [self.wins[seat] / self.games for seat in seats],
            "choices": [self.choices[seat] / self.games for seat in seats],
            "half_time_leader_wins": self.leads_held / self.games,
        }
