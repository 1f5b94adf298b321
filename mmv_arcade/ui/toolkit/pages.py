"""Long text, broken into paragraphs, lines and pages."""

import re
from collections.abc import Iterator

from mmv_arcade.ui.toolkit.context import LEADING, LONGEST_TEXT, UiContext

SIZE = 15
LINE, PARAGRAPH_GAP = round(SIZE * LEADING), 8
# A blank line, or a line break after a sentence. Other line breaks only keep a level's file narrow.
PARAGRAPH_END = re.compile(r"\n\s*\n|(?<=[.!?:…。\"”])[ \t]*\n")


def paragraphs(story: str) -> str:
    """A level's text with each paragraph on one line."""
    return "\n".join(" ".join(part.split()) for part in PARAGRAPH_END.split(story) if part.strip())


def lines(ui: UiContext, text: str, width: float) -> Iterator[str]:
    """An empty one follows each paragraph. They are found as they are needed, since a text can be huge."""
    for found in re.finditer(r"[^\n]+", text):
        paragraph, start = " ".join(found[0].split()), 0
        while start < len(paragraph):
            wrapped = ui.wrap(paragraph[start : start + LONGEST_TEXT], width, SIZE, max_lines=LONGEST_TEXT)
            # The pen takes only so much at once, so its last line may have room for more.
            goes_on = start + LONGEST_TEXT < len(paragraph) and len(wrapped) > 1
            for line in wrapped[:-1] if goes_on else wrapped:
                yield line
                start += len(line)
                start += paragraph.startswith(" ", start)
        if paragraph:
            yield ""


def height_of(page: list[str]) -> float:
    return sum(LINE if line else PARAGRAPH_GAP for line in page)


def pages(ui: UiContext, text: str, width: float, height: float) -> Iterator[list[str]]:
    """There is always one. A page ends between paragraphs where that leaves it at least half full."""
    page: list[str] = []
    for line in lines(ui, text, width):
        if line and page and height_of(page) + LINE + PARAGRAPH_GAP > height:
            ends = [place + 1 for place, one in enumerate(page) if not one and 2 * place >= len(page)]
            end = max(ends, default=len(page))
            yield page[:end]
            page = page[end:]
        page.append(line)
    yield page
