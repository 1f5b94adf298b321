"""Changing keys in a TOML text while keeping every comment and every other line.

tomlkit writes the values, and changes those that are nested in brackets. It is not given whole files, because
it regroups list entries, separates comments from what they describe, and misplaces new dotted keys.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit

from mmv_arcade.content.editing.entries import LISTS
from mmv_arcade.content.editing.outline import TomlStatement, comments, outline
from mmv_arcade.formats.schema import KeyPath

Splice = tuple[int, int, str]  # start, end, replacement

_LINE_AND_COMMENTS = re.compile(r"[^\n]*(?:(?:\n[ \t]*#[^\n]*)+(?=\n[ \t]*\n|\n?\Z))?")


def written(values: Mapping[str, Any]) -> str:
    """The text of a new file with these keys."""
    return "\n".join(_pair((key,), value) for key, value in values.items())


def put(text: str, values: Mapping[KeyPath, Any]) -> str:
    """Set these keys, whether or not they are there yet."""
    pairs = {one.path: one for one in outline(text) if one.value is not None}
    nested: dict[TomlStatement, Any] = {}
    splices, fresh = [], []
    for path, value in values.items():
        pair = _pair_over(pairs, path)
        if pair is None:
            fresh.append((path, value))
        elif pair.path == path:
            splices.append(_revalued(pair, _written(value)))
        else:
            if pair not in nested:
                nested[pair] = tomlkit.value(text[pair.value : pair.end])
            nested[pair] = _with_nested(nested[pair], path[len(pair.path) :], value)
    text = spliced(text, [*splices, *(_revalued(pair, item.as_string()) for pair, item in nested.items())])
    for path, value in fresh:
        text = _with_new_pair(text, path, value)
    return text


def drop(text: str, paths: Iterable[KeyPath]) -> str:
    """Remove these keys, tables or entries. A trailing comment stays, on a line of its own."""
    gone, statements = set(paths), outline(text)
    pairs = {one.path: one for one in statements if one.value is not None}
    nested: dict[TomlStatement, Any] = {}
    for path in sorted(gone, reverse=True):  # the last entry first, so that the others keep their numbers
        if (pair := _pair_over(pairs, path)) and pair.path != path:
            if pair not in nested:
                nested[pair] = tomlkit.value(text[pair.value : pair.end])
            nested[pair] = _without_nested(nested[pair], path[len(pair.path) :])
    removed = [one for one in statements if any(one.path[: n + 1] in gone for n in range(len(one.path)))]
    splices = [_erased(text, one) for one in removed]
    for pair, item in nested.items():
        if pair not in removed:
            splices += [_orphaned_comments(text, pair, item.as_string()), _revalued(pair, item.as_string())]
    return spliced(text, splices)


def add(text: str, key: str, entries: Iterable[Mapping[str, Any]]) -> str:
    """Add entries to the end of a list at the top of the file, such as [[city]]."""
    statements = outline(text)
    same_key = [one for one in statements if one.path[0] == key]
    if same_key and same_key[0].value is not None:  # the list is written in brackets
        listed: Any = tomlkit.value(text[same_key[0].value : same_key[0].end])
        listed.extend(tomlkit.value(_written(entry)) for entry in entries)
        return spliced(text, [_revalued(same_key[0], listed.as_string())])
    lines = [
        line for entry in entries for line in ("", f"[[{key}]]", *(_pair((k,), v) for k, v in entry.items()))
    ]
    last = max(statements, key=lambda one: (one.path[0] == key, _is_laid_out(one), one.start), default=None)
    return _with_lines(text, last, lines)


def append(text: str, path: KeyPath, entry: Mapping[str, Any]) -> str:
    """Add an entry to the end of a list at any depth, such as an event's choices."""
    statements = outline(text)
    if pair := _pair_over({one.path: one for one in statements if one.value is not None}, path):
        item: Any = tomlkit.value(text[pair.value : pair.end])
        inner, rest = item, list(path[len(pair.path) :])
        while rest and (isinstance(rest[0], int) or rest[0] in inner):
            inner = inner[rest.pop(0)]
        if rest:
            return put(text, {path: [entry]})
        inner.append(tomlkit.value(_written(entry)))
        return spliced(text, [_revalued(pair, item.as_string())])
    header = ".".join(part for part in path if isinstance(part, str))
    lines = ["", f"[[{header}]]", *(_pair((key,), value) for key, value in entry.items())]
    for within in (path, path[:-1]):
        if within and (own := [one for one in statements if one.path[: len(within)] == within]):
            return _with_lines(text, own[-1], lines)
    return _with_lines(text, None, lines)


def _is_laid_out(statement: TomlStatement) -> bool:
    """Whether it belongs to the map or to what is on it. A new list reads best after those."""
    return statement.table[:1] in {(name,) for name in ("map", "start", *LISTS)}


def _pair_over(pairs: Mapping[KeyPath, TomlStatement], path: KeyPath) -> TomlStatement | None:
    return next((pairs[path[:n]] for n in range(1, len(path) + 1) if path[:n] in pairs), None)


def _with_new_pair(text: str, path: KeyPath, value: Any) -> str:
    statements = outline(text)
    tables = [one.table for one in statements if path[: len(one.table)] == one.table]
    table = max(tables, key=len, default=())
    section = [one for one in statements if one.table == table]
    if not table and len(path) > 1 and all(one.path[0] != path[0] for one in section):
        return _with_lines(text, None, ["", f"[{path[0]}]", _pair(path[1:], value)])
    line = _pair(path[len(table) :], value)
    if not table:  # a dotted key goes with its like, rather than under a long list
        section = [one for one in section if one.path[0] == path[0]] or section
    return _with_lines(text, section[-1], [line], past_comments=False) if section else f"{line}\n{text}"


def _with_lines(text: str, after: TomlStatement | None, lines: list[str], past_comments: bool = True) -> str:
    """Insert lines after a statement and its trailing comments, or else at the end."""
    at = len(text.rstrip("\n"))
    if after and past_comments and (rest := _LINE_AND_COMMENTS.match(text, after.end)):
        at = rest.end()
    elif after:
        at = _line_end(text, after)
    return spliced(text, [(at, at, "".join(f"\n{line}" for line in lines))])


def _with_nested(item: Any, path: KeyPath, value: Any) -> Any:
    key, *rest = path
    if rest and (isinstance(key, int) or key in item):
        value = _with_nested(item[key], tuple(rest), value)
    else:
        for inner in reversed(rest):
            value = {inner: value}
        value = tomlkit.value(_written(value))
    if isinstance(key, str) and key not in item and "\n" not in item.as_string():
        return tomlkit.value(_written({**item, key: value}))  # tomlkit would lose the space before the brace
    item[key] = value
    return item


def _without_nested(item: Any, path: KeyPath) -> Any:
    key, *rest = path
    if isinstance(key, str) and key not in item:
        return item
    if rest:
        item[key] = _without_nested(item[key], tuple(rest))
    elif isinstance(key, str) and "\n" not in item.as_string():  # tomlkit would leave the key's spaces behind
        return tomlkit.value(_written({other: value for other, value in item.items() if other != key}))
    else:
        del item[key]
    return item


def _orphaned_comments(text: str, pair: TomlStatement, left: str) -> Splice:
    """A splice that moves the comments of removed array items to above their pair."""
    lost = Counter(comments(text[pair.start : pair.end])) - Counter(comments(left))
    return pair.start, pair.start, "".join(f"{comment}\n" for comment in lost.elements())


def _erased(text: str, statement: TomlStatement) -> Splice:
    start, end = text.rfind("\n", 0, statement.start) + 1, _line_end(text, statement)
    if notes := comments(text[statement.start : end]):
        return statement.start, end, "\n".join(notes)
    spaced = statement.value is None and text.endswith(
        "\n\n", 0, start
    )  # remove the blank line above a header too
    return start - spaced, end + 1, ""


def _line_end(text: str, statement: TomlStatement) -> int:
    return end if (end := text.find("\n", statement.end)) >= 0 else len(text)


def _revalued(pair: TomlStatement, value: str) -> Splice:
    assert pair.value is not None
    return pair.value, pair.end, value


def spliced(text: str, splices: list[Splice]) -> str:
    parts, done = [], 0
    for start, end, new in sorted(splices):
        parts += [text[done:start], new]
        done = end
    return "".join([*parts, text[done:]])


def _pair(path: KeyPath, value: Any) -> str:
    return f"{'.'.join(tomlkit.key(str(key)).as_string() for key in path)} = {_written(value)}"


def _written(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pair((key,), inner) for key, inner in value.items())} }}" if value else "{}"
    if isinstance(value, list) and any(isinstance(one, Mapping) for one in value):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, str) and "\n" in value:
        lines = (tomlkit.string(line).as_string()[1:-1] for line in value.split("\n"))
        return '"""\n{}"""'.format("\n".join(lines))
    return str(tomlkit.item(value).as_string())
