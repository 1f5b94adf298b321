"""Reading a file that may be a power level or a board."""

from collections.abc import Sequence
from pathlib import Path

from mmv_arcade.content.boards import board_from
from mmv_arcade.content.levels import level_from
from mmv_arcade.content.packs.manifest import Pack
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.board.rules import Board
from mmv_arcade.sim.level import Level


def load_any(path: Path, switched_on: Sequence[Pack] = ()) -> Level | Board:
    """Load a level or a board, whichever the file holds. Raises BadFile."""
    file = TomlFile(path, recover=True)
    return (
        board_from(file) if "board" in file.data and not switched_on else level_from(file, None, switched_on)
    )
