"""Text files as people's editors save them."""

import codecs
import os
import re
import tempfile
from pathlib import Path

from mmv_arcade.files.limits import MEGABYTE
from mmv_arcade.files.mistakes import BadFile, Mistake

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def read_text(path: Path, most_bytes: int) -> str:
    """The file's text, with plain newlines whatever it was saved with."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        cause = "this is a folder, not a file" if os.path.isdir(path) else error.strerror  # noqa: PTH112
        raise BadFile(Mistake(str(path), f"cannot be read: {cause}")) from None
    if len(data) > most_bytes:
        raise BadFile(Mistake(str(path), f"the file is above the limit of {most_bytes // MEGABYTE} MB"))

    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    data, encoding = data[len(mark) :], _MARKS.get(mark, "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _not_unicode(path, data[: error.start].decode(encoding)) from None
    if "\0" in text:  # UTF-16 without its mark, or no text at all
        raise _not_unicode(path, text[: text.index("\0")])
    return re.sub("\r\n?", "\n", text)


def _not_unicode(path: Path, good: str) -> BadFile:
    line, column = good.count("\n") + 1, len(good) - good.rfind("\n")
    return BadFile(Mistake(str(path), "this is not Unicode text; save the file as UTF-8", line, column))


def write_whole(path: Path, data: bytes) -> None:
    """Whatever happens, the file is afterwards the old one or the new one. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
