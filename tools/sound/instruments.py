"""The one family of timbres, and the one key, that the effects are played in."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from .samples import RATE, Samples, fade, glide, mix, noise, timeline

# C major pentatonic has no semitones, so sounds that happen to overlap do not clash.
SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "G": -2, "A": 0}

# Each overtone is (multiple of the pitch, strength, share of the note's ring time).
Overtones = tuple[tuple[float, float, float], ...]
MARIMBA: Overtones = ((1, 1, 1), (4, 0.22, 0.3), (9.9, 0.04, 0.1))
BELL: Overtones = ((1, 1, 1), (1.003, 0.25, 1), (2, 0.25, 0.6), (3, 0.08, 0.4), (4.2, 0.04, 0.2))
WOOD: Overtones = ((1, 1, 1), (1.58, 0.4, 0.6), (2.57, 0.25, 0.4), (4.1, 0.08, 0.25))


def pitch(note: str) -> float:
    """The frequency of a note such as "G4". A note outside the key is a KeyError."""
    return 440 * 2 ** (SEMITONES_FROM_A[note[0]] / 12 + int(note[1:]) - 4)


def strike(overtones: Overtones, note: str, ring: float, rise: float) -> Samples:
    """A struck body that dies away in `ring` seconds. A longer `rise` is a softer mallet."""
    time = timeline(ring)
    tone = np.zeros_like(time)
    for multiple, strength, share in overtones:
        hertz = pitch(note) * multiple
        if hertz < 0.4 * RATE:  # Higher ones are shrill, and past half the rate they alias.
            tone += strength * np.sin(2 * np.pi * hertz * time) * np.exp(-4.5 * time / (ring * share))
    return fade(tone, rise, ring / 3)


def marimba(note: str, ring: float = 0.4) -> Samples:
    return strike(MARIMBA, note, ring, rise=0.004)


def bell(note: str, ring: float = 0.6) -> Samples:
    return strike(BELL, note, ring, rise=0.005)


def wood(note: str, ring: float = 0.09) -> Samples:
    return strike(WOOD, note, ring, rise=0.002)


def slide(start: str, end: str, seconds: float) -> Samples:
    """A round tone that bends from one note to another: a bubble if short, a motor if long."""
    time = timeline(seconds)
    hertz = np.geomspace(pitch(start), pitch(end), len(time))
    tone = glide(hertz) + 0.2 * glide(2 * hertz)
    return fade(tone * np.exp(-2 * time / seconds), 0.008, seconds / 2)


def puff(rng: Generator, seconds: float, low: float, high: float) -> Samples:
    """A swell of air or dust."""
    return fade(noise(rng, seconds, low, high), 0.2 * seconds, 0.8 * seconds)


def phrase(instrument: Callable[[str, float], Samples], notes: str, step: float, ring: float) -> Samples:
    """Play notes such as "C4 E4 G4", `step` seconds apart. A tiny step is a rolled chord."""
    return mix(*((index * step, instrument(note, ring)) for index, note in enumerate(notes.split())))
