"""Showing a runner's name, which is untrusted text."""

import re

from mmv_arcade.formats.diagnostics import printable
from mmv_arcade.i18n import N_

BOT = N_("The bot")
# Line and paragraph separators, and the controls that would reorder the text that follows a name.
_LAYOUT_CONTROLS = re.compile("[\u2028-\u202e\u2066-\u2069]")


def plain_text(text: str) -> str:
    """The text on one line, with its control characters escaped."""
    return _LAYOUT_CONTROLS.sub(lambda match: ascii(match[0])[1:-1], printable(text))


def display_name(runner: str) -> str:
    return BOT if runner == BOT else plain_text(runner).strip() or N_("Anonymous")
