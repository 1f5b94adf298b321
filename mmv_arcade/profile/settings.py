"""The player's settings, kept in their folder as TOML."""

import errno
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from mmv_arcade.formats import limits
from mmv_arcade.formats.atomic import atomic_write, home_lock, quarantine
from mmv_arcade.formats.diagnostics import BadFile, Unreadable
from mmv_arcade.formats.paths import home
from mmv_arcade.formats.schema import Schema
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.i18n import N_

SMALLEST_SCALE, LARGEST_SCALE = 70, 150

Percent = Annotated[int, Field(ge=0, le=100)]


def split_address(text: str) -> tuple[str, int]:
    """The host and port of `host:port` or `[IPv6]:port`. Raises ValueError."""
    match = re.fullmatch(r"(?:([A-Za-z0-9._-]{1,253})|\[([0-9A-Fa-f:.]{2,45})\]):([0-9]{1,5})", text)
    if not match or not 0 < int(match[3]) < 2**16:
        raise ValueError("must be a host and a port, as in 127.0.0.1:16834")
    return match[1] or match[2], int(match[3])


def _address(text: str) -> str:
    split_address(text)
    return text


class Settings(Schema):
    format: Annotated[int, Field(ge=1, le=1)] = 1
    language: Annotated[str, Field(max_length=limits.NAME)] = ""  # its code; empty to follow the system
    effects_volume: Percent = 80
    ambience_volume: Percent = 60
    full_screen: bool = False
    interface_scale: Annotated[int, Field(ge=SMALLEST_SCALE, le=LARGEST_SCALE)] = 100
    less_motion: bool = False
    steady_light: bool = False
    auto_buy: bool = False  # for new plants
    board_tips: bool = True  # until a first board game is finished
    runner: Annotated[str, Field(max_length=limits.RUNNER_NAME)] = ""  # the name on ranked runs
    comparison: Literal["best", "segments", "bot"] = "best"
    livesplit: bool = False
    livesplit_address: Annotated[str, AfterValidator(_address)] = "127.0.0.1:16834"
    keys: dict[str, str] = Field(default_factory=dict)  # only those that were rebound


def settings_path() -> Path:
    return home() / "settings.toml"


def load_settings() -> tuple[Settings, str | None]:
    """The settings, and a message for the player if they could not be read. A bad file is renamed."""
    path = settings_path()
    if not os.path.isfile(path):  # noqa: PTH113
        return Settings(), None
    try:
        return TomlFile(path).validate(Settings), None
    except BadFile as bad:
        error = str(bad.diagnostics[0]._replace(file=path.name))
        is_damaged = not isinstance(bad, Unreadable)  # or else the file itself may be intact
    with suppress(OSError):
        if is_damaged:
            return Settings(), N_(
                "{error}. The default settings are in use, and your file is kept as {file}.",
                error=error,
                file=quarantine(path).name,
            )
    return Settings(), N_("{error}. The default settings are in use.", error=error)


def save_settings(settings: Settings, before: Settings) -> None:
    """Write the settings that differ from `before`. Raises OSError.

    The rest of the file is kept, with the player's comments and any changes made by another process.
    """
    import tomlkit  # slow to import, and most launches change no setting

    path, document = settings_path(), tomlkit.document()
    with home_lock():
        try:
            if path.exists():
                (file := TomlFile(path)).validate(Settings)
                document = tomlkit.parse("\n".join(file.lines))
        except Unreadable:
            raise OSError(errno.EACCES, N_("{file} cannot be read", file=path.name)) from None
        except BadFile:  # damaged since the game began
            quarantine(path)
        if not document:  # a new file lists every setting, for those who edit it
            document.update(settings.model_dump())

        document.update(_changes(settings.model_dump(exclude={"keys"}), before.model_dump()))
        if settings.keys != before.keys:
            keys = document.setdefault("keys", {})
            keys.update(_changes(settings.keys, before.keys))
            for command in before.keys.keys() - settings.keys.keys():
                keys.pop(command, None)
        atomic_write(path, tomlkit.dumps(document).encode())


def _changes(now: Mapping[str, object], before: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in now.items() if before.get(key) != value}
