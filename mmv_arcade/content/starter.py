"""The template for a new level."""

from mmv_arcade.formats import limits
from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.formats.text import read_text


def starter_text() -> str:
    return read_text(RESOURCES / "starter.toml", limits.LEVEL_BYTES)
