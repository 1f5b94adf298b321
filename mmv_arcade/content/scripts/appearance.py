"""Warnings for looks, sounds and effects that a script names but the game does not have."""

from collections.abc import Iterator
from functools import cache

from mmv_arcade.content import window_names
from mmv_arcade.content.scripts.declarations import SyntaxTree
from mmv_arcade.content.scripts.tokens import Token
from mmv_arcade.formats.diagnostics import Diagnostic, unknown


def unknown_names(tree: SyntaxTree) -> Iterator[Diagnostic]:
    cause = cache(_cause)  # a name may be used thousands of times
    for what, word in _uses(tree):
        if found := cause(what, word.text):
            yield Diagnostic(word.file, found, word.line, word.column)


def _uses(tree: SyntaxTree) -> Iterator[tuple[str, Token]]:
    yield from (("look", kind.look) for kind in tree.all("unit").values() if kind.look)
    for rule in tree.all("rule").values():
        yield from ((kind, word) for _, kind, word in rule.cues if kind != "alert")


def _cause(what: str, name: str) -> str | None:
    if what == "look" and name.casefold().endswith(".png"):  # read with the level
        return None
    if what == "look":
        # The looks with a tier in their name would crowd out the others.
        offered = [look for look in window_names.looks() if not look[-1:].isdigit()]
        return None if name.casefold() in window_names.looks() else unknown(what, name, offered)
    what, known = ("sound", window_names.sounds()) if what == "audio" else (what, list(window_names.EFFECTS))
    return None if name.casefold() in known else unknown(what, name, known)
