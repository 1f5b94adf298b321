"""Checking a level or a board: all its errors and warnings, in one pass."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.content.boards import board_from
from mmv_arcade.content.levels import read_valid_part
from mmv_arcade.content.lint import lint
from mmv_arcade.content.ruleset_hints import with_ruleset_hints
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, printable
from mmv_arcade.formats.schema import fold
from mmv_arcade.formats.text import decode_text, read_bytes
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.board.rules import Board
from mmv_arcade.sim.level import Level

MAX_QUOTE_WIDTH = 100  # characters


class CheckResult(NamedTuple):
    valid_part: Level | Board | None  # the part that could be read
    diagnostics: list[Diagnostic]
    warnings: list[Diagnostic]


def check(name: str | Path, text: str | None = None) -> CheckResult:
    """Check `text`, or else the file called `name`. Warnings are given only if there are no errors."""
    try:
        file = TomlFile(name, text, recover=True)
        if "board" in file.data:
            return CheckResult(board_from(file), [], [])
        warnings: list[Diagnostic] = []
        level = read_valid_part(file, warnings=warnings)
    except BadFile as bad:
        return CheckResult(None, bad.diagnostics, [])
    if file.diagnostics:
        diagnostics = with_ruleset_hints(
            file.diagnostics, fold(file.data.get("ruleset")), 'write ruleset = "{}" in the level'
        )
        return CheckResult(level, BadFile(*diagnostics).diagnostics, [])
    warnings += (Diagnostic(file.name, cause, *file.place(key), key) for key, cause in lint(level))
    return CheckResult(level, [], BadFile(*warnings).diagnostics)


class SourceQuoter:
    """Quotes the source line of a diagnostic, with a caret under its column."""

    def __init__(self) -> None:
        self._lines: dict[str, list[str]] = {}

    def quote(self, diagnostic: Diagnostic) -> list[str]:
        lines = self._lines_of(diagnostic.file)
        if not diagnostic.line or diagnostic.line > len(lines):
            return []
        line, column = lines[diagnostic.line - 1].replace("\t", " ").rstrip(), (diagnostic.column or 1) - 1
        start = column - MAX_QUOTE_WIDTH // 2 if column >= MAX_QUOTE_WIDTH else 0
        before, after = printable(line[start:column]), printable(line[column : start + MAX_QUOTE_WIDTH])
        before, after = "..." * bool(start) + before, after + "..." * (len(line) > start + MAX_QUOTE_WIDTH)
        return [f"{diagnostic.line:>6} | {before}{after}", f"{'':>6} | {' ' * len(before)}^"]

    def _lines_of(self, name: str) -> list[str]:
        if name not in self._lines:
            self._lines[name] = []
            with suppress(BadFile):
                data = read_bytes(Path(name), limits.LEVEL_BYTES)
                try:
                    self._lines[name] = decode_text(name, data).split("\n")
                except BadFile:  # the bad encoding is the error to show
                    self._lines[name] = re.split(r"\r\n|\r|\n", data.decode(errors="replace"))
        return self._lines[name]
