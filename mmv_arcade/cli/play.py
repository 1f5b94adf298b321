"""`mmv-arcade play`"""

import click

from mmv_arcade.files.levels import load_level
from mmv_arcade.files.shipped import find_level
from mmv_arcade.ui.launch import NoWindow, launch


@click.command()
@click.argument("level", required=False)
def play(level: str | None) -> None:
    """Play LEVEL, a file or a shipped level's id. Without one, open the title screen."""
    try:
        launch(None if level is None else load_level(find_level(level)))
    except NoWindow as error:
        raise click.ClickException(str(error)) from None
