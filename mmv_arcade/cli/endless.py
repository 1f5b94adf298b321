"""`mmv-arcade endless`"""

import click

from mmv_arcade.cli.output import check_out, print_or_write
from mmv_arcade.content.endless import DIFFICULTIES, Endless
from mmv_arcade.content.valleys import CLIMATES, LONGEST_SEED, random_seed
from mmv_arcade.ui.app.launch import launch


def check_seed(context: click.Context, parameter: click.Parameter, seed: str | None) -> str | None:
    if seed is not None and len(seed) > LONGEST_SEED:
        raise click.BadParameter(f"it is above the limit of {LONGEST_SEED} characters")
    return seed


climate_option = click.option(
    "--climate", type=click.Choice(list(CLIMATES), case_sensitive=False), help="Left out, the seed picks one."
)
difficulty_option = click.option(
    "--difficulty",
    type=click.Choice(list(DIFFICULTIES), case_sensitive=False),
    default="normal",
    show_default=True,
)


@click.group()
def endless() -> None:
    """The endless game on the live grid."""


@endless.command()
@click.argument("seed", required=False, callback=check_seed)
@climate_option
@difficulty_option
def play(seed: str | None, climate: str | None, difficulty: str) -> None:
    """Play the valley of SEED, which is any text, or a new one."""
    level = Endless.of(random_seed() if seed is None else seed, climate, difficulty).level
    launch(lambda window: window.play(level))


@endless.command()
@click.argument("seed", callback=check_seed)
@climate_option
@difficulty_option
@click.option("--out", metavar="FILE", help="Write it to this file.")
def export(seed: str, climate: str | None, difficulty: str, out: str | None) -> None:
    """Print the level of SEED as TOML."""
    check_out(out)
    print_or_write(out, Endless.of(seed, climate, difficulty).text)
