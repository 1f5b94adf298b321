"""Identifying a game's shipped level. An edition is one text of a level, with its ruleset and scripts."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from mmv_arcade.content.any_level import load_any
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.engine.digest import digest
from mmv_arcade.engine.session import Setup
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.formats.paths import LEVELS
from mmv_arcade.formats.text import read_text
from mmv_arcade.sim.board.rules import Board, Match
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.weather.climate import Climate

EDITIONS_FILE = LEVELS / "editions.txt"


class Edition(NamedTuple):
    id: str
    is_current: bool


def edition_of(setup: Setup | Board) -> Edition | None:
    """A set-up's edition; None for a level that was never shipped, or was changed in any way."""
    level = setup.board if isinstance(setup, Match) else setup
    assert isinstance(level, Level | Board)
    wanted = edition_digest(level)
    for shipped in shipped_levels():
        with suppress(BadFile):  # a shipped level that is being edited may be broken
            same_text = read_text(shipped.path, limits.LEVEL_BYTES) == level.text
            if same_text and edition_digest(load_any(shipped.path)) == wanted:
                return Edition(shipped.id, is_current=True)
    level_id = listed_editions().get(wanted)
    return Edition(level_id, is_current=False) if level_id else None


def edition_digest(level: Level | Board) -> str:
    if isinstance(level, Board):
        return digest([level.text])
    climate = [level.weather.to_bytes().hex()] if isinstance(level.weather, Climate) else []
    scripts, packs = [text for _, text in level.script_files], [pack.text for pack in level.packs]
    return digest([level.text, level.ruleset_text, *scripts, *climate, *packs])


@cache
def listed_editions() -> dict[str, str]:
    """The level's id, by the digest of each edition that has been shipped."""
    lines = (line.split() for line in read_text(EDITIONS_FILE, limits.LEVEL_BYTES).splitlines())
    return {words[0]: words[1] for words in lines if words and not words[0].startswith("#")}
