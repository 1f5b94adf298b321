"""Applying packs to a level: their rules, looks and scripts, and the clashes between them."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from mmv_arcade.content import level_scripts
from mmv_arcade.content.kinds import CLASSIC_ONLY, GRID_ONLY
from mmv_arcade.content.looks import Pictures, with_looks
from mmv_arcade.content.packs.manifest import Pack, pack_of_level, packs_folder
from mmv_arcade.content.rulesets import load_ruleset, override, ruleset_names
from mmv_arcade.content.scripts import ScriptSource, parse_scripts
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, quoted
from mmv_arcade.formats.schema import KeyPath, fold, format_key_path
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.level import PackInUse
from mmv_arcade.sim.rules import Rules

NO_SCRIPTS = "which run on the live grid only in a town"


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
            cause = f"the packs {title_of(first.pack)} and {title_of(pack)} clash: they have the same id"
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


class ScriptFiles:
    """The script files of a game, and where each came from. Errors are added to the level's file."""

    def __init__(self, level: TomlFile, runs_scripts: bool) -> None:
        self._level, self._runs_scripts = level, runs_scripts
        self._by_pack: dict[str, list[ScriptSource]] = {}
        self._switched_on: set[str] = set()
        self.sources: list[ScriptSource] = []
        self.folders: list[tuple[str, Path]] = []  # each text, with the folder of the pictures that it names
        self.failed = False

    def gather(self, first: Sequence[ScriptSource], packs: Sequence[AppliedPack], own: Sequence[str]) -> None:
        """After the `first` come those of the level's pack, its `own`, and those of packs switched on."""
        self.sources += first
        for applied in (applied for applied in packs if applied.own):
            self._add_pack(applied)
        self._add(level_scripts.script_files(self._level, own), Path(self._level.name).parent)
        for applied in (applied for applied in packs if not applied.own):
            self._add_pack(applied)

    def blame(self, sources: Sequence[ScriptSource], rules: Rules) -> Iterator[Diagnostic]:
        """For scripts that do not compile together: the packs that they would compile without."""
        culprits = [
            title
            for title, own in self._by_pack.items()
            if self._switched_on and not parse_scripts([one for one in sources if one not in own], rules)[1]
        ]
        if len(culprits) > 1:
            yield Diagnostic(self._level.name, f"the packs {' and '.join(culprits)} clash in their scripts")
        elif culprits:
            yield Diagnostic(self._level.name, f"the scripts of the pack {culprits[0]} do not fit this level")

    def _add_pack(self, applied: AppliedPack) -> None:
        pack = applied.pack
        if not (pack.folder and pack.keys.scripts) or (applied.own and not self._runs_scripts):
            return
        file = pack.file()
        if not self._runs_scripts:
            file.error(("scripts",), f"the pack {title_of(pack)} has scripts, {NO_SCRIPTS}")
        elif sum(map(len, self._by_pack.values())) + len(pack.keys.scripts) > limits.SCRIPTS:
            file.error(("scripts",), f"the packs' scripts are above the limit of {limits.SCRIPTS} files")
        else:
            self._by_pack[title_of(pack)] = level_scripts.script_files(file, pack.keys.scripts, "pack")
            self._switched_on |= set() if applied.own else {pack.id}
            self._add(self._by_pack[title_of(pack)], pack.folder)
        self.failed |= bool(file.diagnostics)
        self._level.add(BadFile(*file.diagnostics))

    def _add(self, sources: Sequence[ScriptSource], folder: Path) -> None:
        self.sources += sources
        self.folders += [(source.text, folder) for source in sources]


def title_of(pack: Pack) -> str:
    return f"{quoted(pack.name)} ({pack.id})"


def refuse_clashes(packs: Sequence[Pack]) -> None:
    """Raise BadFile if two packs add the same kind, or give one key different values."""
    settings = [dict(_settings(pack.keys.rules.model_dump(exclude_unset=True), ("rules",))) for pack in packs]
    for (one, own), (other, others) in combinations(zip(packs, settings, strict=True), 2):
        shared = sorted(own.keys() & others.keys(), key=lambda key: (key[-1] != "new", str(key)))
        for key in shared:
            if key[-1] == "new" and own[key] and others[key]:
                what = f"both add the {key[1]} {quoted(str(key[2]))}"
            elif key[-1] != "new" and (own[key] != others[key] or key[-1] == "look"):
                what = f"both set {format_key_path(key)}"
            else:
                continue
            cause = f"the packs {title_of(one)} and {title_of(other)} clash: {what}"
            raise BadFile(Diagnostic(other.name_of_file, cause, *other.file().place(key)))


def _settings(table: Mapping[str, Any], path: KeyPath) -> Iterator[tuple[KeyPath, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _settings(value, (*path, fold(key)))
        else:
            yield (*path, key), value


def _depends_on_the_ruleset(diagnostic: Diagnostic) -> bool:
    """Whether it is about a key of another ruleset, or about a whole kind that is missing or there."""
    about_a_kind = len(diagnostic.key) == 3 and diagnostic.cause.startswith(
        ("unknown", "the ruleset already")
    )
    return about_a_kind or diagnostic.cause.endswith((GRID_ONLY, CLASSIC_ONLY, '"town" to use it'))
