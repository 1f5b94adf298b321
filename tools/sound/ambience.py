"""The recipes of the loops. Every layer repeats with the loop, so the seam needs no crossfade."""

import numpy as np
from numpy.random import Generator

from .instruments import pitch
from .samples import Samples, count, fade, glide, mix, noise, start_at_zero, timeline, wrap

LOOP_SECONDS = 15.0


def swell(rng: Generator, depth: float, seconds: float = LOOP_SECONDS) -> Samples:
    """A gain that wanders about 1, made of whole cycles per loop."""
    angle = 2 * np.pi * timeline(seconds) / seconds
    drift = sum(np.sin(cycles * angle + rng.uniform(0, 2 * np.pi)) / cycles for cycles in (2, 3, 5, 7))
    return 1 + depth * drift / np.abs(drift).max()


def whistle(start: str, end: str, seconds: float) -> Samples:
    hertz = np.geomspace(pitch(start), pitch(end), count(seconds))
    warble = 1 + 0.012 * np.sin(2 * np.pi * 32 * timeline(seconds))
    return fade(glide(hertz * warble), 0.3 * seconds, 0.6 * seconds)


def bird(rng: Generator, start: str, end: str, seconds: float, repeats: int) -> Samples:
    """A call of a few whistles, no two quite alike, with a faint echo for distance."""
    whistles = [
        (1.5 * seconds * index, rng.uniform(0.6, 1) * whistle(start, end, seconds * rng.uniform(0.85, 1.15)))
        for index in range(repeats)
    ]
    call = mix(*whistles)
    return mix((0, call), (0.11, 0.15 * call), (0.26, 0.06 * call))


def cricket(rng: Generator, note: str, chirps: int) -> Samples:
    """Chirps of three pulses, a little out of time, that come and go."""
    pulse = fade(np.sin(2 * np.pi * pitch(note) * timeline(0.028)), 0.012, 0.016)
    chirp = mix((0, 0.7 * pulse), (0.036, pulse), (0.072, 0.8 * pulse))
    starts = (np.arange(chirps) + rng.uniform() + rng.uniform(0, 0.15, chirps)) * LOOP_SECONDS / chirps
    return wrap(mix(*((start, chirp) for start in starts)), LOOP_SECONDS) * swell(rng, 0.8)


def day(rng: Generator) -> Samples:
    gusts = swell(rng, 0.45)
    breeze = noise(rng, LOOP_SECONDS, 120, 550) * gusts
    leaves = noise(rng, LOOP_SECONDS, 900, 2200) * gusts**2  # Only the stronger gusts stir them.
    birds = mix(
        (1.6, bird(rng, "C7", "G7", 0.09, 3)),
        (5.7, 0.6 * bird(rng, "E7", "C7", 0.2, 2)),
        (9.1, 0.5 * bird(rng, "A7", "E7", 0.05, 6)),
        (12.4, 0.7 * bird(rng, "A6", "D7", 0.12, 2)),
    )
    return start_at_zero(breeze + 0.12 * leaves + 3 * wrap(birds, LOOP_SECONDS))


def night(rng: Generator) -> Samples:
    wind = noise(rng, LOOP_SECONDS, 70, 280) * swell(rng, 0.4)
    crickets = 0.7 * cricket(rng, "G7", 23) + 0.4 * cricket(rng, "A7", 31) + 0.3 * cricket(rng, "E7", 14)
    return start_at_zero(wind + crickets)
