"""`mmv-arcade town`"""

import click

from mmv_arcade.cli.endless import check_seed, climate_option
from mmv_arcade.cli.output import check_out, print_or_write
from mmv_arcade.content.town_sandbox import SIZES, TownSandbox
from mmv_arcade.content.valleys import random_seed
from mmv_arcade.ui.app.launch import launch

size_option = click.option(
    "--size", type=click.Choice(list(SIZES), case_sensitive=False), default="medium", show_default=True
)


@click.group()
def town() -> None:
    """The town's sandbox."""


@town.command()
@click.argument("seed", required=False, callback=check_seed)
@climate_option
@size_option
def play(seed: str | None, climate: str | None, size: str) -> None:
    """Play the empty valley of SEED, which is any text, or a new one."""
    level = TownSandbox.of(random_seed() if seed is None else seed, climate, size).level
    launch(lambda window: window.play(level))


@town.command()
@click.argument("seed", callback=check_seed)
@climate_option
@size_option
@click.option("--out", metavar="FILE", help="Write it to this file.")
def export(seed: str, climate: str | None, size: str, out: str | None) -> None:
    """Print the level of SEED as TOML."""
    check_out(out)
    print_or_write(out, TownSandbox.of(seed, climate, size).text)
