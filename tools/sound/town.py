"""The recipes of the Living Valley's sounds: a town at work, heard from a hill above it."""

import numpy as np
from numpy.random import Generator

from .instruments import bell, marimba, phrase, pitch, puff, slide, wood
from .samples import Samples, fade, glide, mix, noise, timeline


def siren(rng: Generator) -> Samples:
    """Two round tones, twice, that fade as the engine drives off."""
    time = timeline(1.1)
    # A square wave with soft corners, so that each tone bends into the next.
    high = (1 + np.tanh(8 * np.sin(2 * np.pi * time / 0.55))) / 2
    hertz = pitch("E5") + high * (pitch("A5") - pitch("E5"))
    return fade(glide(hertz) + 0.15 * glide(2 * hertz) + 0.25 * glide(hertz / 2), 0.08, 0.5)


def saw(rng: Generator) -> Samples:
    """Push, pull, push, and the offcut drops."""

    def stroke(teeth: float, low: float) -> Samples:
        rasp = 1 + 0.7 * np.sin(2 * np.pi * teeth * timeline(0.16))
        return 0.2 * fade(noise(rng, 0.16, low, 2.2 * low) * rasp, 0.06, 0.08)

    return mix(
        (0, stroke(70, 900)),
        (0.17, 0.7 * stroke(55, 650)),
        (0.34, stroke(70, 900)),
        (0.54, 0.8 * phrase(wood, "E4 C4", 0.07, 0.1)),
    )


def hammering(rng: Generator) -> Samples:
    """Two nails. Each rings higher as it goes in."""
    return mix((0, phrase(wood, "G4 A4 C5", 0.11, 0.07)), (0.42, 0.7 * phrase(wood, "A4 C5 D5", 0.1, 0.07)))


def till(rng: Generator) -> Samples:
    """The drawer slides out, and its bell rings."""
    return mix(
        (0, 0.6 * phrase(wood, "C5 G5", 0.04, 0.04)),
        (0, 0.08 * puff(rng, 0.09, 1200, 3200)),
        (0.09, 0.6 * phrase(bell, "C6 G6", 0.008, 0.36)),
    )


def splash(rng: Generator) -> Samples:
    """A plop, spray, and drops falling back."""
    drops = [
        (0.12 + 0.07 * index + rng.uniform(0, 0.03), 0.4 * 0.75**index * slide(low, high, 0.05))
        for index, (low, high) in enumerate([("G5", "D6"), ("D5", "A5"), ("A5", "E6"), ("E5", "C6")])
    ]
    return mix((0, slide("C4", "C5", 0.09)), (0.02, 0.16 * puff(rng, 0.36, 700, 3000)), *drops)


def pave(rng: Generator) -> Samples:
    """Gravel is spread and tamped down."""
    return mix(
        (0, 0.16 * puff(rng, 0.17, 350, 1600)),
        (0.1, 0.7 * marimba("G3", 0.16)),
        (0.1, 0.6 * wood("D4", 0.07)),
    )
