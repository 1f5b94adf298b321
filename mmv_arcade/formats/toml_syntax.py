"""A TOML parser wrapper that recovers from syntax errors, a line at a time."""

import re
from typing import Any, NamedTuple

import tomli

from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import FENCE, BadFile, Diagnostic, is_fence, syntax_cause

MAX_SKIPPED_LINES = 20  # each costs a parse of the whole file
PAIR = re.compile(r"\s*[\w.-]+\s*=")


class Parsed(NamedTuple):
    parsable: str  # with the skipped lines replaced, so that line numbers hold
    data: dict[str, Any]
    diagnostics: list[Diagnostic]


def read_toml(name: str, text: str) -> Parsed:
    """Parse TOML, skipping bad lines. Raises BadFile if recovery fails."""
    lines, diagnostics = text.split("\n"), dict[int, Diagnostic]()
    while len(diagnostics) < MAX_SKIPPED_LINES:
        try:
            return Parsed(text, tomli.loads(text), list(diagnostics.values()))
        except tomli.TOMLDecodeError as error:
            number, line = error.lineno, lines[error.lineno - 1]
            cause = _cause(error, line)
            if number in diagnostics:  # so the error began on an earlier line
                break
            diagnostics[number] = Diagnostic(name, cause, number, error.colno)
            if is_fence(line) or line.lstrip().startswith("//"):
                lines[number - 1] = ""
            elif not (key := PAIR.match(line)) or _opens_more_lines(line):
                break
            else:  # No key accepts nan, so the key counts as present but invalid.
                lines[number - 1] = "" if error.msg.startswith("Cannot overwrite") else f"{key[0]} nan"
            text = "\n".join(lines)
        except RecursionError:
            cause = "lists or tables are nested too deeply"
            raise BadFile(*diagnostics.values(), _at(name, text, r"[\[{]{20}", cause)) from None
        except ValueError:  # Python will not convert thousands of digits
            cause = f"a number is above the limit of {limits.NUMBER:,}"
            raise BadFile(*diagnostics.values(), _at(name, text, r"[0-9_]{100}", cause)) from None
    raise BadFile(*diagnostics.values())


def _cause(error: tomli.TOMLDecodeError, line: str) -> str:
    if is_fence(line):
        return FENCE
    if line[error.colno - 1 :].startswith(("//", "/*")):
        return "not valid TOML: a comment begins with #"
    return syntax_cause(f"not valid TOML: {error.msg[:1].lower()}{error.msg[1:]}", line)


def _opens_more_lines(line: str) -> bool:
    triple_quotes = re.findall("[\"'“”‘’]{3}", line)
    return len(triple_quotes) % 2 == 1 or line.rstrip().endswith("[")


def _at(name: str, text: str, pattern: str, cause: str) -> Diagnostic:
    start = found.start() if (found := re.search(pattern, text)) else 0
    return Diagnostic(name, cause, text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start))
