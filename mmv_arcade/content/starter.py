"""The templates for a new level."""

from mmv_arcade.formats import limits
from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.formats.text import read_text

STARTERS = {"classic": "starter.toml", "grid": "starter-grid.toml"}  # by ruleset


def starter_text(ruleset: str = "classic") -> str:
    return read_text(RESOURCES / STARTERS[ruleset], limits.LEVEL_BYTES)
