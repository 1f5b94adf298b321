"""Hints for an unknown name that another ruleset's scripts declare."""

import re
from collections.abc import Container, Iterable, Mapping
from functools import cache

from mmv_arcade.content.rulesets import compiled_script, ruleset_names
from mmv_arcade.formats.diagnostics import Diagnostic

_UNKNOWN = re.compile(r'unknown (?P<what>[a-z ]+) "(?P<name>[^"]+)"')


def with_ruleset_hints(diagnostics: Iterable[Diagnostic], in_use: str, advice: str) -> list[Diagnostic]:
    """The diagnostics with hints added. `advice` says how to choose the ruleset whose name replaces `{}`."""
    others = [name for name in ruleset_names() if name != in_use]
    return [_hinted(diagnostic, others, advice) for diagnostic in diagnostics]


def _hinted(diagnostic: Diagnostic, rulesets: Iterable[str], advice: str) -> Diagnostic:
    if found := _UNKNOWN.match(diagnostic.cause):
        for ruleset in rulesets:
            if found["name"].casefold() in _declared(ruleset).get(found["what"], ()):
                hint = f"belongs to the {ruleset} ruleset; {advice.format(ruleset)}"
                if diagnostic.cause.endswith("?"):  # it may also be a typo for one of the script's own
                    return diagnostic._replace(cause=f"{diagnostic.cause} As written, it {hint}")
                return diagnostic._replace(cause=f"{found[0]}: it {hint}")
    return diagnostic


@cache
def _declared(name: str) -> Mapping[str, Container[str]]:
    """The names that a ruleset's scripts declare, keyed by the word that messages use for each sort."""
    script = compiled_script(name)
    return {
        "rule": script.rules,
        "unit": script.units,
        "global": script.globals,
        "bin or global": script.globals,
        "map": script.maps,
        "network": script.networks,
        "agent": script.agents,
        "zone": script.zones,
        "destination": {destination for kind in script.kinds.values() for destination, _ in kind.sinks},
    }
