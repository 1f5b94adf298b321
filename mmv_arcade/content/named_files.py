"""The files that a level depends on, for a watcher and for commands that must not write over one."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from mmv_arcade.content.looks import NIGHT, is_picture
from mmv_arcade.content.packs.manifest import manifest_listing
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import value_at
from mmv_arcade.formats.toml_file import TomlFile


def files_named_by(level: Path) -> list[Path]:
    """The scripts, pictures and weather file of a level and of its pack, readable or not. Raises BadFile."""
    files = _named_in(level)
    if manifest := manifest_listing(level):
        files += [manifest, *_named_in(manifest)]
    return files


def _named_in(path: Path) -> list[Path]:
    data = TomlFile(path, recover=True).data
    names = data["scripts"][: limits.SCRIPTS] if isinstance(data.get("scripts"), list) else []
    names += [weather] if (weather := value_at(data, ("weather", "file"))) else []
    for picture in islice(_pictures_in(data.get("rules")), limits.PICTURES):
        names += [picture, picture[: -len(".png")] + NIGHT]
    return [path.parent / str(name).replace("\\", "/") for name in names]


def _pictures_in(value: object) -> Iterator[str]:
    if isinstance(value, str) and is_picture(value):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _pictures_in(inner)
