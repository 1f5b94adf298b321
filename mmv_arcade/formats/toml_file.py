"""A parsed TOML file that knows the line and column of each key."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import MAX_SHOWN, BadFile, Diagnostic
from mmv_arcade.formats.error_recovery import ErrorRecovery
from mmv_arcade.formats.schema import KeyPath, Schema
from mmv_arcade.formats.text import read_text
from mmv_arcade.formats.toml_syntax import read_toml

T = TypeVar("T", bound=Schema)


class TomlFile:
    """A TOML file and the errors found in it. It collects them, so that one run can report many."""

    def __init__(self, name: str | Path, text: str | None = None, *, recover: bool = False) -> None:
        """Parse `text`, or else the file called `name`. Raises BadFile.

        With `recover`, a line with a syntax error is reported and skipped, where possible.
        """
        self.name = str(name)
        self.text = read_text(Path(name), limits.LEVEL_BYTES) if text is None else text
        self.lines = self.text.split("\n")
        self._recovery: ErrorRecovery[Any] | None = None
        self._parsable, self.data, self.diagnostics = read_toml(self.name, self.text)
        self._skipped_lines = {diagnostic.line for diagnostic in self.diagnostics}
        if not recover:
            self.raise_errors()

    def validate(self, model: type[T]) -> T:
        entries = self.validate_with_recovery(model)
        self.raise_errors()
        return entries

    def validate_with_recovery(self, model: type[T]) -> T:
        """Validate, recording each error and putting a placeholder in for the wrong value."""
        self._recovery = recovery = ErrorRecovery(model, self.data)
        for path, cause in recovery.problems:
            self._record(Diagnostic(self.name, cause, *self.place(path), path))
        if recovery.entries is None:
            raise BadFile(*self.diagnostics)
        return recovery.entries

    def is_invalid(self, *path: str | int) -> bool:
        """Whether this key's value was invalid. That is already reported, so it gets no further errors."""
        lost = self._recovery.lost if self._recovery else ()
        return any(path[:length] in lost for length in range(1, len(path) + 1))

    def refuse_newer(self, what: str, newest: int) -> None:
        """Raise BadFile for a newer format. Call it first, or newer keys would look like typos."""
        version = self.data.get("format")
        if isinstance(version, int) and version > newest:
            self.error(
                ("format",), f"this {what}'s format is newer than the game, which reads up to {newest}"
            )
            self.raise_errors()

    def error(self, path: KeyPath, cause: str) -> None:
        if len(self.diagnostics) <= MAX_SHOWN and not self.is_invalid(*path):
            self._record(Diagnostic(self.name, cause, *self.place(path), path))

    def error_at_line(self, line: int, column: int, cause: str, path: KeyPath = ()) -> None:
        self._record(Diagnostic(self.name, cause, line, column, path))

    def _record(self, diagnostic: Diagnostic) -> None:
        if len(self.diagnostics) <= MAX_SHOWN and diagnostic.line not in self._skipped_lines:
            self.diagnostics.append(diagnostic)

    @contextmanager
    def errors_suppressed(self) -> Iterator[None]:
        """Discard errors recorded inside the block, since they may only follow from an earlier one."""
        noted = len(self.diagnostics)
        yield
        del self.diagnostics[noted:]

    def add(self, bad: BadFile) -> None:
        """Add the errors of a file that this one refers to."""
        self.diagnostics += bad.diagnostics

    def raise_errors(self) -> None:
        if self.diagnostics:
            raise BadFile(*self.diagnostics)

    def place(self, path: KeyPath) -> tuple[int, int]:
        """The line and column of a key or, if it is missing, of the nearest table above it."""
        node, place = self._nodes, (1, 1)
        for part in self._as_written(path):
            try:
                node = (node.get("value") if _place_of(node) else node)[part]
            except (LookupError, TypeError):
                break
            if not isinstance(node, dict):
                break
            found = _place_of(node)
            place = self._in_characters(*found) if found else self._table_named(str(part), node) or place
        return place

    def _as_written(self, path: KeyPath) -> KeyPath:
        spellings = self._recovery.spellings if self._recovery else {}
        return tuple(spellings.get(path[: depth + 1], part) for depth, part in enumerate(path))

    def _table_named(self, name: str, table: dict[str, Any]) -> tuple[int, int] | None:
        """Find a header or a dotted key, which toml-rs cannot: its last mention before its entries."""
        first = _first_place(table)
        line, column = self._in_characters(*first) if first else (len(self.lines), None)
        for number in range(line, 0, -1):
            text = self.lines[number - 1][: column if number == line else None]
            if name in text and (number == line or text.lstrip().startswith("[")):
                return number, text.rindex(name) + 1
        return None

    def _in_characters(self, line: int, byte: int) -> tuple[int, int]:
        return line, len(self.lines[line - 1].encode()[: byte - 1].decode(errors="ignore")) + 1

    @cached_property
    def _nodes(self) -> Any:
        import toml_rs  # tomli keeps no positions, and only a file with errors needs them

        try:
            return toml_rs.load_with_metadata(self._parsable).meta["nodes"]
        except toml_rs.TOMLDecodeError:  # it is stricter than tomli about very long numbers
            return {}


def _place_of(node: dict[str, Any]) -> tuple[int, int] | None:
    """A node's line and column. A table with a header has none: toml-rs gives it as a plain dict."""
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
