"""Sounds and ambience. With no audio device the game is silent, and says nothing of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from pyglet import media

from mmv_arcade.files.paths import RESOURCES
from mmv_arcade.files.settings import Settings

# The least time between two plays of one sound, in seconds. Copies that overlap only get louder.
USUAL_REST = 0.08
TOWN_REST = 5.0
RESTS = {"coin": 1.5, "alert": 4.0, "blackout": 3.0, "power_on": 1.5}


@cache
def _source(name: str) -> media.Source:
    return media.load(str(RESOURCES / "sounds" / f"{name}.wav"), streaming=False)


@cache
def _effects() -> set[str]:
    return {
        path.stem for path in (RESOURCES / "sounds").glob("*.wav") if not path.stem.startswith("ambience")
    }


class Speaker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._time = 0.0
        self._rests_until: dict[str, float] = {}
        self._loops: dict[str, media.Player] = {}
        self.broken = False

    def cue(self, name: str) -> None:
        """A script's sound, which a busy town asks for all the time. One that the game lacks is silent."""
        if name.casefold() in _effects():
            self.play(name.casefold(), TOWN_REST)

    def play(self, name: str, rest: float = USUAL_REST) -> None:
        if self.broken or not self._settings.effects_volume or self._time < self._rests_until.get(name, 0):
            return
        self._rests_until[name] = self._time + RESTS.get(name, rest)
        source = _source(name)
        with self._or_silence():
            source.play().volume = self._settings.effects_volume / 100

    def update(self, seconds: float, night: float) -> None:
        self._time += seconds
        loudness = self._settings.ambience_volume / 100
        if self.broken or not (loudness or self._loops):
            return
        for name, share in (("ambience_day", 1 - night), ("ambience_night", night)):
            source = _source(name)
            with self._or_silence():
                if name not in self._loops:
                    loop = self._loops[name] = media.Player()
                    loop.volume, loop.loop = 0, True
                    loop.queue(source)
                    loop.play()
                loop = self._loops[name]
                loop.volume += min(max(loudness * share - loop.volume, -seconds), seconds)

    def close(self) -> None:
        for loop in self._loops.values():
            loop.delete()
        self._loops.clear()

    @contextmanager
    def _or_silence(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # each audio driver has errors of its own, and none is worth a game
            self.broken = True
