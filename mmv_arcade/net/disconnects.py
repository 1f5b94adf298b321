"""Why a connection ends. Only the reason is sent, so no stranger's words ever reach a screen."""

from enum import StrEnum


class Parting(StrEnum):
    UNREACHABLE = "unreachable"
    FINGERPRINT = "fingerprint"
    SECRET = "secret"
    VERSION = "version"
    FULL = "full"
    BEGUN = "begun"

    LEFT = "left"
    CLOSED = "closed"
    ADJOURNED = "adjourned"
    REMOVED = "removed"
    HANDED_OVER = "handed_over"
    REPLACED = "replaced"

    LOST = "lost"
    SILENT = "silent"
    OVERSIZED = "oversized"
    MALFORMED = "malformed"
    FLOOD = "flood"
    WRONG_SEAT = "wrong_seat"
    DISAGREED = "disagreed"

    @property
    def words(self) -> str:
        """For the guest."""
        return _WORDS[self]

    @property
    def in_brief(self) -> str:
        return f"{self.words.partition('.')[0]}."

    @property
    def may_pass(self) -> bool:
        """Whether it is worth calling again unasked."""
        return self in (Parting.UNREACHABLE, Parting.LOST, Parting.SILENT, Parting.ADJOURNED)


_WORDS = {
    Parting.UNREACHABLE: (
        "The host cannot be reached. Check that the game is still open, and that no firewall or router "
        "is in the way."
    ),
    Parting.FINGERPRINT: (
        "The fingerprint in this invite is not that of the machine that answered, so nothing was sent to it. "
        "Ask the host for a fresh invite."
    ),
    Parting.SECRET: "The secret in this invite is wrong. Ask the host to send the invite again.",
    Parting.VERSION: "The host has another version of the game. You both need the same one.",
    Parting.FULL: "The game is full: there are not enough free seats.",
    Parting.BEGUN: "The game is full, and has already begun.",
    Parting.LEFT: "The game was left.",
    Parting.CLOSED: "The host has closed the game.",
    Parting.ADJOURNED: "The host has put the game aside for now.",
    Parting.REMOVED: "The host has taken you off the table.",
    Parting.HANDED_OVER: "The host has handed your seat to a bot. Join again to take it back.",
    Parting.REPLACED: "Your seat has been rejoined from somewhere else.",
    Parting.LOST: "The connection to the host was lost.",
    Parting.SILENT: "The connection to the host has gone silent.",
    Parting.OVERSIZED: "The connection was ended, because a message was too large.",
    Parting.MALFORMED: "The connection was ended, because a message made no sense.",
    Parting.FLOOD: "The connection was ended, because of a flood of messages.",
    Parting.WRONG_SEAT: "The connection was ended, because of an order for someone else's seat.",
    Parting.DISAGREED: "This machine and the host do not agree on the game, so it cannot go on.",
}


class Breach(Exception):
    """The other end has done something that costs it the connection."""

    def __init__(self, reason: Parting) -> None:
        self.reason = reason


class NetTrouble(Exception):
    """Its text is a whole message for the player."""
