"""`mmv-arcade rules`"""

from pathlib import Path

import click

from mmv_arcade.files import limits
from mmv_arcade.files.mistakes import BadFile, Mistake
from mmv_arcade.files.rulesets import load_ruleset
from mmv_arcade.files.scripts import Source, read_scripts
from mmv_arcade.files.text import read_text


@click.group()
def rules() -> None:
    """Work with rule scripts."""


@rules.command()
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
def check(names: tuple[str, ...]) -> None:
    """Check scripts, taken together, against the classic ruleset."""
    sources, unread = [], list[Mistake]()
    for name in names:
        try:
            sources.append(Source(name, read_text(Path(name), limits.LEVEL_BYTES)))
        except BadFile as bad:
            unread += bad.mistakes
    if unread:
        raise BadFile(*unread)
    script = read_scripts(sources, load_ruleset("classic").rules)
    click.echo(f"No mistakes. Kinds of unit: {len(script.units):,}. Rules: {len(script.rules):,}.", err=True)
