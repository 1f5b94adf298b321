"""The position of each header and key-value pair in a valid TOML text."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import tomli

from mmv_arcade.formats.schema import KeyPath

_STRING = r'''"""(?:[^\\"]++|\\.|"(?!""))*+"{3,5}|\'\'\'.*?\'{3,5}|"(?:[^\\"]++|\\.)*+"|'[^']*+\''''
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|[\[\]{{}}=\n]|[^\s\[\]{{}}=#\"']+", re.DOTALL)


class TomlStatement(NamedTuple):
    path: KeyPath  # from the top of the file
    start: int
    value: int | None  # where a pair's value starts; None for a header
    end: int  # before any comment
    table: KeyPath  # the path of its header, or its own if it is one


def outline(text: str) -> list[TomlStatement]:
    found: list[TomlStatement] = []
    table: KeyPath = ()
    entries = Counter[KeyPath]()  # of each [[list]], so far
    for tokens in _lines(text):
        start, end = tokens[0].start(), tokens[-1].end()
        if tokens[0][0] == "[":
            table = _header(text[start:end], entries)
            found.append(TomlStatement(table, start, None, end, table))
        else:
            equals = next(index for index, token in enumerate(tokens) if token[0] == "=")
            key = _keys(text[start : tokens[equals].start()])
            found.append(TomlStatement((*table, *key), start, tokens[equals + 1].start(), end, table))
    return found


def comments(text: str) -> list[str]:
    return [token[0] for token in _TOKEN.finditer(text) if token[0][0] == "#"]


def inline_tables(text: str, pair: TomlStatement) -> list[int]:
    """The offsets of the inline tables directly inside a pair's array."""
    starts, depth = [], 0
    for token in _TOKEN.finditer(text, pair.value or 0, pair.end):
        if token[0] == "{" and depth == 1:
            starts.append(token.start())
        depth += (token[0] in "[{") - (token[0] in "]}")
    return starts


def _lines(text: str) -> Iterator[list[re.Match[str]]]:
    """The tokens of each logical line, which continues while a bracket is open."""
    tokens: list[re.Match[str]] = []
    depth = 0
    for token in _TOKEN.finditer(text + "\n"):
        if token[0] != "\n" and token[0][0] != "#":
            depth += (token[0] in "[{") - (token[0] in "]}")
            tokens.append(token)
        elif tokens and not depth:
            yield tokens
            tokens = []


def _header(header: str, entries: Counter[KeyPath]) -> KeyPath:
    path: KeyPath = ()
    *above, last = _keys(header.strip("[]"))
    for key in above:
        path = (*path, key)
        path = (*path, entries[path] - 1) if path in entries else path
    path = (*path, last)
    if header.startswith("[["):
        entries[path] += 1
        return (*path, entries[path] - 1)
    return path


@lru_cache(maxsize=1024)
def _keys(dotted: str) -> tuple[str, ...]:
    keys, table = [], tomli.loads(f"{dotted} = 0")
    while table:
        ((key, table),) = table.items()
        keys.append(key)
    return tuple(keys)
