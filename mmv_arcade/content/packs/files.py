"""A pack as a set of files, read from a folder or a ZIP within the limits, and written to either."""

import io
import os
import re
import stat
import tempfile
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath

from mmv_arcade.content.folders import path_inside
from mmv_arcade.content.packs.manifest import DEVICES, MANIFEST
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, Unreadable, printable, quoted
from mmv_arcade.formats.text import read_bytes
from mmv_arcade.formats.zips import DIRECTORY_ENTRY, METHODS, ZIP_ERRORS

Files = Mapping[str, bytes]  # by path within the pack, with forward slashes
TOO_LARGE = f"the pack is above the limit of {limits.PACK_BYTES // limits.MEGABYTE} MB"
TOO_MANY = f"the pack is above the limit of {limits.PACK_FILES:,} files"
LONGEST_PATH = 120  # characters, which leaves room for the player's folder within Windows' 260


def read_files(source: Path) -> Files:
    """The files of a pack's folder or ZIP. Raises BadFile."""
    try:
        if not os.path.isdir(source):  # noqa: PTH112
            return _read_zip(source)
        if not os.path.lexists(source / MANIFEST):
            raise ValueError(f"this is not a pack: it has no {MANIFEST}")
        return _read_folder(source)
    except BadFile:
        raise
    except ValueError as error:
        raise BadFile(Diagnostic(str(source), str(error))) from None
    except OSError as error:
        raise Unreadable(
            Diagnostic(str(error.filename or source), f"cannot be read: {error.strerror}")
        ) from None


def write_files(files: Files, folder: Path) -> None:
    """Raises OSError."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@contextmanager
def unpacked(files: Files, source: Path) -> Iterator[Path]:
    """A temporary folder with the files. A BadFile from inside the block names `source` in its place."""
    with tempfile.TemporaryDirectory(prefix="mmv-pack-") as name:
        try:
            write_files(files, Path(name))
        except OSError as error:
            raise BadFile(Diagnostic(str(source), f"cannot be unpacked: {error.strerror}")) from None
        try:
            yield Path(name)
        except BadFile as bad:
            raise BadFile(*renamed(bad.diagnostics, Path(name), source)) from None


def renamed(diagnostics: Iterable[Diagnostic], folder: Path, source: Path) -> list[Diagnostic]:
    old, new = str(folder), str(source)
    return [
        one._replace(file=one.file.replace(old, new), cause=one.cause.replace(old, new))
        for one in diagnostics
    ]


def _is_left_out(name: str) -> bool:
    """Hidden files, those that desktops leave in folders, and earlier builds."""
    name = name.casefold()
    return name.startswith(".") or name in ("__macosx", "thumbs.db", "desktop.ini") or name.endswith(".zip")


def _read_folder(folder: Path) -> Files:
    sizes, waiting, entries = dict[str, int](), [folder], 0
    while waiting:
        for path in (path for path in waiting.pop().iterdir() if not _is_left_out(path.name)):
            name, entries = path.relative_to(folder).as_posix(), entries + 1
            if entries > 2 * limits.PACK_FILES:  # with its folders
                raise ValueError(TOO_MANY)
            if not path_inside(folder, name):
                raise ValueError(f"{quoted(name)} is a link to outside the pack")
            _check_name(name)
            if path.is_dir():
                waiting.append(path)
            elif path.is_file():
                sizes[name] = path.stat().st_size
    _check_all(list(sizes), sum(sizes.values()))
    return {name: read_bytes(folder / name, sizes[name]) for name in sorted(sizes)}


def _read_zip(path: Path) -> Files:
    if path.stat().st_size > limits.PACK_BYTES + limits.MEGABYTE:  # with room for its own directory
        raise ValueError(TOO_LARGE)
    data = read_bytes(path, limits.PACK_BYTES + limits.MEGABYTE)
    if data.count(DIRECTORY_ENTRY) > 4 * limits.PACK_FILES:  # with its folders, and macOS's copies
        raise ValueError(TOO_MANY)
    try:
        archive = zipfile.ZipFile(
            io.BytesIO(data), metadata_encoding="utf-8"
        )  # macOS does not mark its names
    except UnicodeDecodeError:
        raise ValueError("a file's name in it is not Unicode; make the ZIP with pack build") from None
    except ZIP_ERRORS:
        raise ValueError("this is not a ZIP file, or it is damaged") from None
    entries = _entries(archive)
    files = {}
    for name, entry in entries.items():
        if entry.flag_bits & 1 or entry.compress_type not in METHODS:
            raise ValueError(f"{quoted(name)} has a password, or is packed by a method other than deflate")
        try:
            with archive.open(entry) as content:
                files[name] = content.read(entry.file_size + 1)
        except ZIP_ERRORS:
            raise ValueError(f"the file is damaged: {quoted(name)} fails its checksum") from None
    return files


def _entries(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By their names in the pack, which may lie in one folder, as when a folder is zipped."""
    found = []
    for entry in archive.infolist():
        name = unicodedata.normalize("NFC", entry.filename.replace("\\", "/"))
        parts = PurePosixPath(name).parts
        if PureWindowsPath(name).anchor or ".." in parts:
            raise ValueError(f"{quoted(name)} is outside the pack")
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise ValueError(f"{quoted(name)} is a link, which could lead outside the pack")
        if parts and not name.endswith("/") and not any(map(_is_left_out, parts)):
            found.append((parts, entry))
    tops = {parts[0] for parts, _ in found}
    depth = int(len(tops) == 1 and all(len(parts) > 1 for parts, _ in found))
    names = ["/".join(parts[depth:]) for parts, _ in found]
    if MANIFEST not in names:
        raise ValueError(f"this is not a pack: it has no {MANIFEST}")
    _check_all(names, sum(entry.file_size for _, entry in found))
    for name in names:
        _check_name(name)
    return {name: entry for name, (_, entry) in zip(names, found, strict=True)}


def _check_name(name: str) -> None:
    """A pack must unpack the same on every system."""
    parts = name.split("/")
    if len(parts) > limits.PACK_DEPTH + 1 or len(name) > LONGEST_PATH:
        limit = f"{limits.PACK_DEPTH} folders or {LONGEST_PATH} characters"
        raise ValueError(f"the path {quoted(name)} is above the limit of {limit}")
    for part in parts:
        is_device = DEVICES.fullmatch(part.partition(".")[0].casefold())
        if is_device or printable(part) != part or re.search(r'[<>:"\\|?*]|[. ]$', part):
            raise ValueError(f"{quoted(name)} cannot be a file's name on Windows")


def _check_all(names: list[str], size: int) -> None:
    if len(names) > limits.PACK_FILES:
        raise ValueError(TOO_MANY)
    if size > limits.PACK_BYTES:
        raise ValueError(TOO_LARGE)
    seen = set()
    for name in names:
        if (key := unicodedata.normalize("NFC", name).casefold()) in seen:
            raise ValueError(f"{quoted(name)} is in the pack twice; letter case makes no difference")
        seen.add(key)


def is_zipped_pack(path: Path) -> bool:
    """Whether a file is a ZIP with a `pack.toml` at its top or in one folder. Nothing is unpacked."""
    try:
        with zipfile.ZipFile(path) as archive:
            return any(
                PureWindowsPath(name).parts[1:] == (MANIFEST,) or name == MANIFEST
                for name in archive.namelist()
            )
    except (OSError, *ZIP_ERRORS):
        return False
