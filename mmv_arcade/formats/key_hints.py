import re
from collections.abc import Sequence

from mmv_arcade.formats.diagnostics import advice, nearest, quoted

AT_MOST = {"max", "maximum", "most", "below", "under", "less", "fewer", "lt", "before", "until"}
AT_LEAST = {"min", "minimum", "least", "above", "over", "more", "greater", "gt", "after"}
NEGATIONS = {"no", "non", "not"}


def suggested_key(key: str, keys: Sequence[str]) -> str | None:
    words = _words(key)
    if AT_MOST.isdisjoint(words) and AT_LEAST.isdisjoint(words):
        meant = nearest(key, keys)
    else:
        upper = not AT_MOST.isdisjoint(words)
        alike = {_subject(known): known for known in keys if known.startswith("max_") == upper}
        meant = alike.get(nearest(_subject(key), alike) or "")
    negated = meant and any(
        word in NEGATIONS or (word.startswith("un") and word[2:] in _words(meant)) for word in words
    )
    return None if negated else meant


def unknown_key(key: str, keys: Sequence[str]) -> str:
    meant = suggested_key(key, keys)
    bounds = not meant and "max_penalty" in keys and not (AT_MOST | AT_LEAST).isdisjoint(_words(key))
    note = '. A condition means "at least", or "at most" if it begins with max_' if bounds else ""
    return f"unknown key {quoted(key)}{advice(meant, keys)}{note}"


def _words(key: str) -> list[str]:
    return [word.casefold() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", key[:80])]


def _subject(key: str) -> str:
    """What the key measures: `money` for `money_less_than`."""
    return "_".join(word for word in _words(key) if word not in {*AT_MOST, *AT_LEAST, "at", "than"})
