"""`mmv-arcade play`"""

import gc
from collections.abc import Callable, Iterable
from typing import Any

import click

from mmv_arcade.cli.options import with_option
from mmv_arcade.engine.gc_pause import gc_paused
from mmv_arcade.ui.app.launch import launch


@click.command()
@click.argument("name", metavar="[LEVEL|SAVE]", required=False)
@click.option("--watch", is_flag=True, help="Start again whenever its file, or a script of it, is saved.")
@with_option
def play(name: str | None, watch: bool, packs: tuple[str, ...]) -> None:
    """Play a level, by its file or id, or go on with a save. With neither, open the title screen."""
    if name is None and watch:
        raise click.UsageError("--watch needs a level to watch.")
    if name is None and packs:
        from mmv_arcade.content.pack_finding import opened_packs
        from mmv_arcade.content.packs.clashes import refuse_clashes

        with opened_packs(packs) as switched_on:
            refuse_clashes(switched_on)
            launch(lambda window: _show_title_with(window, switched_on))
    elif name is None:
        launch(lambda window: window.show_title())
    else:
        with gc_paused():
            begin = _open(name, watch, packs)
            gc.freeze()
        launch(begin)


def _show_title_with(window: Any, packs: Iterable[object]) -> None:
    window.packs_on += packs
    window.show_title()


def _open(name: str, watch: bool, packs: tuple[str, ...]) -> Callable[[Any], object]:
    """Load the game, and return what shows it in a window."""
    # Not at the top, since `launch` imports all this faster for the title screen.
    from mmv_arcade.api import save_of
    from mmv_arcade.cli.game_files import open_game
    from mmv_arcade.content.file_watcher import FileWatcher
    from mmv_arcade.content.pack_finding import find_pack
    from mmv_arcade.content.shipped import find_level
    from mmv_arcade.sim.level import Level

    if watch:
        path, folders = find_level(name), [one for one in map(find_pack, packs) if one.is_dir()]
        files, game = FileWatcher(path, folders), save_of(open_game(name, packs))
        if not isinstance(game.session.setup, Level):
            raise click.UsageError("--watch is for the power game, and this is a board game.")
        return lambda window: window.play_watched(game, files, lambda: save_of(open_game(str(path), packs)))
    game = save_of(open_game(name, packs))
    return lambda window: window.resume(game)
