"""Plays sound effects and ambience. A missing or damaged file, or a failing device, is just silent."""

from functools import cache

from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.profile.settings import Settings
from mmv_arcade.ui.system.audio import AudioOutput, Clip, read_clip

# Cooldowns: the minimum seconds between two plays of a sound. Overlapping copies only get louder.
DEFAULT_COOLDOWN = 0.08
SCRIPT_COOLDOWN = 5.0
COOLDOWNS = {"coin": 1.5, "alert": 4.0, "blackout": 3.0, "power_on": 1.5, "thunder": 6.0, "trip": 2.0}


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
        self._ready_at: dict[str, float] = {}
        self._loop_volumes: dict[str, float] = {}
        self._output = AudioOutput()

    @property
    def broken(self) -> bool:
        return self._output.broken

    def cue(self, name: str) -> None:
        """Play a script's sound, with a long cooldown since a busy town repeats it.

        Unknown names are silent.
        """
        if name.casefold() in _effects():
            self.play(name.casefold(), SCRIPT_COOLDOWN)

    def play(self, name: str, rest: float = DEFAULT_COOLDOWN) -> None:
        if self.broken or not self._settings.effects_volume or self._time < self._ready_at.get(name, 0):
            return
        self._ready_at[name] = self._time + COOLDOWNS.get(name, rest)
        if clip := _clip(name):
            self._output.play(clip, self._settings.effects_volume / 100)

    def update(self, seconds: float, night: float, rain: float = 0, wind: float = 0) -> None:
        """Fade the ambience toward these shares, each from 0 to 1."""
        self._time += seconds
        loudness = self._settings.ambience_volume / 100
        calm = 1 - max(rain, wind) * 0.8  # birds and crickets fall quiet
        shares = {"day": (1 - night) * calm, "night": night * calm, "rain": rain, "wind": wind}
        for loop, share in shares.items():
            name = f"ambience_{loop}"
            was = self._loop_volumes.get(name, 0.0)
            volume = min(max(loudness * share, was - seconds), was + seconds)
            if volume != was and (clip := _clip(name)) and self._output.loop(name, clip, volume):
                self._loop_volumes[name] = volume

    def close(self) -> None:
        self._output.close()
        self._loop_volumes.clear()
