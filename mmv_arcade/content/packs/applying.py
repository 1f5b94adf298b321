"""Applying packs to a level: which are in use, and their rules and looks."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.content.kinds import CLASSIC_ONLY, GRID_ONLY
from mmv_arcade.content.looks import Pictures, with_looks
from mmv_arcade.content.packs.clashes import refuse_clashes
from mmv_arcade.content.packs.manifest import Pack, pack_of_level, packs_folder
from mmv_arcade.content.rulesets import load_ruleset, override, ruleset_names
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic
from mmv_arcade.formats.schema import KeyPath
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.level import PackInUse
from mmv_arcade.sim.rules import Rules


class AppliedPack(NamedTuple):
    pack: Pack
    own: bool = False
    level_id: str = ""

    @property
    def in_use(self) -> PackInUse:
        return PackInUse(self.pack.id, self.pack.name, self.pack.text, self.own, self.level_id)


def own_pack(level: Path) -> list[AppliedPack]:
    """A level's pack, unless it has none or a game need not know of it. Raises BadFile."""
    if not (found := pack_of_level(level)):
        return []
    pack, listed = found
    installed = listed.path.is_relative_to(os.path.abspath(packs_folder()))  # noqa: PTH100
    return (
        [AppliedPack(pack, True, listed.id if installed else "")] if installed or pack.changes_rules else []
    )


def with_switched_on(packs: Sequence[AppliedPack], switched_on: Sequence[Pack]) -> list[AppliedPack]:
    """A pack that is in use already is not added again. Raises BadFile."""
    by_id = {applied.pack.id: applied for applied in packs}
    for pack in switched_on:
        if (first := by_id.setdefault(pack.id, AppliedPack(pack))).pack.text != pack.text and not first.own:
            cause = f"the packs {first.pack.title} and {pack.title} clash: they have the same id"
            raise BadFile(Diagnostic(pack.name_of_file, cause))
        if len(by_id) > limits.PACKS_ON:
            raise BadFile(
                Diagnostic(pack.name_of_file, f"a game's packs are above the limit of {limits.PACKS_ON}")
            )
    return list(by_id.values())


def with_pack_rules(level: TomlFile, rules: Rules, packs: Sequence[Pack]) -> Rules:
    """The rules with each pack's `[rules]`. Errors are added to `level`. Raises BadFile for a clash."""
    refuse_clashes(packs)
    for pack in packs:
        file = pack.file()
        rules = override(file, rules, pack.keys.rules)
        # A pack may serve several rulesets, so what this one lacks is passed over, unless they all lack it.
        level.add(BadFile(*(one for one in file.diagnostics if not _depends_on_the_ruleset(one))))
        if pack.folder and any(map(_depends_on_the_ruleset, file.diagnostics)):
            level.add(BadFile(*filter(_depends_on_the_ruleset, rule_mistakes(pack))))
    return rules


def with_pack_looks(level: TomlFile, rules: Rules, packs: Sequence[Pack], held: Pictures | None) -> Rules:
    for pack in packs:
        file = pack.file()
        rules = with_looks(file, pack.keys.rules, rules, None if pack.folder else held, "pack")
        level.add(BadFile(*file.diagnostics))
    return rules


def rule_mistakes(pack: Pack) -> list[Diagnostic]:
    """What is wrong with a pack's `[rules]` under every ruleset."""
    found = []
    for name in ruleset_names():
        override(file := pack.file(), load_ruleset(name).rules, pack.keys.rules)
        found.append(file.diagnostics)

    def is_always_wrong(key: KeyPath) -> bool:
        return all(any(key[: len(one.key)] == one.key for one in own) for own in found)

    return list({one.key: one for own in reversed(found) for one in own if is_always_wrong(one.key)}.values())


def _depends_on_the_ruleset(diagnostic: Diagnostic) -> bool:
    """Whether it is about a key of another ruleset, or about a whole kind that is missing or there."""
    about_a_kind = len(diagnostic.key) == 3 and diagnostic.cause.startswith(
        ("unknown", "the ruleset already")
    )
    return about_a_kind or diagnostic.cause.endswith((GRID_ONLY, CLASSIC_ONLY, '"town" to use it'))
