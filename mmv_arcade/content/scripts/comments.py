"""Errors for comments in another language's style and for Markdown fences, one for each."""

import re

from mmv_arcade.content.scripts.diagnostics import DiagnosticCollector
from mmv_arcade.content.scripts.tokens import ScriptSource, SourceMap, Token
from mmv_arcade.formats.diagnostics import FENCE, is_fence

_ANY = re.compile(r"//|/\*|--|;|```")
_FOREIGN = re.compile(
    r"""
    "[^"\n]*" | \#.* | ^[^\S\n]*+look[^\S\n]++[^\s\#"]+  # any letters may stand in these
    | (?P<foreign> /\*(?s:.*?)\*/ | (?: /\* | // | (?<!\S)(?: ; | --(?!\w) | ``` ) ).* )
    """,
    re.MULTILINE | re.IGNORECASE | re.VERBOSE,
)


def without_foreign_comments(source: ScriptSource, errors: DiagnosticCollector) -> ScriptSource:
    """The source with those blanked out, so that every other token keeps its line and column."""
    places = SourceMap(source)

    def blanked(match: re.Match[str]) -> str:
        if not (text := match["foreign"]):
            return match[0]
        opening = text[0] if text[0] == ";" else text[:2]
        cause = f"a comment begins with #, not {opening}" + ", on each of its lines" * ("\n" in text)
        word = Token(opening, source.name, *places.of(match.start()))
        errors.add(word, FENCE if is_fence(text) else cause)
        return "\n".join(" " * len(line) for line in text.split("\n"))

    return source._replace(text=_FOREIGN.sub(blanked, source.text)) if _ANY.search(source.text) else source
