"""Measure a sound, set its level and write it out. Decibels are relative to full scale."""

import wave
from pathlib import Path

import numpy as np

from .samples import RATE, Samples, count

PEAK_LIMIT = -6.0  # Leaves room for two sounds at once.
EAR_SECONDS = 0.2  # The ear sums energy over about this long, so shorter sounds seem quieter.


def peak(samples: Samples) -> float:
    return float(20 * np.log10(np.abs(samples).max()))


def a_weighting(hertz: Samples) -> Samples:
    """The standard curve of the ear's sensitivity, 1 at 1 kHz."""
    square = hertz**2
    poles = (square + 20.6**2) * np.sqrt((square + 107.7**2) * (square + 737.9**2)) * (square + 12194**2)
    return 1.259 * 12194**2 * square**2 / poles


def loudness(samples: Samples) -> float:
    """The A-weighted RMS of the loudest stretch. Peaks would misjudge a thud against a bell."""
    window = count(EAR_SECONDS)
    padded = np.pad(samples, window)
    weights = a_weighting(np.fft.rfftfreq(len(padded), 1 / RATE))
    energy = np.cumsum(np.fft.irfft(np.fft.rfft(padded) * weights, len(padded)) ** 2)
    return float(10 * np.log10((energy[window:] - energy[:-window]).max() / window))


def remove_offset(samples: Samples) -> Samples:
    """Take out the mean under an arch, which leaves both ends where they are."""
    arch = np.hanning(len(samples))
    return samples - arch * samples.mean() / arch.mean()


def set_level(samples: Samples, level: float) -> Samples:
    return samples * 10 ** ((level - loudness(samples)) / 20)


def write_wav(path: Path, samples: Samples) -> None:
    if peak(samples) > PEAK_LIMIT:
        raise ValueError(f"{path.name} peaks at {peak(samples):.1f} dB, over {PEAK_LIMIT}: lower its level")
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.round(samples * 32767).astype(np.int16).tobytes())
