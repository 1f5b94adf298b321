"""Checking all of a pack: its `pack.toml`, its rules, pictures and scripts, and each of its levels."""

from pathlib import Path
from typing import NamedTuple

from mmv_arcade.content.checking import check
from mmv_arcade.content.folders import file_in_folder
from mmv_arcade.content.levels import level_from, load_level
from mmv_arcade.content.looks import looks_in, read_look
from mmv_arcade.content.packs.applying import rule_mistakes
from mmv_arcade.content.packs.files import Files, renamed, unpacked
from mmv_arcade.content.packs.manifest import MANIFEST, Pack, load_pack, manifest_listing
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
        pack, mistakes, warnings = None, list[Diagnostic](), list[Diagnostic]()
        try:
            pack = load_pack(folder)
        except BadFile as bad:
            mistakes += bad.diagnostics
        else:
            mistakes += rule_mistakes(pack) or _mistakes_when_switched_on(pack)
            file = pack.file()
            for index, name in enumerate(pack.keys.levels):
                path = file_in_folder(file, ("levels", index), name, "pack")
                if path and manifest_listing(path) != folder / MANIFEST:
                    file.error(("levels", index), f"{quoted(name)} belongs to another pack inside this one")
                elif path:
                    own, doubts = _check_level(path, lint)
                    mistakes, warnings = mistakes + own, warnings + doubts
            mistakes += file.diagnostics
        # Each level repeats what is wrong with its pack.
        mistakes, warnings = (
            BadFile(*dict.fromkeys(renamed(found, folder, source))).diagnostics
            for found in (mistakes, warnings)
        )
        return PackCheck(pack, mistakes, [] if mistakes else warnings)


def _check_level(path: Path, lint: bool) -> tuple[list[Diagnostic], list[Diagnostic]]:
    if lint:
        valid_part, diagnostics, warnings = check(path)
        if isinstance(valid_part, Level) or diagnostics:
            return diagnostics, warnings
    try:
        load_level(path)  # it refuses a board
    except BadFile as bad:
        return bad.diagnostics, []
    return [], []


def _mistakes_when_switched_on(pack: Pack) -> list[Diagnostic]:
    """None if it works under some ruleset. Otherwise those under the ruleset that it fits best."""
    assert pack.folder
    attempts = []
    for ruleset in ruleset_names() if pack.changes_rules else ():
        name, text = pack.folder / "(any level)", f'name = "?"\nruleset = "{ruleset}"\nmap.terrain = "."'
        try:
            level_from(TomlFile(name, text), None, [pack])
            return _picture_mistakes(pack)
        except BadFile as bad:
            own = [
                one._replace(file=pack.name_of_file) if one.file == str(name) else one
                for one in bad.diagnostics
            ]
            cannot_run = any(one.cause.endswith("cannot run on the live grid") for one in own)
            attempts.append(
                (cannot_run, [one for one in own if not one.cause.endswith("do not fit this level")])
            )
    return min(attempts, key=lambda attempt: (attempt[0], len(attempt[1])))[1] if attempts else []


def _picture_mistakes(pack: Pack) -> list[Diagnostic]:
    """Of every look, since a ruleset reads only those of the kinds that it has."""
    file = pack.file()
    for path, _, names in looks_in(pack.keys.rules):
        for place, name in enumerate(names):
            read_look(file, (*path, place), name, "pack")
    return file.diagnostics
