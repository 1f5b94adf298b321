"""Makers Valley, a city and power game. Its public Python API is `Game` and `gym`: see docs/python.md."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mmv_arcade.api import Game

__all__ = ["Game"]


def __getattr__(name: str) -> object:
    """`Game` is imported on first use, so that `--help` and the title screen do not wait for it."""
    if name == "Game":
        from mmv_arcade.api import Game

        return Game
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
