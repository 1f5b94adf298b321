"""A pseudo-language: English, longer and with no plain letter, to show text that is unmarked or too long."""

import re
from string import ascii_letters
from typing import Any

from mmv_arcade.i18n.language import CONTEXT, Language, Translation

CODE = "pseudo"
GROWTH = 0.4
LETTERS = str.maketrans(ascii_letters, "áвçđéƒĝĥíĵķĺмñóρφŕšţúνŵχýžÁßÇĐÉҒĜĤÍĴĶĹМÑÓРΦŔŠŢÚѴŴΧÝŽ")


def pseudo_text(text: str) -> str:
    """Placeholders stay. An ellipsis becomes three dots, so that one on screen means a cut."""
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    parts = re.split(r"(\{\w+\})", text.replace("…", "...").replace("$", "¤"))
    parts[::2] = (re.sub("[A-Za-z]+", _word, part) for part in parts[::2])
    return "".join(parts)


def _word(found: re.Match[str]) -> str:
    return (found[0] + found[0].lower()[: round(len(found[0]) * GROWTH)]).translate(LETTERS)


class _EveryText(dict[str, Translation]):
    """A catalogue that translates whatever it is asked for."""

    def get(self, key: str, default: Any = None, /) -> Any:
        return Translation([pseudo_text(key.rpartition(CONTEXT)[2])])


def pseudo_language() -> Language:
    """Its numbers are Greek, so that those that are not formatted stand out too."""
    return Language(CODE, "el", _EveryText())
