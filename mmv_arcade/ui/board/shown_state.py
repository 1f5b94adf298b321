"""The board game's state as shown so far. The rules run ahead of it, a turn at a time."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.recording import Playback, record
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.board import events as news
from mmv_arcade.sim.board.funds import funds
from mmv_arcade.sim.board.makers.numbers import broken_sites, well_being
from mmv_arcade.sim.board.mode import start_match
from mmv_arcade.sim.board.rules import Match, Stop
from mmv_arcade.ui.board.seat_names import shown_name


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
        # Only Makers changes the next four.
        self.sites = broken_sites(match.board)
        self.order = match.seat_numbers
        self.dice: tuple[int, ...] = ()
        self.best_bid: news.BidMade | None = None
        self.log: list[news.BoardEvent] = []
        self.points_by_round = {seat: [0] for seat in self.seats}

    @classmethod
    def up_to(cls, session: Session) -> ShownState:
        """Rebuild the shown state by replaying a session, since the log and the graph are not saved."""
        assert isinstance(session.setup, Match)
        state, playback = cls(session.setup), Playback(record(session)._replace(checkpoints=()))
        events: list[Event] | None = []
        while events is not None:
            # Orders are taken apart from ticks, since a game may be saved between the two.
            for event in news.board_events(events + playback.execute_due()):
                state.apply(event)
            events = playback.advance()
        return state

    @property
    def recovery(self) -> float:
        """The district's well-being or, outside Makers, the share of the facilities that are repaired."""
        if self.match.house.makers:
            return well_being(self.sites.values()) / 100
        return len(self.owners) / max(1, sum(stop.facility is not None for stop in self.match.board.stops))

    @property
    def teams(self) -> list[tuple[int, int]]:
        return [(seat, one.ally) for seat, one in self.seats.items() if one.ally and seat < one.ally]

    def name(self, seat: int) -> str:
        return shown_name(self.match.seats[seat - 1].name)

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
        if self.match.house.makers:
            self._apply_makers(event)

    def _apply_makers(self, event: news.BoardEvent) -> None:
        match event:
            case news.Ordered(seats):
                self.order = seats
            case news.DiceLeft(faces):
                self.dice = faces
            case news.IncomePaid(amounts, _):
                for seat_state, amount in zip(self.seats.values(), amounts, strict=True):
                    seat_state.money += amount
            case news.BidMade():
                self.best_bid = event
            case news.Repaired(seat, stop):
                self._change(stop, owner=seat, level=1)
                self.best_bid = None
            case news.Mended(_, stop):
                self._change(stop, worn=False)
            case news.TookOver(seat, stop):
                self._change(stop, owner=seat)
            case news.Upgraded(_, stop):
                self._change(stop, level=self.sites[stop.number].level + 1)
            case news.Wore(seat, stop, level):
                self._change(stop, owner=seat if level else None, level=level, worn=level > 0)

    def _change(self, stop: Stop, **changes: Any) -> None:
        self.sites[stop.number] = self.sites[stop.number]._replace(**changes)
        self.owners = {number: site.owner for number, site in self.sites.items() if site.owner}

    def _close_round(self) -> None:
        for seat, seat_state in self.seats.items():
            self.points_by_round[seat].append(seat_state.points)
