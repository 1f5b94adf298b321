"""The seats' default names are stored and sent in English, and shown in each player's language."""

from mmv_arcade.i18n import N_, _
from mmv_arcade.sim.board.rules import SEAT_NAMES


def shown_name(stored: str) -> str:
    return _(stored) if stored in (*SEAT_NAMES, N_("Host")) else stored


def stored_name(typed: str, seat: int) -> str:
    default = SEAT_NAMES[seat - 1]
    return str(default) if typed == _(default) else typed
