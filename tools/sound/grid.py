"""The recipes of the live grid's sounds: weather, and lines and plants that fail."""

import numpy as np
from numpy.random import Generator

from .ambience import swell
from .instruments import bell, marimba, phrase, pitch, puff, slide, wood
from .samples import Samples, fade, glide, mix, noise, start_at_zero, timeline, wrap

LOOP_SECONDS = 8.0


def rain(rng: Generator) -> Samples:
    """A steady hiss, the patter of near drops, and a few that land in puddles."""
    hiss = noise(rng, LOOP_SECONDS, 700, 4200) * swell(rng, 0.15, LOOP_SECONDS)
    patter = [
        (start, rng.uniform(0.6, 1.5) ** 2 * puff(rng, 0.008, 1000, 4000))
        for start in rng.uniform(0, LOOP_SECONDS, 420)
    ]
    drips = [
        (start, rng.uniform(0.6, 1.6) * slide(rng.choice(["G5", "A5", "C6", "D6"]), "G6", 0.03))
        for start in rng.uniform(0, LOOP_SECONDS, 26)
    ]
    drops = wrap(mix(*patter, *drips), LOOP_SECONDS)
    return start_at_zero(hiss + 0.5 * noise(rng, LOOP_SECONDS, 150, 600) + drops)


def wind(rng: Generator) -> Samples:
    """Gusts that brighten as they rise, and moan in the wires."""
    gusts = swell(rng, 0.5, LOOP_SECONDS)
    moan = sum(_howl(rng, note) * swell(rng, 0.9, LOOP_SECONDS) for note in ("G4", "A4", "D5"))
    body = noise(rng, LOOP_SECONDS, 90, 420) * gusts
    return start_at_zero(body + (0.2 * noise(rng, LOOP_SECONDS, 600, 1500) + 0.14 * moan) * gusts**2)


def _howl(rng: Generator, note: str) -> Samples:
    """A narrow band of noise. The tone has whole cycles per loop, so it has no seam."""
    hertz = round(pitch(note) * LOOP_SECONDS) / LOOP_SECONDS
    return noise(rng, LOOP_SECONDS, 2, 14) * np.sin(2 * np.pi * hertz * timeline(LOOP_SECONDS))


def thunder(rng: Generator) -> Samples:
    """A crack, then a rumble that rolls away."""
    time = timeline(2.4)
    rolls = np.exp(0.35 * noise(rng, 2.4, 2, 7))
    rumble = noise(rng, 2.4, 70, 260) * rolls * np.exp(-0.8 * time)
    crack = noise(rng, 2.4, 250, 1800) * rolls * np.exp(-7 * time)
    return fade(np.tanh(0.5 * (rumble + crack)), 0.012, 1.2)


def connect(rng: Generator) -> Samples:
    """The wire is drawn tight, clips on and rings."""
    return mix(
        (0, 0.5 * slide("C4", "G4", 0.14)),
        (0, 0.06 * puff(rng, 0.14, 1200, 3200)),
        (0.12, 0.6 * wood("G5", 0.05)),
        (0.13, 0.7 * phrase(bell, "G5 C6", 0.06, 0.28)),
    )


def line_down(rng: Generator) -> Samples:
    """A snap, the wire whipping loose, and sparks."""
    sparks = [
        (start, 0.4 * (1 - start) * puff(rng, rng.uniform(0.006, 0.02), 1500, 5000))
        for start in rng.uniform(0.06, 0.66, 24)
    ]
    return mix(
        (0, wood("A5", 0.05)),
        (0, 0.35 * puff(rng, 0.04, 800, 4500)),
        (0.02, 0.7 * slide("A4", "A3", 0.26)),
        (0.08, 0.16 * fade(_hum(np.full_like(timeline(0.62), pitch("A2"))), 0.03, 0.5)),
        *sparks,
    )


def trip(rng: Generator) -> Samples:
    """A breaker clacks open, and the plant's hum runs down."""
    hertz = np.geomspace(pitch("A3"), pitch("A2"), len(timeline(0.6)))
    return mix(
        (0, 0.8 * wood("D5", 0.04)),
        (0.045, wood("A3", 0.14)),
        (0.045, 0.6 * marimba("D3", 0.22)),
        (0.045, 0.2 * puff(rng, 0.05, 500, 2600)),
        (0.07, 0.3 * fade(_hum(hertz), 0.02, 0.5)),
    )


def _hum(hertz: Samples) -> Samples:
    return sum(glide(multiple * hertz) / multiple for multiple in range(1, 8))
