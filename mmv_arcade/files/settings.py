"""The player's settings, kept in their folder as TOML."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import Field

from mmv_arcade.files.atomic import atomic_write, set_aside
from mmv_arcade.files.mistakes import BadFile
from mmv_arcade.files.paths import home
from mmv_arcade.files.schema import Table
from mmv_arcade.files.toml_file import TomlFile

SMALLEST_SCALE, LARGEST_SCALE = 70, 150

Percent = Annotated[int, Field(ge=0, le=100)]


class Settings(Table):
    format: Annotated[int, Field(ge=1, le=1)] = 1
    effects_volume: Percent = 80
    ambience_volume: Percent = 60
    full_screen: bool = False
    interface_scale: Annotated[int, Field(ge=SMALLEST_SCALE, le=LARGEST_SCALE)] = 100
    less_motion: bool = False
    steady_light: bool = False
    auto_buy: bool = False  # for new plants
    keys: dict[str, str] = Field(default_factory=dict)  # only those that were rebound


def settings_path() -> Path:
    return home() / "settings.toml"


def load_settings() -> tuple[Settings, str | None]:
    """The settings, and what to tell the player if they could not be read. A bad file is set aside."""
    path = settings_path()
    if not os.path.isfile(path):  # noqa: PTH113
        return Settings(), None
    try:
        return TomlFile(path).validate(Settings), None
    except BadFile as bad:
        trouble = f"{bad.mistakes[0]._replace(file=path.name)}. The usual settings are in use"
    try:
        return Settings(), f"{trouble}, and your file is kept as {set_aside(path).name}."
    except OSError:
        return Settings(), f"{trouble}."


def save_settings(settings: Settings) -> None:
    """Keeps the comments of a file that the player has edited. Raises OSError."""
    import tomlkit  # slow to import, and most launches change no setting

    path = settings_path()
    try:
        document = tomlkit.parse("\n".join(TomlFile(path).lines))
    except BadFile:
        if path.is_file():  # damaged since the game began
            set_aside(path)
        document = tomlkit.document()
    document.update({key: value for key, value in settings if document.get(key) != value})
    atomic_write(path, tomlkit.dumps(document).encode())
