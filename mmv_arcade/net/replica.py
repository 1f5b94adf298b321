"""A guest's copy of the game. It replays each order with the dice that the host reports."""

from dataclasses import replace

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.session import Session
from mmv_arcade.net.disconnects import DisconnectReason, ProtocolError
from mmv_arcade.net.host_game import HostGame, commitment_of, execute
from mmv_arcade.net.messages import Began, Played, Roster
from mmv_arcade.sim.board.dice import Dice, OutOfDice
from mmv_arcade.sim.board.mode import start_match
from mmv_arcade.sim.board.rules import Board, Match, Seat


class Replica:
    """Its methods raise ProtocolError if the host's messages disagree with the game."""

    def __init__(self, board: Board, roster: Roster, began: Began) -> None:
        self._faces: list[int] = []
        self._played: list[Played] = []
        self._began, self.pledge = began, began.pledge  # which tells a rematch from a reconnection
        seats = tuple(Seat(place.name, place.bot) for place in roster.places)
        self.match = Match(board, seats, roster.house, seed=0, faces=self._faces)
        self.session = start_match(self.match)
        self.events: list[Event] = []
        self.missed = 0  # how many of the events happened before this guest connected

    @property
    def caught_up(self) -> bool:
        return self.session.tick >= self._began.ticks

    def follow(self, played: Played) -> None:
        session, live = self.session, self.caught_up
        self._faces += played.faces
        result = execute(session, played.order.answer)
        if isinstance(result, Refusal) or played.order.tick != session.tick:
            raise ProtocolError(DisconnectReason.DISAGREED)
        try:
            events = result + session.step()
        except OutOfDice:
            raise ProtocolError(DisconnectReason.DISAGREED) from None
        if session.hash() != played.hash or session.world.resource(Dice).thrown != len(self._faces):
            raise ProtocolError(DisconnectReason.DISAGREED)
        self._played.append(played)
        self.events += events
        if not live:
            self.missed = len(self.events)

    def verify(self, seed: int) -> Session:
        """Replay the whole game from the revealed seed, checking the dice and the commitment."""
        umpire = HostGame(replace(self.match, seed=seed, faces=None))
        for played in self._played:
            umpire.play(played.order.answer)
        if not umpire.over or umpire.played != self._played or commitment_of(seed) != self._began.pledge:
            raise ProtocolError(DisconnectReason.DISAGREED)
        return umpire.session
