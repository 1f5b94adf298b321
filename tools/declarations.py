"""Write the manual's list of what each ruleset's scripts declare: `python -m tools.declarations`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from mmv_arcade.content.rulesets import compiled_script, ruleset_names
from mmv_arcade.sim.glassbox.script import Script

PAGE = Path(__file__).parents[1] / "docs" / "declarations.md"
HEAD = """# What each ruleset declares

A level's or a pack's [scripts](scripts.md) can use these names, and `extend` any of these units.
`[rules.unit.NAME]` prices or bans any unit that is not abstract. A unit also has the bins and sinks of the
one that it is like, and gains what `extend` adds to that one. The classic and grid rulesets have no scripts.

`python -m tools.declarations` writes this page.
"""


def page() -> str:
    scripts = {name: compiled_script(name) for name in ruleset_names()}
    lines = (line for name, script in scripts.items() if script for line in _section(name, script))
    return HEAD + "".join(f"{line}\n" for line in lines)


def _section(ruleset: str, script: Script) -> Iterator[str]:
    def listed(names: Iterable[str]) -> str:
        return ", ".join(f"`{script.display_name(name)}`" for name in sorted(names))

    yield from ("", f"## `{ruleset}`", "", "| Sort | Names |", "|---|---|")
    for sort in ("globals", "maps", "networks", "agents", "zones"):
        yield f"| {sort.capitalize()} | {listed(getattr(script, sort))} |"
    yield from ("", "| Unit | Like | Its own bins | Its own sinks |", "|---|---|---|---|")
    kinds = {**script.abstract, **script.units}
    for key, kind in sorted(kinds.items()):
        bins, sinks = set(kind.bins), kind.sinks
        for parent in kind.like[:1]:
            bins, sinks = bins - kinds[parent].bins.keys(), sinks - kinds[parent].sinks
        takes = ", ".join(f"`{' '.join(map(script.display_name, sink))}`" for sink in sorted(sinks))
        name = listed([key]) + ", abstract" * kind.abstract
        yield f"| {name} | {listed(kind.like[:1])} | {listed(bins)} | {takes} |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
