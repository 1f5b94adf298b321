"""The recipes of the board game's sounds: wooden pieces on a table."""

from numpy.random import Generator

from .instruments import bell, marimba, phrase, puff, slide, wood
from .samples import Samples, mix


def dice(rng: Generator) -> Samples:
    """A rattle in the hand, then bounces that come ever sooner and softer."""
    rattle = [
        (0.032 * index + rng.uniform(0, 0.012), rng.uniform(0.3, 0.5) * wood(note, 0.03))
        for index, note in enumerate(["D6", "A5", "E6", "C6", "D6", "G5", "E6"])
    ]
    tumble = [
        (0.3 + 0.46 * (1 - 0.72**index), 0.78**index * wood(note, 0.06))
        for index, note in enumerate(["E5", "A5", "G5", "C6", "A5", "C6", "A5"])
    ]
    return mix(*rattle, (0.3, 0.5 * wood("G3", 0.1)), *tumble)


def hop(rng: Generator) -> Samples:
    """Felt on wood."""
    return mix((0, slide("E4", "A4", 0.07)), (0, 0.4 * wood("A4", 0.05)))


def card(rng: Generator) -> Samples:
    """A swish as it turns, and a snap as it lands."""
    return mix(
        (0, 0.3 * puff(rng, 0.1, 900, 2800)[::-1]),
        (0.09, 0.6 * puff(rng, 0.03, 1400, 4000)),
        (0.095, 0.6 * wood("E5", 0.08)),
    )


def repair(rng: Generator) -> Samples:
    """Three hammer taps and a chime."""
    return mix(
        (0, 0.9 * phrase(wood, "G4 G4 A4", 0.12, 0.09)),
        (0.38, 0.4 * phrase(marimba, "C4 G4", 0.006, 0.4)),
        (0.38, 0.45 * phrase(bell, "G5 C6 E6", 0.05, 0.55)),
    )


def alliance(rng: Generator) -> Samples:
    """One voice calls, and two answer in harmony."""
    return mix(
        (0, 0.8 * marimba("G4", 0.45)),
        (0.2, 0.6 * phrase(marimba, "C4 E4 C5", 0.012, 0.7)),
        (0.2, 0.25 * bell("E5", 0.7)),
    )


def setback(rng: Generator) -> Samples:
    """A soft falling tone, gentler than a buzzer."""
    return mix((0, slide("A4", "G4", 0.2)), (0.17, slide("E4", "A3", 0.45)))
