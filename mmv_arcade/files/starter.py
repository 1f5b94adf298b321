"""The level that every new one begins as."""

from mmv_arcade.files import limits
from mmv_arcade.files.paths import RESOURCES
from mmv_arcade.files.text import read_text


def starter_text() -> str:
    return read_text(RESOURCES / "starter.toml", limits.LEVEL_BYTES)
