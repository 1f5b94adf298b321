"""Reading the `look` of a kind of building: the name of a shipped one, or a picture with its night layer."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from mmv_arcade.content import window_names
from mmv_arcade.content.folders import file_in_folder, path_inside
from mmv_arcade.content.level_tables import RulesTable
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, quoted, unknown
from mmv_arcade.formats.png import decode_png
from mmv_arcade.formats.schema import KeyPath, fold
from mmv_arcade.formats.text import read_bytes
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.kinds import CITY, BuildingKind, Picture
from mmv_arcade.sim.rules import Rules

Pictures = Mapping[tuple[str, int], Picture]  # by the kind's id, and the place in its looks
NIGHT = ".night.png"


def is_picture(look: str) -> bool:
    return look.casefold().endswith(".png")


def pictures_of(rules: Rules) -> dict[tuple[str, int], Picture]:
    return {
        (kind.id, place): look
        for kind in rules.kinds.values()
        for place, look in enumerate(kind.looks)
        if isinstance(look, Picture)
    }


def with_looks(file: TomlFile, table: RulesTable, rules: Rules, held: Pictures | None, whose: str) -> Rules:
    """The rules with the looks that a `[rules]` table gives. Errors are reported on `file`.

    The pictures come from the file's folder, unless a recording has `held` them.
    """
    for path, kind_id, names in looks_in(table):
        if kind_id not in rules.kinds:
            continue
        looks: list[str | Picture | None] = []
        for place, name in enumerate(names):
            if held is None:
                looks.append(read_look(file, (*path, place), name, whose))
            else:
                looks.append(held.get((kind_id, place), Picture()) if is_picture(name) else fold(name))
        rules = _with_kind(
            rules, replace(rules.kind(kind_id), looks=tuple(one or Picture() for one in looks))
        )
        if held is None and len(pictures_of(rules)) > limits.PICTURES:
            file.error(path, f"a game's pictures are above the limit of {limits.PICTURES}")
            break
    return rules


def with_script_pictures(
    file: TomlFile, rules: Rules, folders: Sequence[tuple[str, Path]], held: Pictures | None
) -> Rules:
    """The rules with the pictures that scripts' units name. `folders` has each script's text and folder."""
    for kind in (kind for kind in rules.units.values() if is_picture(kind.look) and not kind.looks):
        picture = (held or {}).get((kind.id, 0), Picture())
        if folder := next((folder for text, folder in folders if kind.look in text), None):
            try:
                if len(pictures_of(rules)) == limits.PICTURES:
                    raise BadFile(
                        Diagnostic(file.name, f"a game's pictures are above the limit of {limits.PICTURES}")
                    )
                if not (path := path_inside(folder, kind.look)):
                    cause = f"the look of {kind.name}, {quoted(kind.look)}, is outside its folder"
                    raise BadFile(Diagnostic(file.name, cause))
                picture = read_picture(folder, path)
            except BadFile as bad:
                file.add(bad)
        rules = _with_kind(rules, replace(kind, looks=(picture,)))
    return rules


def looks_in(table: RulesTable) -> Iterator[tuple[KeyPath, str, list[str]]]:
    """Each `look` of a building in a table: its path, its kind's id, and its names."""
    if table.city.look:
        yield ("rules", "city", "look"), CITY, table.city.look
    for part in ("plant", "unit"):
        for name, entry in getattr(table, part).items():
            if entry.look:
                yield ("rules", part, name, "look"), fold(name), entry.look


def read_look(file: TomlFile, key: KeyPath, name: str, whose: str) -> str | Picture | None:
    if not is_picture(name):
        if fold(name) in window_names.looks():
            return str(fold(name))
        offered = [look for look in window_names.looks() if not look[-1:].isdigit()]
        file.error(key, f"{unknown('look', name, offered)} (a picture's name ends in .png)")
    elif path := file_in_folder(file, key, name, whose):
        try:
            return read_picture(Path(file.name).parent, path)
        except BadFile as bad:
            file.add(bad)
    return None


def read_picture(folder: Path, path: Path) -> Picture:
    """A picture, with the night layer that lies beside it, if there is one. Raises BadFile."""
    day, size = _read_png(path)
    night = path.with_name(path.stem + NIGHT)
    if not os.path.lexists(night):
        return Picture(day)
    if not path_inside(folder, os.path.relpath(night, folder)):
        raise BadFile(
            Diagnostic(str(night), "this is a link to a file outside the folder, so it is not read")
        )
    lights, night_size = _read_png(night)
    if night_size != size:
        raise BadFile(
            Diagnostic(str(night), "a night layer must be its picture's size, {} by {}".format(*size))
        )
    return Picture(day, lights)


def _read_png(path: Path) -> tuple[bytes, tuple[int, int]]:
    data = read_bytes(path, limits.PICTURE_BYTES + 1)
    try:
        if len(data) > limits.PICTURE_BYTES:
            raise ValueError(
                f"the picture is above the limit of {limits.PICTURE_BYTES // limits.MEGABYTE} MB"
            )
        return data, _size_of(data)
    except ValueError as error:
        raise BadFile(Diagnostic(str(path), str(error))) from None


@lru_cache(maxsize=2 * limits.PICTURES)  # the editor reads its level again at each edit
def _size_of(data: bytes) -> tuple[int, int]:
    return decode_png(data, limits.PICTURE_SIDE).size


def _with_kind(rules: Rules, kind: BuildingKind) -> Rules:
    if kind.id == CITY:
        return replace(rules, city=kind)
    if kind.id in rules.plants:
        return replace(rules, plants={**rules.plants, kind.id: kind})
    return replace(rules, units={**rules.units, kind.id: kind})
