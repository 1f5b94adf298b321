"""A TOML file that can say on which line each of its keys stands."""

from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import tomli
from pydantic import ValidationError

from mmv_arcade.files import limits
from mmv_arcade.files.mistakes import MOST_SHOWN, BadFile, Mistake, syntax_cause
from mmv_arcade.files.schema import KeyPath, Table, complaints
from mmv_arcade.files.text import read_text

T = TypeVar("T", bound=Table)


class TomlFile:
    """Collects mistakes, so that one run can report many."""

    def __init__(self, name: str | Path, text: str | None = None) -> None:
        """With no text, it is read from the file of that name."""
        self.name = str(name)
        self.text = read_text(Path(name), limits.LEVEL_BYTES) if text is None else text
        self.lines = self.text.split("\n")
        self._mistakes: list[Mistake] = []
        try:
            self.data = tomli.loads(self.text)
        except tomli.TOMLDecodeError as error:
            complaint = f"not valid TOML: {error.msg[:1].lower()}{error.msg[1:]}"
            cause = syntax_cause(complaint, self.lines[error.lineno - 1])
            raise BadFile(Mistake(self.name, cause, error.lineno, error.colno)) from None
        except RecursionError:
            raise BadFile(Mistake(self.name, "lists or tables are nested too deeply")) from None
        except ValueError:  # Python will not convert thousands of digits
            raise BadFile(Mistake(self.name, f"a number is above the limit of {limits.NUMBER:,}")) from None

    def validate(self, model: type[T]) -> T:
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            for path, cause in complaints(model, error):
                self.blame(path, cause)
            raise BadFile(*self._mistakes) from None

    def refuse_newer(self, what: str, newest: int) -> None:
        """Call this first: a newer file's other keys would only look like misspellings."""
        version = self.data.get("format")
        if isinstance(version, int) and version > newest:
            self.blame(
                ("format",), f"this {what}'s format is newer than the game, which reads up to {newest}"
            )
            self.stop_if_wrong()

    def blame(self, path: KeyPath, cause: str) -> None:
        self.blame_line(*self.place(path), cause)

    def blame_line(self, line: int, column: int, cause: str) -> None:
        if len(self._mistakes) <= MOST_SHOWN:
            self._mistakes.append(Mistake(self.name, cause, line, column))

    def add(self, bad: BadFile) -> None:
        """The mistakes of a file that this one names."""
        self._mistakes += bad.mistakes

    def stop_if_wrong(self) -> None:
        if self._mistakes:
            raise BadFile(*self._mistakes)

    def place(self, path: KeyPath) -> tuple[int, int]:
        """The line and column of a key or, if it is missing, of the nearest table above it."""
        node, place = self._nodes, (1, 1)
        for part in path:
            try:
                node = (node.get("value") if _place_of(node) else node)[part]
            except (LookupError, TypeError):
                break
            if not isinstance(node, dict):
                break
            found = _place_of(node)
            place = self._in_letters(*found) if found else self._table_named(str(part), node) or place
        return place

    def _table_named(self, name: str, table: dict[str, Any]) -> tuple[int, int] | None:
        """toml-rs does not place headers or dotted keys. They are the last mention before the first entry."""
        first = _first_place(table)
        line, column = self._in_letters(*first) if first else (len(self.lines), None)
        for number in range(line, 0, -1):
            text = self.lines[number - 1][: column if number == line else None]
            if name in text and (number == line or text.lstrip().startswith("[")):
                return number, text.rindex(name) + 1
        return None

    def _in_letters(self, line: int, byte: int) -> tuple[int, int]:
        return line, len(self.lines[line - 1].encode()[: byte - 1].decode(errors="ignore")) + 1

    @cached_property
    def _nodes(self) -> Any:
        import toml_rs  # tomli keeps no positions, and only a file with mistakes needs them

        try:
            return toml_rs.load_with_metadata(self.text).meta["nodes"]
        except toml_rs.TOMLDecodeError:  # it is stricter than tomli about very long numbers
            return {}


def _place_of(node: dict[str, Any]) -> tuple[int, int] | None:
    """toml-rs describes a value with a record, but a table with a header is a plain dict of its keys."""
    for line_key, column_key in (("key_line", "key_col"), ("value_line", "value_col")):
        line, column = node.get(line_key), node.get(column_key)
        if isinstance(line, int | tuple) and isinstance(column, int | tuple):
            return _start(line), _start(column)
    return None


def _start(span: int | tuple[int, ...]) -> int:
    return span if isinstance(span, int) else span[0]


def _first_place(node: Any) -> tuple[int, int] | None:
    if not isinstance(node, dict):
        return None
    return _place_of(node) or next(filter(None, map(_first_place, node.values())), None)
