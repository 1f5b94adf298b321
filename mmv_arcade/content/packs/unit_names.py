"""Checking the names under a pack's `[rules.unit]`."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from mmv_arcade.content.level_schema import LevelFile
from mmv_arcade.content.level_scripts import inline_script, script_files
from mmv_arcade.content.packs.manifest import Pack
from mmv_arcade.content.rulesets import compiled_script, load_ruleset, ruleset_names
from mmv_arcade.content.scripts import ScriptSource, parse_scripts
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, unknown
from mmv_arcade.formats.schema import fold
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.kinds import SUBSTATION


def unknown_units(pack: Pack, in_level: Collection[str] = ()) -> list[Diagnostic]:
    """A mistake for each name that neither the level, a ruleset nor any script in the pack declares."""
    known = {*in_level, SUBSTATION}
    names = [name for name in pack.keys.rules.unit if fold(name) not in known]
    if not (names and pack.folder):  # a recording's pack was checked when its game began
        return []
    for ruleset in ruleset_names():
        known |= compiled_script(ruleset).units.keys()
    if not known.issuperset(map(fold, names)):
        for sources in _scripts_in(pack):  # even with errors, a script says which names it declares
            known |= parse_scripts(sources, load_ruleset("classic").rules)[0].units.keys()
    file = pack.file()
    for name in (name for name in names if fold(name) not in known):
        file.error(("rules", "unit", name), unknown("unit", name, sorted(known)))
    return file.diagnostics


def _scripts_in(pack: Pack) -> Iterator[list[ScriptSource]]:
    """The pack's own, and then each level's. A level that cannot be read is reported elsewhere."""
    yield script_files(pack.file(), pack.keys.scripts)
    for level in pack.levels:
        with suppress(BadFile):
            file = TomlFile(level.path, recover=True)
            entries = file.validate_with_recovery(LevelFile)
            yield script_files(file, entries.scripts) + inline_script(file, entries.script)
