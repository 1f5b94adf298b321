"""Reading and writing text files, with the encodings and line endings that editors use."""

import codecs
import os
import re
from collections import Counter, defaultdict, deque
from pathlib import Path

from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, Unreadable
from mmv_arcade.formats.limits import MEGABYTE

_BOMS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# Magic numbers of the formats most often given by mistake, for which "save as UTF-8" would not help.
_SIGNATURES = {
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF8": "a GIF image",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "an RTF document",
    b"PK\x03\x04": "a ZIP archive (such as a save, a replay or a Word document)",
    b"PK\x05\x06": "an empty ZIP archive",
}


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        cause = "this is a folder, not a file" if os.path.isdir(path) else error.strerror  # noqa: PTH112
        raise Unreadable(Diagnostic(str(path), f"cannot be read: {cause}")) from None


def read_limited(path: Path, most_bytes: int) -> bytes:
    data = read_bytes(path, most_bytes + 1)
    if len(data) > most_bytes:
        _refuse_other_formats(str(path), data)
        raise BadFile(Diagnostic(str(path), f"the file is above the limit of {most_bytes // MEGABYTE} MB"))
    return data


def read_text(path: Path, most_bytes: int) -> str:
    """A file's text, with newlines normalised to LF."""
    return decode_text(str(path), read_limited(path, most_bytes))


def decode_text(name: str, data: bytes) -> str:
    _refuse_other_formats(name, data)
    bom = next((bom for bom in _BOMS if data.startswith(bom)), b"")
    data, encoding = data[len(bom) :], _BOMS.get(bom, "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _not_unicode(name, data[: error.start].decode(encoding)) from None
    if "\0" in text[:2]:  # UTF-16 without a byte order mark
        raise _not_unicode(name, text[: text.index("\0")])
    if "\0" in text:
        raise _error_after(name, text[: text.index("\0")], "a NUL character stands here; plain text has none")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encode_like(model: bytes, text: str) -> bytes:
    """Encode text with the byte order mark, encoding and line endings of an existing file."""
    bom = next((bom for bom in _BOMS if model.startswith(bom)), b"")
    encoding = _BOMS.get(bom, "utf-8")
    parts = re.split(r"(\r\n|\r|\n)", model[len(bom) :].decode(encoding))
    old, ends, lines = parts[::2], parts[1::2], text.split("\n")
    usual = Counter(ends or "\n").most_common(1)[0][0]
    # With mixed line endings, each unchanged line keeps its own.
    own = defaultdict[str, deque[str]](deque)
    for line, end in zip(old, ends, strict=False):
        own[line].append(end)
    ended = (line + (own[line].popleft() if own[line] else usual) for line in lines[:-1])
    written = "".join([*ended, lines[-1]])
    if written.count("\r") + written.count("\n") - written.count("\r\n") != len(lines) - 1:
        written = usual.join(lines)  # a lone CR has met a lone LF
    return bom + written.encode(encoding)


def _refuse_other_formats(name: str, data: bytes) -> None:
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise BadFile(Diagnostic(name, f"this is {what}, not a plain text file"))


def _not_unicode(name: str, good: str) -> BadFile:
    return _error_after(name, good, "this is not Unicode text; save the file as UTF-8")


def _error_after(name: str, good: str, cause: str) -> BadFile:
    line, column = good.count("\n") + 1, len(good) - good.rfind("\n")
    return BadFile(Diagnostic(name, cause, line, column))
