"""`mmv-arcade rules`"""

from pathlib import Path

import click

from mmv_arcade.content.ruleset_hints import with_ruleset_hints
from mmv_arcade.content.rulesets import load_ruleset, ruleset_names, ruleset_scripts
from mmv_arcade.content.scripts import ScriptSource, parse_scripts
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import MAX_SHOWN, BadFile, Diagnostic
from mmv_arcade.formats.text import read_text


@click.group()
def rules() -> None:
    """Work with rule scripts."""


@rules.command()
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--ruleset",
    "ruleset_name",
    type=click.Choice(ruleset_names(), case_sensitive=False),
    default="classic",
    show_default=True,
    help="The ruleset whose plants and scripts they add to.",
)
def check(names: tuple[str, ...], ruleset_name: str) -> None:
    """Check scripts, taken together, as a level with that ruleset would read them. Warnings do not fail."""
    sources, ruleset, warnings = _read(names), load_ruleset(ruleset_name), list[Diagnostic]()
    texts = {source.text for source in sources}  # the ruleset's own files may be the ones to check
    before = [source for source in ruleset_scripts(ruleset) if source.text not in texts]
    script, diagnostics = parse_scripts([*before, *sources], ruleset.rules, warnings)
    if diagnostics:
        raise BadFile(*with_ruleset_hints(diagnostics, ruleset_name, "check with --ruleset {}"))
    for warning in BadFile(*warnings).diagnostics[:MAX_SHOWN]:
        click.echo(warning._replace(cause=f"warning: {warning.cause}"), err=True)
    tally = f"Kinds of unit: {len(script.units):,}. Rules: {len(script.rules):,}"
    click.echo(f"No mistakes. {tally}" + (", with the ruleset's own." if before else "."), err=True)


def _read(names: tuple[str, ...]) -> list[ScriptSource]:
    sources, unread = [], list[Diagnostic]()
    for name in names:
        try:
            sources.append(ScriptSource(name, read_text(Path(name), limits.LEVEL_BYTES)))
        except BadFile as bad:
            unread += bad.diagnostics
    if unread:
        raise BadFile(*unread)
    return sources
