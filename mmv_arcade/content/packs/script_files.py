"""Gathering the script files of a level and of its packs."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mmv_arcade.content import level_scripts
from mmv_arcade.content.packs.applying import AppliedPack
from mmv_arcade.content.scripts import ScriptSource, parse_scripts
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.rules import Rules

NO_SCRIPTS = "which run on the live grid only in a town"
DO_NOT_FIT = "do not fit this level"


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
            yield Diagnostic(self._level.name, f"the scripts of the pack {culprits[0]} {DO_NOT_FIT}")

    def _add_pack(self, applied: AppliedPack) -> None:
        pack = applied.pack
        if not (pack.folder and pack.keys.scripts) or (applied.own and not self._runs_scripts):
            return
        file = pack.file()
        if not self._runs_scripts:
            file.error(("scripts",), f"the pack {pack.title} has scripts, {NO_SCRIPTS}")
        elif sum(map(len, self._by_pack.values())) + len(pack.keys.scripts) > limits.SCRIPTS:
            file.error(("scripts",), f"the packs' scripts are above the limit of {limits.SCRIPTS} files")
        else:
            self._by_pack[pack.title] = level_scripts.script_files(file, pack.keys.scripts, "pack")
            self._switched_on |= set() if applied.own else {pack.id}
            self._add(self._by_pack[pack.title], pack.folder)
        self.failed |= bool(file.diagnostics)
        self._level.add(BadFile(*file.diagnostics))

    def _add(self, sources: Sequence[ScriptSource], folder: Path) -> None:
        self.sources += sources
        self.folders += [(source.text, folder) for source in sources]
