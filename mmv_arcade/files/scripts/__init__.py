"""Reading rule scripts. A script is only ever data: nothing in it is run as Python, or names a file."""

from collections.abc import Sequence
from typing import NamedTuple

from mmv_arcade.files.mistakes import BadFile, Mistake
from mmv_arcade.files.scripts.declarations import Drafts, read_declarations
from mmv_arcade.files.scripts.linking import link
from mmv_arcade.files.scripts.words import Complaints, statements
from mmv_arcade.glassbox.script import NO_SCRIPT, Script
from mmv_arcade.power.rules import Rules


class Source(NamedTuple):
    name: str
    text: str
    line: int = 1  # where the text begins in that file
    column: int = 1


def read_scripts(sources: Sequence[Source], rules: Rules) -> Script:
    """Taken together, in this order. Raises BadFile, with every mistake."""
    script, mistakes = salvage_scripts(sources, rules)
    if mistakes:
        raise BadFile(*mistakes)
    return script


def salvage_scripts(sources: Sequence[Source], rules: Rules) -> tuple[Script, list[Mistake]]:
    """With any mistakes, the script tells which names are declared, but must not be run."""
    if not sources:
        return NO_SCRIPT, []
    complaints, drafts, script = Complaints(), Drafts(), NO_SCRIPT
    try:
        for source in sources:
            read_declarations(statements(*source), drafts, complaints)
        script = link(drafts, rules, tuple(source.text for source in sources), complaints)
        complaints.stop_if_any()
    except BadFile as bad:
        return script, bad.mistakes
    return script, []
