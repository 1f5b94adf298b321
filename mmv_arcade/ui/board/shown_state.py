"""The board game's state as shown so far. The rules run ahead of it, a turn at a time."""

from __future__ import annotations

from dataclasses import dataclass

from mmv_arcade.engine.recording import Playback, record
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.board import events as news
from mmv_arcade.sim.board.funds import funds
from mmv_arcade.sim.board.mode import start_match
from mmv_arcade.sim.board.rules import Match


@dataclass
class SeatState:
    money: int
    ally: int | None
    points: int = 0
    stop: int = 0
    turns_to_miss: int = 0


class ShownState:
    def __init__(self, match: Match) -> None:
        self.match = match
        initial = funds(start_match(match).world)
        self.seats = {seat: SeatState(fund.money, fund.pawn.ally) for seat, fund in initial.items()}
        self.owners: dict[int, int] = {}
        self.round, self.seat, self.over = 1, 1, False
        self.log: list[news.BoardEvent] = []
        self.points_by_round = {seat: [0] for seat in self.seats}

    @classmethod
    def up_to(cls, session: Session) -> ShownState:
        """Rebuild the shown state by replaying a session, since the log and the graph are not saved."""
        assert isinstance(session.setup, Match)
        state, playback = cls(session.setup), Playback(record(session)._replace(checkpoints=()))
        while (events := playback.advance()) is not None:
            for event in news.board_events(events):
                state.apply(event)
        return state

    @property
    def recovery(self) -> float:
        """The share of the facilities that are repaired."""
        return len(self.owners) / max(1, sum(stop.facility is not None for stop in self.match.board.stops))

    def name(self, seat: int) -> str:
        return self.match.seats[seat - 1].name

    def apply(self, event: news.BoardEvent) -> None:
        self.log.append(event)
        seats, board = self.seats, self.match.board
        match event:
            case news.TurnBegan(seat, number) | news.TurnMissed(seat, number):
                if number > self.round:
                    self._close_round()
                self.round, self.seat = number, seat
                seats[seat].turns_to_miss -= isinstance(event, news.TurnMissed)
            case news.Moved(seat, start, steps):
                seats[seat].stop = board.ahead(start, steps).number
            case news.Paid(payer, payee, amount):
                for party, change in ((payer, -amount), (payee, amount)):
                    if party:
                        seats[party].money += change
            case news.Scored(seat, points):
                seats[seat].points += points
            case news.Repaired(seat, stop):
                self.owners[stop.number] = seat
            case news.FellShort(seat, _):
                seats[seat].turns_to_miss = board.shortfall.turns
            case news.Allied(seat, ally):
                seats[seat].ally, seats[ally].ally = ally, seat
            case news.Ended():
                self._close_round()
                self.over = True

    def _close_round(self) -> None:
        for seat, seat_state in self.seats.items():
            self.points_by_round[seat].append(seat_state.points)
