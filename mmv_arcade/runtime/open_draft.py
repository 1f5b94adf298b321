"""Opens a level's file as a draft."""

from pathlib import Path

from mmv_arcade.content.editing.edits import LevelText
from mmv_arcade.content.level_schema import FORMAT
from mmv_arcade.content.packs.manifest import packs_folder
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic
from mmv_arcade.formats.paths import LEVELS
from mmv_arcade.runtime.draft import Draft


def open_draft(path: Path, spare_shipped: bool = False) -> Draft:
    """Open a file, even one with errors. Raises BadFile if it is not text or its format is newer.

    With `spare_shipped`, a shipped or installed level opens as a copy, which is saved among the player's.
    """
    draft = Draft.open(path)
    text = LevelText(draft.text)
    if isinstance(version := text.get("format"), int) and version > FORMAT:
        raise BadFile(
            Diagnostic(str(path), f"this file's format is newer than the game, which reads up to {FORMAT}")
        )
    return (
        Draft(draft.text)
        if spare_shipped and any(map(path.is_relative_to, (LEVELS, packs_folder())))
        else draft
    )
