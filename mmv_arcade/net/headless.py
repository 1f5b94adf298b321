"""Hosting and joining without a window. Both time out on a peer that has gone."""

from collections import deque
from collections.abc import Callable
from time import monotonic

from mmv_arcade.bots.board import BOTS
from mmv_arcade.engine.session import Session
from mmv_arcade.net.disconnects import NetworkError
from mmv_arcade.net.guest import Guest
from mmv_arcade.net.host import Host
from mmv_arcade.net.messages import Ready

POLL_INTERVAL = 0.1  # seconds
ANSWER_TIMEOUT_FACTOR = 10  # times the timeout, for a player who is connected but does not answer

Log = Callable[[str], object]


def host_game(host: Host, timeout: float, log: Log) -> Session:
    """Host a game to its end, starting once the table is full and ready.

    A seat whose player is away for `timeout` seconds goes to a bot.
    """
    seating = host.seating
    while not host.umpire:
        _poll(host, log)
        if not seating.room and seating.ready:
            host.begin()
            log("The game begins.")

    umpire, tick, asked_at = host.umpire, -1, 0.0
    while not umpire.over:
        if umpire.session.tick != tick:
            tick, asked_at = umpire.session.tick, monotonic()
        if (member := seating.holder(umpire.seat)) and not member.covered:
            due = asked_at + timeout * ANSWER_TIMEOUT_FACTOR if member.line else member.away_since + timeout
            if monotonic() >= due:
                host.hand_to_a_bot(member)
        _poll(host, log)

    # Guests leave once they have verified the game. One who just dropped may still want the replay.
    closing = monotonic() + timeout
    while monotonic() < closing and not all(guest.left or guest.covered for guest in seating.guests):
        _poll(host, log)
    return umpire.session


def play_seat(guest: Guest, bot: str, timeout: float, log: Log) -> Session:
    """Let a bot play a guest's seats. Raises NetworkError if refused, or cut off for `timeout` seconds."""
    disconnected, roster = True, None
    while not guest.proven:
        guest.tend(POLL_INTERVAL)
        _drain(guest.complaints, log)
        if guest.proven:
            break
        if guest.parting:
            if guest.given_up or monotonic() - guest.disconnected_at >= timeout:
                raise NetworkError(guest.parting.words)
            if not disconnected:
                log(f"{guest.parting.words} Trying again for {timeout:g} seconds.")
            disconnected = True
        elif guest.roster:
            if disconnected:
                log(f"Joined, in seat {' and '.join(map(str, guest.roster.yours))}.")
            if guest.roster is not roster and not all(guest.roster.at(n).ready for n in guest.roster.yours):
                guest.send(Ready(ready=True))
            if guest.answers and guest.mirror:
                guest.answer(BOTS[bot](guest.mirror.session.world))
            disconnected, roster = False, guest.roster
    return guest.proven


def _poll(host: Host, log: Log) -> None:
    trouble = host.trouble
    host.tend(POLL_INTERVAL)
    _drain(host.log, log)
    if host.trouble and not trouble:
        log(host.trouble)


def _drain(lines: deque[str], log: Log) -> None:
    while lines:
        log(lines.popleft())
