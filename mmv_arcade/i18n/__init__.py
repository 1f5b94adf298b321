"""Text and numbers in the player's language. docs/languages.md says how to mark text."""

from mmv_arcade.i18n.messages import N_, NP_, Dollars, Message, Nn_, _, ngettext, pgettext, translated
from mmv_arcade.i18n.numbers import decimal, listed, percent

__all__ = [
    "NP_",
    "N_",
    "Dollars",
    "Message",
    "Nn_",
    "_",
    "decimal",
    "listed",
    "ngettext",
    "percent",
    "pgettext",
    "translated",
]
