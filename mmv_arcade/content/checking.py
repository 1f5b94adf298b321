"""All that is wrong with a level or a board, and all that looks unintended, found in one reading."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.content.boards import board_from
from mmv_arcade.content.levels import salvage_level
from mmv_arcade.content.lint import doubts
from mmv_arcade.content.ruleset_hints import with_ruleset_hints
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Mistake, printable
from mmv_arcade.formats.schema import fold
from mmv_arcade.formats.text import decode_text, read_bytes
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.board.rules import Board
from mmv_arcade.sim.level import Level

WIDEST_QUOTE = 100  # letters


class Findings(NamedTuple):
    sound: Level | Board | None  # as much as could be read
    mistakes: list[Mistake]
    warnings: list[Mistake]


def check(name: str | Path, text: str | None = None) -> Findings:
    """With no text, the file of that name is read. Warnings wait until there are no mistakes."""
    try:
        file = TomlFile(name, text, read_on=True)
        if "board" in file.data:
            return Findings(board_from(file), [], [])
        warnings: list[Mistake] = []
        level = salvage_level(file, warnings=warnings)
    except BadFile as bad:
        return Findings(None, bad.mistakes, [])
    if file.mistakes:
        mistakes = with_ruleset_hints(
            file.mistakes, fold(file.data.get("ruleset")), 'write ruleset = "{}" in the level'
        )
        return Findings(level, BadFile(*mistakes).mistakes, [])
    warnings += (Mistake(file.name, cause, *file.place(key), key) for key, cause in doubts(level))
    return Findings(level, [], BadFile(*warnings).mistakes)


class Quoter:
    """Shows the line that a mistake is on, with a mark under its place."""

    def __init__(self) -> None:
        self._lines: dict[str, list[str]] = {}

    def quote(self, mistake: Mistake) -> list[str]:
        lines = self._lines_of(mistake.file)
        if not mistake.line or mistake.line > len(lines):
            return []
        line, column = lines[mistake.line - 1].replace("\t", " ").rstrip(), (mistake.column or 1) - 1
        start = column - WIDEST_QUOTE // 2 if column >= WIDEST_QUOTE else 0
        before, after = printable(line[start:column]), printable(line[column : start + WIDEST_QUOTE])
        before, after = "..." * bool(start) + before, after + "..." * (len(line) > start + WIDEST_QUOTE)
        return [f"{mistake.line:>6} | {before}{after}", f"{'':>6} | {' ' * len(before)}^"]

    def _lines_of(self, name: str) -> list[str]:
        if name not in self._lines:
            self._lines[name] = []
            with suppress(BadFile):
                data = read_bytes(Path(name), limits.LEVEL_BYTES)
                try:
                    self._lines[name] = decode_text(name, data).split("\n")
                except BadFile:  # which is the very mistake to be shown
                    self._lines[name] = re.split(r"\r\n|\r|\n", data.decode(errors="replace"))
        return self._lines[name]
