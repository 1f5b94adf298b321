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

GLANCE = 0.1  # seconds
THINKING = 10  # times the timeout, for a player who is connected but does not answer

Say = Callable[[str], object]


def host_game(host: Host, patience: float, say: Say) -> Session:
    """Host a game to its end, starting once the table is full and ready.

    A seat whose player is away for `timeout` seconds goes to a bot.
    """
    seating = host.seating
    while not host.umpire:
        _tend(host, say)
        if not seating.room and seating.ready:
            host.begin()
            say("The game begins.")

    umpire, tick, asked_at = host.umpire, -1, 0.0
    while not umpire.over:
        if umpire.session.tick != tick:
            tick, asked_at = umpire.session.tick, monotonic()
        if (member := seating.holder(umpire.seat)) and not member.covered:
            due = asked_at + patience * THINKING if member.line else member.away_since + patience
            if monotonic() >= due:
                host.hand_to_a_bot(member)
        _tend(host, say)

    # Guests leave once they have verified the game. One who just dropped may still want the replay.
    closing = monotonic() + patience
    while monotonic() < closing and not all(guest.left or guest.covered for guest in seating.guests):
        _tend(host, say)
    return umpire.session


def play_seat(guest: Guest, bot: str, patience: float, say: Say) -> Session:
    """Let a bot play a guest's seats. Raises NetworkError if refused, or cut off for `timeout` seconds."""
    cut_off, roster = True, None
    while not guest.proven:
        guest.tend(GLANCE)
        _pass_on(guest.complaints, say)
        if guest.proven:
            break
        if guest.parting:
            if guest.given_up or monotonic() - guest.cut_off_since >= patience:
                raise NetworkError(guest.parting.words)
            if not cut_off:
                say(f"{guest.parting.words} Trying again for {patience:g} seconds.")
            cut_off = True
        elif guest.roster:
            if cut_off:
                say(f"Joined, in seat {' and '.join(map(str, guest.roster.yours))}.")
            if guest.roster is not roster and not all(guest.roster.at(n).ready for n in guest.roster.yours):
                guest.send(Ready(ready=True))
            if guest.answers and guest.mirror:
                guest.answer(BOTS[bot](guest.mirror.session.world))
            cut_off, roster = False, guest.roster
    return guest.proven


def _tend(host: Host, say: Say) -> None:
    trouble = host.trouble
    host.tend(GLANCE)
    _pass_on(host.log, say)
    if host.trouble and not trouble:
        say(host.trouble)


def _pass_on(lines: deque[str], say: Say) -> None:
    while lines:
        say(lines.popleft())
