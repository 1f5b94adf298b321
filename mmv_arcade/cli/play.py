"""`mmv-arcade play`"""

import click

from mmv_arcade.cli.keeping import open_game
from mmv_arcade.ui.launch import launch


@click.command()
@click.argument("name", metavar="[LEVEL|SAVE]", required=False)
def play(name: str | None) -> None:
    """Play a level, by its file or id, or go on with a save. With neither, open the title screen."""
    if name is None:
        launch(lambda window: window.show_title())
    else:
        game = open_game(name)
        launch(lambda window: window.resume(game))
