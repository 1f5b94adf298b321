"""Checking all of a pack: its `pack.toml`, rules, pictures, scripts and catalogues, and each level."""

from pathlib import Path
from typing import NamedTuple

from mmv_arcade.content.catalogues import catalogues_in, read_translations
from mmv_arcade.content.checking import check
from mmv_arcade.content.folders import file_in_folder
from mmv_arcade.content.levels import level_from, load_level
from mmv_arcade.content.looks import looks_in, read_look
from mmv_arcade.content.packs.applying import rule_mistakes
from mmv_arcade.content.packs.files import Files, renamed, unpacked
from mmv_arcade.content.packs.manifest import MANIFEST, Pack, load_pack, manifest_listing
from mmv_arcade.content.packs.script_files import DO_NOT_FIT, NO_SCRIPTS
from mmv_arcade.content.packs.unit_names import unknown_units
from mmv_arcade.content.rulesets import ruleset_names
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, quoted
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.level import Level


class PackCheck(NamedTuple):
    pack: Pack | None  # its folder is gone
    diagnostics: list[Diagnostic]
    warnings: list[Diagnostic]


def check_pack(files: Files, source: Path, lint: bool = True) -> PackCheck:
    """Check a copy of the files, so that nothing else can take part. Warnings need `lint`, which is slow."""
    with unpacked(files, source) as folder:
        try:
            checker = _PackChecker(load_pack(folder), folder, lint)
        except BadFile as bad:
            return PackCheck(None, renamed(bad.diagnostics, folder, source), [])
        checker.check()
    # Each level repeats what is wrong with its pack.
    mistakes, warnings = (
        BadFile(*dict.fromkeys(renamed(found, folder, source))).diagnostics
        for found in (checker.file.diagnostics, checker.warnings)
    )
    return PackCheck(checker.pack, mistakes, [] if mistakes else warnings)


class _PackChecker:
    def __init__(self, pack: Pack, folder: Path, lint: bool) -> None:
        self.pack, self.file, self._folder, self._lint = pack, pack.file(), folder, lint
        self.warnings: list[Diagnostic] = []
        self._ran_scripts = False  # one of its own levels has compiled its scripts

    def check(self) -> None:
        file, keys = self.file, self.pack.keys
        file.diagnostics += rule_mistakes(self.pack) + unknown_units(self.pack)
        for path, _, names in looks_in(keys.rules):  # a level reads only those of the kinds that it has
            for place, name in enumerate(names):
                read_look(file, (*path, place), name, "pack")
        for index, name in enumerate(keys.levels):
            level = file_in_folder(file, ("levels", index), name, "pack")
            if level and manifest_listing(level) != self._folder / MANIFEST:
                file.error(("levels", index), f"{quoted(name)} belongs to another pack inside this one")
            elif level:
                self._check_level(level)
        if self.pack.changes_rules and not (file.diagnostics or self._ran_scripts):
            self._switch_on()
        for catalogue in catalogues_in(self._folder).values():
            file.diagnostics += read_translations(catalogue).diagnostics

    def _check_level(self, path: Path) -> None:
        level, mistakes, warnings = check(path) if self._lint else (None, [], [])
        try:
            level = level if isinstance(level, Level) or mistakes else load_level(path)  # it refuses a board
        except BadFile as bad:
            mistakes = bad.diagnostics
        self.file.diagnostics += mistakes
        self.warnings += warnings
        if isinstance(level, Level):
            self._ran_scripts |= bool(level.rules.script)

    def _switch_on(self) -> None:
        """It must work under some ruleset. If not, report on the one that fits best."""
        name, failures = self._folder / "(any level)", []
        for ruleset in ruleset_names():
            text = f'name = "?"\nruleset = "{ruleset}"\nmap.terrain = "."'
            try:
                level_from(TomlFile(name, text), None, [self.pack])
                return
            except BadFile as bad:
                if not any(one.cause.endswith(NO_SCRIPTS) for one in bad.diagnostics):
                    failures.append([one for one in bad.diagnostics if DO_NOT_FIT not in one.cause])
        for one in min(failures, key=_misfit):
            self.file.diagnostics.append(one._replace(file=self.file.name) if one.file == str(name) else one)


def _misfit(mistakes: list[Diagnostic]) -> tuple[int, int]:
    """Of two rulesets with as many mistakes, the one with more near names was the one meant."""
    return len(mistakes), -sum("did you mean" in one.cause for one in mistakes)
