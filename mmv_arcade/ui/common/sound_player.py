"""Sounds and ambience. A missing or damaged file, or a failing device, is silent and raises nothing."""

from functools import cache

from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.profile.settings import Settings
from mmv_arcade.ui.system.audio import AudioOutput, Clip, read_clip

# The least time between two plays of one sound, in seconds. Copies that overlap only get louder.
USUAL_REST = 0.08
TOWN_REST = 5.0
RESTS = {"coin": 1.5, "alert": 4.0, "blackout": 3.0, "power_on": 1.5}


@cache
def _clip(name: str) -> Clip | None:
    return read_clip(RESOURCES / "sounds" / f"{name}.wav")


@cache
def _effects() -> set[str]:
    return {
        path.stem for path in (RESOURCES / "sounds").glob("*.wav") if not path.stem.startswith("ambience")
    }


class SoundPlayer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._time = 0.0
        self._rests_until: dict[str, float] = {}
        self._loop_volumes: dict[str, float] = {}
        self._output = AudioOutput()

    @property
    def broken(self) -> bool:
        return self._output.broken

    def cue(self, name: str) -> None:
        """A script's sound, which a busy town asks for all the time. One that the game lacks is silent."""
        if name.casefold() in _effects():
            self.play(name.casefold(), TOWN_REST)

    def play(self, name: str, rest: float = USUAL_REST) -> None:
        if self.broken or not self._settings.effects_volume or self._time < self._rests_until.get(name, 0):
            return
        self._rests_until[name] = self._time + RESTS.get(name, rest)
        if clip := _clip(name):
            self._output.play(clip, self._settings.effects_volume / 100)

    def update(self, seconds: float, night: float) -> None:
        self._time += seconds
        loudness = self._settings.ambience_volume / 100
        for name, share in (("ambience_day", 1 - night), ("ambience_night", night)):
            was = self._loop_volumes.get(name, 0.0)
            volume = min(max(loudness * share, was - seconds), was + seconds)
            if volume != was and (clip := _clip(name)) and self._output.loop(name, clip, volume):
                self._loop_volumes[name] = volume

    def close(self) -> None:
        self._output.close()
        self._loop_volumes.clear()
