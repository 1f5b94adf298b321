"""Synthesise the game's sounds into resources/sounds. Run as `python tools/bake_sounds.py`."""

from pathlib import Path

from sound.catalogue import SOUNDS
from sound.mastering import loudness, peak, write_wav
from sound.samples import RATE

FOLDER = Path(__file__).resolve().parents[1] / "resources" / "sounds"


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    total_bytes = 0
    print(f"{'sound':<16}{'seconds':>8}{'peak dB':>9}{'level dB':>10}")
    for sound in SOUNDS:
        samples = sound.render()
        path = FOLDER / f"{sound.name}.wav"
        write_wav(path, samples)
        total_bytes += path.stat().st_size
        print(f"{sound.name:<16}{len(samples) / RATE:8.2f}{peak(samples):9.1f}{loudness(samples):10.1f}")
    print(f"{len(SOUNDS)} sounds, {total_bytes:,} bytes")


if __name__ == "__main__":
    main()
