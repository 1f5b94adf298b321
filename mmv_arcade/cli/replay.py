"""`mmv-arcade replay`"""

import click

from mmv_arcade.challenge.verification import replay_to_watch
from mmv_arcade.saves.archive import Archive
from mmv_arcade.ui.app.launch import launch


@click.command()
@click.argument("name", metavar="REPLAY")
def replay(name: str) -> None:
    """Watch REPLAY, or the game that led to a save."""
    found = replay_to_watch(Archive(name))
    launch(lambda window: window.watch(found))
