"""The recipes of the one-shot sounds. Good news rises in pitch and bad news falls."""

from numpy.random import Generator

from .instruments import bell, marimba, phrase, puff, slide, wood
from .samples import Samples, mix


def click(rng: Generator) -> Samples:
    return wood("G5", 0.06)


def open_panel(rng: Generator) -> Samples:
    return mix((0, 0.08 * puff(rng, 0.16, 500, 1500)), (0.02, phrase(marimba, "G4 D5", 0.05, 0.18)))


def build(rng: Generator) -> Samples:
    """Two hammer taps, and the building lands."""
    return mix(
        (0, 0.8 * phrase(wood, "G4 A4", 0.09, 0.09)),
        (0.19, 0.6 * phrase(marimba, "C3 C4 G4 C5", 0.006, 0.38)),
        (0.19, 0.07 * puff(rng, 0.2, 150, 700)),
    )


def upgrade(rng: Generator) -> Samples:
    return mix(
        (0, 0.7 * wood("C4")),
        (0, phrase(marimba, "C4 G4 C5 E5", 0.07, 0.35)),
        (0.28, 0.6 * bell("G5", 0.5)),
    )


def scrap(rng: Generator) -> Samples:
    """A thud, then planks that tumble through the dust."""
    planks = [
        (0.04 + 0.07 * index + rng.uniform(0, 0.04), 0.85**index * wood(note, 0.12))
        for index, note in enumerate(["A4", "E4", "G4", "D4", "E4", "C4", "A3", "C4", "G3"])
    ]
    return mix((0, 0.8 * slide("G3", "G2", 0.3)), (0, 0.2 * puff(rng, 0.9, 90, 600)), *planks)


def fuel(rng: Generator) -> Samples:
    """Glugs that rise in pitch, as in a can that fills."""
    return mix(
        (0, slide("G3", "G4", 0.11)),
        (0.12, 0.9 * slide("A3", "A4", 0.11)),
        (0.23, 0.7 * slide("C4", "D5", 0.12)),
        (0, 0.03 * puff(rng, 0.42, 300, 900)),
    )


def coin(rng: Generator) -> Samples:
    return mix((0, 0.6 * bell("E6", 0.07)), (0.04, bell("A6", 0.12)))


def refuse(rng: Generator) -> Samples:
    return mix((0, marimba("E4", 0.16)), (0.12, marimba("C4", 0.26)))


def power_on(rng: Generator) -> Samples:
    """A hum winds up and the windows light one by one."""
    return mix((0, 0.7 * slide("C3", "C4", 0.35)), (0.16, 0.6 * phrase(bell, "C5 G5 C6", 0.08, 0.6)))


def blackout(rng: Generator) -> Samples:
    """A breaker trips and the hum winds down."""
    return mix(
        (0, 0.8 * wood("A3", 0.12)),
        (0.03, slide("A4", "A2", 0.9)),
        (0.03, 0.4 * slide("E4", "E2", 0.9)),
    )


def alert(rng: Generator) -> Samples:
    """One note twice: neither good nor bad news, and unlike any other sound."""
    return mix((0, phrase(bell, "A5 A5", 0.2, 0.5)), (0, 0.6 * phrase(marimba, "D5 D5", 0.2, 0.25)))


def research(rng: Generator) -> Samples:
    return mix((0, 0.5 * phrase(bell, "D5 E5 A5 D6", 0.06, 0.35)), (0.28, 0.6 * bell("E6", 0.6)))


def donate(rng: Generator) -> Samples:
    """Coins drop, and a warm chord answers."""
    return mix(
        (0, 0.3 * phrase(bell, "A6 E6 G6", 0.05, 0.14)), (0.17, phrase(marimba, "G4 C5 E5", 0.02, 0.55))
    )


def undo(rng: Generator) -> Samples:
    """A note played backwards."""
    return mix((0, 0.6 * marimba("D5", 0.16)[::-1]), (0.15, marimba("G4", 0.14)))


def level_up(rng: Generator) -> Samples:
    return mix(
        (0, phrase(marimba, "G4 G4 C5 E5", 0.1, 0.3)),
        (0.44, 0.6 * phrase(marimba, "C4 G4 E5", 0.01, 0.7)),
        (0.44, 0.6 * phrase(bell, "G5 C6", 0.02, 0.9)),
    )


def win(rng: Generator) -> Samples:
    return mix(
        (0, phrase(marimba, "C4 E4 G4 C5", 0.1, 0.4)),
        (0.42, 0.5 * phrase(marimba, "A3 E4", 0.01, 0.5)),
        (0.42, 0.6 * phrase(bell, "E5 G5 A5", 0.14, 0.5)),
        (0.9, 0.6 * phrase(marimba, "C3 C4 G4", 0.012, 1.0)),
        (0.9, 0.5 * phrase(bell, "E5 G5 C6", 0.03, 1.3)),
    )


def lose(rng: Generator) -> Samples:
    """A phrase that ends on A minor, in the same five notes as the other sounds."""
    return mix(
        (0, phrase(marimba, "E5 D5 C5", 0.24, 0.55)),
        (0.78, 0.7 * phrase(marimba, "A3 C4 E4", 0.03, 1.0)),
        (0.78, 0.5 * bell("A4", 1.1)),
    )


def split(rng: Generator) -> Samples:
    """A stopwatch's button, and a chime."""
    return mix((0, 0.7 * wood("D6", 0.04)), (0.05, bell("G6", 0.32)), (0.05, 0.4 * bell("C6", 0.25)))


def save(rng: Generator) -> Samples:
    """A short phrase that ends on the tonic."""
    return mix((0, 0.7 * marimba("G4", 0.14)), (0.08, marimba("C5", 0.3)), (0.08, 0.15 * bell("C6", 0.3)))
