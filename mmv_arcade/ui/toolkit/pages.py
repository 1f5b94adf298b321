"""Splits long text into paragraphs, lines and pages."""

import re
from collections.abc import Iterator

from mmv_arcade.ui.toolkit.context import LEADING, LONGEST_TEXT, UiContext
from mmv_arcade.ui.toolkit.text_cache import SPACES

SIZE = 15
LINE, PARAGRAPH_GAP = round(SIZE * LEADING), 8
# A blank line, or a line break after a sentence. Other line breaks only keep a level's file narrow.
PARAGRAPH_END = re.compile(r"\n\s*\n|(?<=[.!?:…。\uff01\uff1f\"”])[ \t]*\n")


def paragraphs(story: str) -> str:
    """A level's text with each paragraph on one line."""
    return "\n".join(SPACES.sub(" ", part).strip() for part in PARAGRAPH_END.split(story) if part.strip())


def lines(ui: UiContext, text: str, width: float) -> Iterator[str]:
    """Yield wrapped lines lazily, since a text can be huge. An empty line follows each paragraph."""
    for found in re.finditer(r"[^\n]+", text):
        paragraph, start = SPACES.sub(" ", found[0]).strip(), 0
        while start < len(paragraph):
            wrapped = ui.wrap(paragraph[start : start + LONGEST_TEXT], width, SIZE, max_lines=LONGEST_TEXT)
            # `ui.wrap` takes a limited length, so its last line may have room for more.
            continues = start + LONGEST_TEXT < len(paragraph) and len(wrapped) > 1
            for line in wrapped[:-1] if continues else wrapped:
                yield line
                start += len(line)
                start += paragraph.startswith(" ", start)
        if paragraph:
            yield ""


def height_of(page: list[str]) -> float:
    return sum(LINE if line else PARAGRAPH_GAP for line in page)


def pages(ui: UiContext, text: str, width: float, height: float) -> Iterator[list[str]]:
    """Yield pages, at least one. A page ends between paragraphs if that leaves it at least half full."""
    page: list[str] = []
    for line in lines(ui, text, width):
        if line and page and height_of(page) + LINE + PARAGRAPH_GAP > height:
            ends = [place + 1 for place, one in enumerate(page) if not one and 2 * place >= len(page)]
            end = max(ends, default=len(page))
            yield page[:end]
            page = page[end:]
        page.append(line)
    yield page
