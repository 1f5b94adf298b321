"""The interface's icons, drawn on a 32-unit grid."""

from pathlib import Path

from art.icons import board, general, grid, hand_tools, menus, town
from art.icons.application import application_icon
from art.pen import Pen

ICONS = general.ICONS | menus.ICONS | board.ICONS | town.ICONS | hand_tools.ICONS | grid.ICONS


def save_all(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, draw in ICONS.items():
        draw(Pen()).filled("white").save(folder / f"{name}.png", optimize=True)
    application_icon().save(folder / "window.png", optimize=True)
