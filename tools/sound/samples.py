"""Arrays of samples: time, envelopes, noise and mixing."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 22_050  # These soft timbres need nothing above 11 kHz, and the files are half the size.


def count(seconds: float) -> int:
    return round(seconds * RATE)


def timeline(seconds: float) -> Samples:
    return np.arange(count(seconds)) / RATE


def fade(samples: Samples, rise: float, fall: float) -> Samples:
    """Ease in and out over so many seconds: a step at either end would click."""
    time = np.arange(len(samples)) / RATE
    eased_in = np.sin(np.pi / 2 * np.minimum(time / rise, 1)) ** 2
    eased_out = np.sin(np.pi / 2 * np.minimum(time[::-1] / fall, 1)) ** 2
    return samples * eased_in * eased_out


def glide(hertz: Samples) -> Samples:
    """A sine whose pitch is given for every sample."""
    return np.sin(2 * np.pi * np.cumsum(hertz) / RATE)


def noise(rng: Generator, seconds: float, low: float, high: float) -> Samples:
    """Noise of unit RMS between two frequencies. It is built as a spectrum, so it loops exactly."""
    length = count(seconds)
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    band = hertz**3 / np.sqrt(hertz**6 + low**6) / np.sqrt(1 + (hertz / high) ** 4)
    spectrum = rng.normal(size=len(hertz)) + 1j * rng.normal(size=len(hertz))
    samples = np.fft.irfft(spectrum * band, length)
    return samples / samples.std()


def mix(*parts: tuple[float, Samples]) -> Samples:
    """Add up parts, each given with the second at which it starts."""
    track = np.zeros(max(count(start) + len(part) for start, part in parts))
    for start, part in parts:
        track[count(start) : count(start) + len(part)] += part
    return track


def wrap(samples: Samples, seconds: float) -> Samples:
    """Make a loop: whatever runs past the end carries on at the start."""
    length = count(seconds)
    return np.pad(samples, (0, -len(samples) % length)).reshape(-1, length).sum(axis=0)


def start_at_zero(loop: Samples) -> Samples:
    """Turn a loop so that its seam lies where the wave is at rest, and the first play cannot click."""
    return np.roll(loop, -np.argmin(np.abs(loop) + np.abs(np.roll(loop, 1))))
