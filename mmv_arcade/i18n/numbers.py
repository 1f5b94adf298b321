"""Numbers, money, percentages and lists as the language writes them. English never imports Babel."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal

from mmv_arcade.i18n.language import Language, current


def decimal(amount: float, places: int = 2, *, fixed: bool = False, language: Language | None = None) -> str:
    """A number with its thousands grouped, to so many places at most, or exactly so many if `fixed`."""
    text = f"{amount:,}" if isinstance(amount, int) and not fixed else f"{amount:,.{places}f}"
    if "." in text and not fixed:
        text = text.rstrip("0").rstrip(".")
    locale = (language or current()).locale
    return _decimal(text, locale) if locale else text


def ungrouped(amount: float) -> str:
    """A number as it is put in a field to be edited."""
    return str(amount).replace(".", _decimal_mark())


def in_english(typed: str) -> str:
    """A typed number, with English marks. Where a comma marks decimals, 1.5 is still read as 1,5."""
    if _decimal_mark() != "," or re.fullmatch(r"-?\d+\.\d\d?", typed):
        return typed
    return typed.translate(str.maketrans(".,", ",."))


def _decimal_mark() -> str:
    return decimal(0.5)[1]


def compact(amount: float) -> str:
    """A number of millions or more, abbreviated: 12.5M."""
    if locale := current().locale:
        from babel.numbers import format_compact_decimal

        return format_compact_decimal(amount, fraction_digits=1, locale=locale)
    size, letter = next((10**n, s) for n, s in ((12, "T"), (9, "B"), (6, "M")) if abs(amount) >= 10**n)
    return f"{amount / size:.1f}{letter}"


def dollars(number: str, language: Language | None = None) -> str:
    """A formatted number, with the dollar sign where the language puts it."""
    return _pattern((language or current()).locale, "$").format(number)


def percent(amount: float, places: int = 0) -> str:
    """A percentage, such as 45%, from its number of hundredths."""
    return _pattern(current().locale, "%").format(decimal(amount, places, fixed=True))


def listed(words: Sequence[str], joined_by: Literal["and", "or", ","] = "and") -> str:
    """Such as "a, b and c"."""
    if locale := current().locale:
        from babel import Locale
        from babel.lists import format_list

        if joined_by == ",":
            middle: str = Locale.parse(locale).list_patterns["standard"]["middle"]
            return middle.format("", "").join(words)
        return format_list(words, "or" if joined_by == "or" else "standard", locale)
    last = ", " if joined_by == "," else f" {joined_by} "
    return last.join(filter(None, (", ".join(words[:-1]), *words[-1:])))


@lru_cache(maxsize=4096)
def _decimal(english: str, locale: str) -> str:
    from babel.numbers import format_decimal

    places = "0" * len(english.partition(".")[2])
    return format_decimal(english.replace(",", ""), f"#,##0.{places}".rstrip("."), locale)


@cache
def _pattern(locale: str, sign: str) -> str:
    if not locale:
        return "${}" if sign == "$" else "{}%"
    from babel import Locale

    known = Locale.parse(locale)
    pattern = known.currency_formats["standard"] if sign == "$" else known.percent_formats[None]
    return f"{pattern.prefix[0]}{{}}{pattern.suffix[0]}".replace("¤", "$")
