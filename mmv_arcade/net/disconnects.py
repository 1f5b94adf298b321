"""Disconnect reasons and network errors. Only a reason's code is sent, so a peer's text is never shown."""

import re
from enum import StrEnum

from mmv_arcade.i18n import N_, _


class DisconnectReason(StrEnum):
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
        """The explanation shown to the guest."""
        return _WORDS[self]

    @property
    def in_brief(self) -> str:
        return re.split("(?<=[.\u3002])", _(self.words))[0]

    @property
    def is_transient(self) -> bool:
        """Whether to reconnect automatically."""
        return self in (
            DisconnectReason.UNREACHABLE,
            DisconnectReason.LOST,
            DisconnectReason.SILENT,
            DisconnectReason.ADJOURNED,
        )


_WORDS = {
    DisconnectReason.UNREACHABLE: (
        N_(
            "The host cannot be reached. Check that the game is still open, and that no firewall or "
            "router is in the way."
        )
    ),
    DisconnectReason.FINGERPRINT: (
        N_(
            "The fingerprint in this invite is not that of the machine that answered, so nothing was "
            "sent to it. Ask the host for a fresh invite."
        )
    ),
    DisconnectReason.SECRET: N_("The secret in this invite is wrong. Ask the host to send the invite again."),
    DisconnectReason.VERSION: N_("The host has another version of the game. You both need the same one."),
    DisconnectReason.FULL: N_("The game is full: there are not enough free seats."),
    DisconnectReason.BEGUN: N_("The game is full, and has already begun."),
    DisconnectReason.LEFT: N_("You have left the game."),
    DisconnectReason.CLOSED: N_("The host has closed the game."),
    DisconnectReason.ADJOURNED: N_("The host has left, but can resume the game later."),
    DisconnectReason.REMOVED: N_("The host has removed you from the game."),
    DisconnectReason.HANDED_OVER: N_("The host has handed your seat to a bot. Join again to take it back."),
    DisconnectReason.REPLACED: N_("Your seat has been rejoined from somewhere else."),
    DisconnectReason.LOST: N_("The connection to the host was lost."),
    DisconnectReason.SILENT: N_("The connection to the host has gone silent."),
    DisconnectReason.OVERSIZED: N_("The connection was ended, because a message was too large."),
    DisconnectReason.MALFORMED: N_("The connection was ended, because a message was malformed."),
    DisconnectReason.FLOOD: N_("The connection was ended, because too many messages were sent."),
    DisconnectReason.WRONG_SEAT: N_("The connection was ended, because of an order for someone else's seat."),
    DisconnectReason.DISAGREED: N_("This machine and the host do not agree on the game, so it cannot go on."),
}


class ProtocolError(Exception):
    """The peer broke the protocol, and must be disconnected."""

    def __init__(self, reason: DisconnectReason) -> None:
        self.reason = reason


class NetworkError(Exception):
    """A network failure, with a complete message for the player."""

    @property
    def message(self) -> str:
        """Unlike `str(error)`, it can still be translated."""
        message: str = self.args[0]
        return message
