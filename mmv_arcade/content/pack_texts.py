"""The English texts that a pack brings to the game, for its own catalogues."""

from collections.abc import Iterator
from contextlib import suppress

from mmv_arcade.content.catalogue_writing import SourceText
from mmv_arcade.content.level_texts import texts_of, texts_of_rules
from mmv_arcade.content.levels import load_level, read_level, with_packs
from mmv_arcade.content.packs.manifest import MANIFEST, Pack
from mmv_arcade.content.rulesets import ruleset_names
from mmv_arcade.formats.diagnostics import BadFile


def sources_of(pack: Pack) -> Iterator[SourceText]:
    """Those of the rulesets are left to the game's catalogue. Raises BadFile."""
    found, known = dict.fromkeys(texts_of(pack), MANIFEST), {""}
    for ruleset in ruleset_names():
        bare = read_level(f'name = "?"\nruleset = "{ruleset}"\nmap.terrain = "."', ruleset)
        known.update(texts_of_rules(bare.rules))
        with suppress(BadFile):  # a pack need not fit every ruleset
            found |= dict.fromkeys(texts_of_rules(with_packs(bare, [pack]).rules), MANIFEST)
    for level in pack.levels:
        for text in texts_of(load_level(level.path)):
            found.setdefault(text, level.path.name)
    return (SourceText(text, place) for text, place in found.items() if text not in known)
