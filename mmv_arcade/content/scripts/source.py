from collections.abc import Callable, Iterator
from typing import NamedTuple


class ScriptSource(NamedTuple):
    name: str
    text: str
    # For a script written inside a level: the level's text, and pairs of offsets at which the two agree.
    document: str = ""
    anchors: Callable[[], Iterator[tuple[int, int]]] = lambda: iter(())


class SourceMap:
    """Maps offsets to lines and columns. Offsets must come in rising order, so no list of lines is kept."""

    def __init__(self, source: ScriptSource) -> None:
        self._document, self._anchors = source.document or source.text, source.anchors()
        self._anchor, self._shift = next(self._anchors, None), 0
        self._counted, self._line, self._line_start = 0, 1, 0

    def of(self, offset: int) -> tuple[int, int]:
        """The line and the column, from 1."""
        while self._anchor and self._anchor[0] <= offset:
            self._shift, self._anchor = self._anchor[1] - self._anchor[0], next(self._anchors, None)
        offset += self._shift
        if breaks := self._document.count("\n", self._counted, offset):
            self._line, self._line_start = self._line + breaks, self._document.rfind("\n", 0, offset) + 1
        self._counted = offset
        return self._line, offset - self._line_start + 1
