"""The `--with` option, apart from the commands that use it so that `play` starts without importing them."""

import click

with_option = click.option(
    "--with",
    "packs",
    metavar="PACK",
    multiple=True,
    help="Switch a pack on, by its id, folder or ZIP. It may be repeated. The game is unranked.",
)
