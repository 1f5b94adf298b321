"""gettext's functions, which also fill in named placeholders, and their deferred forms."""

from collections.abc import Mapping
from functools import lru_cache
from numbers import Real
from typing import Any, Self

from mmv_arcade.i18n.language import CONTEXT, ENGLISH, Language, current
from mmv_arcade.i18n.numbers import decimal, dollars


class Dollars(int):
    """An amount that a placeholder shows as money."""


class Message(str):
    """English text that remembers how it was made, so that `_` can translate it later."""

    key: str
    plural: str
    values: Mapping[str, object]

    @classmethod
    def of(cls, english: str, key: str, values: Mapping[str, object], plural: str = "") -> Self:
        message = cls(english)
        message.key, message.plural, message.values = key, plural, values
        return message


def _(text: str, /, **values: object) -> str:
    """Translate a text, and fill in its `{placeholders}`. With no values, braces are only text."""
    if isinstance(text, Message):
        return _translate(current(), text.key, text.plural, {**text.values, **values})
    return _translate(current(), text, "", values)


def ngettext(one: str, many: str, n: float, /, **values: object) -> str:
    """Translate a text whose form follows a count, which fills in `{n}`."""
    return _translate(current(), one, many, {"n": n, **values})


def pgettext(context: str, text: str, /, **values: object) -> str:
    """Translate a text whose English has more than one meaning."""
    return _translate(current(), context + CONTEXT + text, "", values)


def N_(text: str, /, **values: object) -> Message:  # noqa: N802
    """Mark a text for the catalogues, but leave it English until it is given to `_`."""
    return _deferred(text, "", values)


def Nn_(one: str, many: str, n: float, /, **values: object) -> Message:  # noqa: N802
    """The deferred form of `ngettext`."""
    return _deferred(one, many, {"n": n, **values})


def NP_(context: str, text: str, /, **values: object) -> Message:  # noqa: N802
    """The deferred form of `pgettext`."""
    return _deferred(context + CONTEXT + text, "", values)


def translated(text: str) -> str:
    """Translate a `Message`. Any other text is already translated, or is a user's."""
    return _(text) if isinstance(text, Message) else text


@lru_cache(maxsize=4096)
def _plain(key: str) -> Message:
    return Message.of(key.rpartition(CONTEXT)[2], key, {})


def _deferred(key: str, plural: str, values: Mapping[str, object]) -> Message:
    if not values:  # the bots try thousands of sites, each with its refusal
        return _plain(key)
    english = {name: str(value) if isinstance(value, Message) else value for name, value in values.items()}
    return Message.of(_translate(ENGLISH, key, plural, english), key, values, plural)


def _translate(language: Language, key: str, plural: str, values: Mapping[str, object]) -> str:
    found = language.translations.get(key)
    if plural:
        count: Any = values["n"]
        n = abs(int(count)) if count == int(count) else 2  # gettext counts only whole numbers
        text = found.forms[found.plural(n)] if found else key if n == 1 else plural
    else:
        text = found.forms[0] if found else key.rpartition(CONTEXT)[2]
    if not values:
        return text
    try:
        return text.format_map({name: _shown(language, value) for name, value in values.items()})
    except KeyError:  # the catalogue has another plural for this text
        if not found:
            raise
        return _translate(ENGLISH, key, plural, values)


def _shown(language: Language, value: Any) -> object:
    if isinstance(value, Message):
        return _translate(language, value.key, value.plural, value.values)
    if isinstance(value, Dollars):
        return dollars(decimal(value, language=language), language)
    if isinstance(value, Exception) and len(value.args) == 1 and isinstance(value.args[0], Message):
        return _shown(language, value.args[0])
    is_number = isinstance(value, Real)
    return decimal(value, language=language) if is_number else value
