"""The rules' `alert` events. Each stands until its rule has had its next turn, and kept quiet."""

from collections.abc import Iterable

from mmv_arcade.core.clock import TICKS_PER_DAY
from mmv_arcade.core.events import Event
from mmv_arcade.glassbox.running import Cued
from mmv_arcade.glassbox.script import Block, Script

SHORTEST = 30  # ticks, so that even a quick rule's can be read
EVERYWHERE = -1  # in place of a cell, for a global rule's


class Bulletin:
    def __init__(self, script: Script) -> None:
        self._lives = _lives(script)
        self._raised: dict[str, dict[int, int]] = {}  # by name, then by cell: the tick

    def note(self, events: Iterable[Event], tick: int) -> None:
        for story in (event.story for event in events):
            if isinstance(story, Cued) and story.cue.kind == "alert":
                self._raised.setdefault(story.cue.name, {}).update(
                    dict.fromkeys(story.cells or [EVERYWHERE], tick)
                )

    def standing(self, tick: int) -> dict[str, list[int]]:
        """The cells of each, the quickest rules' first. Undo takes away those that are now in the future."""
        for name, raised in self._raised.items():
            self._raised[name] = {
                cell: at for cell, at in raised.items() if 0 <= tick - at <= self._lives[name]
            }
        names = sorted((name for name, raised in self._raised.items() if raised), key=self._lives.__getitem__)
        return {name: list(self._raised[name]) for name in names}


def _lives(script: Script) -> dict[str, int]:
    """A chained rule runs as often as the one that begins its chain."""
    listed = {name for kind in script.kinds.values() for name in kind.rules}
    lives: dict[str, int] = {}
    for first in script.rules.values():
        if first.block is not Block.UNIT or first.name in listed:
            period = first.rate if first.trigger is None else TICKS_PER_DAY
            for rule in script.chain_from([first.name]):
                for cue in (*rule.success.cues, *rule.failure.cues):
                    lives[cue.name] = max(
                        lives.get(cue.name, SHORTEST), min(period, 2 * TICKS_PER_DAY) + SHORTEST // 2
                    )
    return lives
