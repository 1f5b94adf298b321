"""The files that a level depends on, for a watcher and for commands that must not write over one."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from mmv_arcade.content.folders import path_inside
from mmv_arcade.content.looks import NIGHT, is_picture
from mmv_arcade.content.packs.manifest import MANIFEST, manifest_listing
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.formats.schema import value_at
from mmv_arcade.formats.text import read_text
from mmv_arcade.formats.toml_file import TomlFile

SCRIPT_LOOK = re.compile(r"^[ \t]*look[ \t]+(\S+\.png)", re.IGNORECASE | re.MULTILINE)


def files_named_by(level: Path, packs: Sequence[Path] = ()) -> list[Path]:
    """The scripts, pictures and weather file of a level, its pack and these packs' folders. Raises BadFile.

    They need not be readable.
    """
    manifests = [*filter(None, [manifest_listing(level)]), *(folder / MANIFEST for folder in packs)]
    return _named_in(level) + [path for manifest in manifests for path in (manifest, *_named_in(manifest))]


def _named_in(path: Path) -> list[Path]:
    data = TomlFile(path, recover=True).data
    names = data["scripts"][: limits.SCRIPTS] if isinstance(data.get("scripts"), list) else []
    pictures = [*_pictures_in(data.get("rules")), *SCRIPT_LOOK.findall(str(data.get("script")))]
    for script in filter(None, (path_inside(path.parent, str(name)) for name in names)):
        with suppress(BadFile):
            if os.path.isfile(script):  # noqa: PTH113
                pictures += SCRIPT_LOOK.findall(read_text(script, limits.LEVEL_BYTES))
    names += [weather] if (weather := value_at(data, ("weather", "file"))) else []
    for picture in pictures[: limits.PICTURES]:
        names += [picture, picture[: -len(".png")] + NIGHT]
    return [path.parent / str(name).replace("\\", "/") for name in names]


def _pictures_in(value: object) -> Iterator[str]:
    if isinstance(value, str) and is_picture(value):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _pictures_in(inner)
