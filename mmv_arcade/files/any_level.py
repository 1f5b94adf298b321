"""Reading a file that may be a power level or a board."""

from pathlib import Path

from mmv_arcade.board.rules import Board
from mmv_arcade.files.boards import board_from
from mmv_arcade.files.levels import level_from
from mmv_arcade.files.toml_file import TomlFile
from mmv_arcade.game.level import Level


def load_any(path: Path) -> Level | Board:
    """Raises BadFile."""
    file = TomlFile(path, read_on=True)
    return board_from(file) if "board" in file.data else level_from(file)
