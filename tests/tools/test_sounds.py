"""The committed WAV files are fit to play. These tests read the files and bake nothing."""

import wave
from pathlib import Path

import numpy as np
import pytest

FOLDER = Path(__file__).resolve().parents[2] / "resources" / "sounds"
RATE = 22_050
EFFECTS = [
    "click",
    "open",
    "build",
    "upgrade",
    "scrap",
    "fuel",
    "coin",
    "refuse",
    "power_on",
    "blackout",
    "alert",
    "research",
    "donate",
    "undo",
    "level_up",
    "win",
    "lose",
    "split",
    "save",
    "dice",
    "hop",
    "card",
    "repair",
    "alliance",
    "setback",
    "siren",
    "saw",
    "hammering",
    "till",
    "splash",
    "pave",
    "connect",
    "line_down",
    "trip",
    "thunder",
]
LOOPS = ["ambience_day", "ambience_night", "ambience_rain", "ambience_wind"]
SOUNDS = EFFECTS + LOOPS


def read(name):
    with wave.open(str(FOLDER / f"{name}.wav")) as file:
        return np.frombuffer(file.readframes(file.getnframes()), np.int16) / 32768


def rms(samples):
    return np.sqrt(np.mean(samples**2))


def test_the_folder_holds_these_sounds_within_its_budget():
    paths = list(FOLDER.glob("*.wav"))
    assert {path.stem for path in paths} == set(SOUNDS)
    assert sum(path.stat().st_size for path in paths) < 3_200_000


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_16_bit_mono(name):
    with wave.open(str(FOLDER / f"{name}.wav")) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, RATE)


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_not_clipped_silent_or_off_centre(name):
    samples = read(name)
    assert np.abs(samples).max() < 0.51
    assert rms(samples) > 0.003
    assert abs(samples.mean()) < 1e-4


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_starts_and_ends_quietly(name):
    samples = np.abs(read(name))
    assert samples[0] == samples[-1] == 0
    assert samples[:4].max() < 0.02 * samples.max()
    assert samples[-RATE // 200 :].max() < 0.01 * samples.max()


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop_has_a_smooth_seam(name):
    samples = read(name)
    assert abs(samples[0]) < 0.001 and abs(samples[-1]) < 0.001
    # A jump or a kink at the seam stands out from its neighbours in the second difference.
    bends = np.diff(np.concatenate([samples[-200:], samples[:200]]), 2)
    assert np.abs(bends[198:200]).max() < 3 * rms(bends)
    assert 0.7 < rms(samples[: RATE // 4]) / rms(samples[-RATE // 4 :]) < 1.4
