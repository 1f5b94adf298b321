"""The paths of the game's data and of the player's folder."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the data inside the package; a checkout keeps it beside.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data" / "levels").is_dir() else _PACKAGE.parent

LEVELS = _DATA / "levels"
RESOURCES = _DATA / "resources"


def home() -> Path:
    """The player's folder. It may not exist yet."""
    moved = os.environ.get("MMV_ARCADE_HOME")
    return Path(moved) if moved else platformdirs.user_data_path("mmv-arcade", appauthor=False)
