"""Play the game's sounds through a real PulseAudio server, record them, and find each in the recording.

    python -m tools.check_sound

It starts a server of its own, with a null sink, so nothing is heard and the desktop's is left alone.
It needs Linux with Debian's pulseaudio and pulseaudio-utils, and takes about two minutes.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.profile.settings import Settings

RATE = 22_050
FORMAT = ("--format=s16le", f"--rate={RATE}", "--channels=1")
SOUNDS = RESOURCES / "sounds"
EFFECTS = sorted(path.stem for path in SOUNDS.glob("*.wav") if not path.stem.startswith("ambience"))
LEAST_MATCH = 0.9  # correlation between a clip and the recording
FRAME = 1 / 60


def samples_of(name: str) -> np.ndarray:
    with wave.open(str(SOUNDS / f"{name}.wav")) as file:
        return np.frombuffer(file.readframes(file.getnframes()), np.int16).astype(float)


def best_match(clip: np.ndarray, recording: np.ndarray) -> float:
    """The highest normalised cross-correlation: 1 where the recording holds the clip, at any volume."""
    recording = np.pad(recording, (0, len(clip)))
    size = 1 << len(recording).bit_length()
    products = np.fft.irfft(np.fft.rfft(recording, size) * np.fft.rfft(clip, size).conj(), size)
    sums = np.concatenate([[0], np.cumsum(recording**2)])
    energies = np.maximum(sums[len(clip) :] - sums[: -len(clip)], 1)
    return float((products[: len(energies)] / np.sqrt(energies * (clip @ clip))).max())


@contextmanager
def server() -> Iterator[subprocess.Popen[bytes]]:
    """A private server, which this process's environment names while it runs."""
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder) / "socket"
        os.environ.update(
            PULSE_SERVER=f"unix:{socket}",
            PULSE_RUNTIME_PATH=folder,
            PULSE_STATE_PATH=folder,
            PULSE_COOKIE=f"{folder}/cookie",
            XDG_CONFIG_HOME=folder,
            DBUS_SESSION_BUS_ADDRESS=f"unix:path={folder}/none",
        )
        command = [
            *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"),
            *("--realtime=no", "--high-priority=no", "--disable-shm=yes"),
            f"--load=module-null-sink sink_name=check format=s16le rate={RATE} channels=1",
            f"--load=module-native-protocol-unix socket={socket}",
        ]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            try:
                while not socket.exists():
                    if process.poll() is not None:
                        sys.exit(f"PulseAudio did not start. To see why, run: {' '.join(command)}")
                    time.sleep(0.05)
                yield process
            finally:
                process.kill()


def open_streams() -> int:
    return len(subprocess.check_output(["pactl", "list", "short", "sink-inputs"]).splitlines())


class SoundHarness:
    """The game's speaker in pyglet's event loop, with no window, and with PulseAudio as the only driver."""

    def __init__(self) -> None:
        import pyglet

        pyglet.options.audio = ("pulse",)
        pyglet.options.shadow_window = False
        from mmv_arcade.ui.common.sound_player import SoundPlayer

        self.settings = Settings(effects_volume=100, ambience_volume=0)
        self.sounds, self.night, self.longest_frame = SoundPlayer(self.settings), 0.0, 0.0
        self._events = pyglet.app.platform_event_loop

    def frame(self, sound: str | None = None) -> None:
        start = time.monotonic()
        if sound:
            self.sounds.update(10, self.night)  # past every sound's cooldown
            self.sounds.play(sound)
        self.sounds.update(FRAME, self.night)
        self._events.dispatch_posted_events()
        self.longest_frame = max(self.longest_frame, time.monotonic() - start)
        time.sleep(FRAME)

    def wait(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            self.frame()

    def record(self, action: Callable[[], None]) -> np.ndarray:
        with tempfile.TemporaryFile() as file:
            command = ["parec", "--device=check.monitor", "--latency-msec=30", *FORMAT]
            with subprocess.Popen(command, stdout=file) as recorder:
                try:
                    self.wait(2.5)  # an idle null sink wakes only every two seconds
                    action()
                    self.wait(1)
                finally:
                    recorder.terminate()
            file.seek(0)
            data = file.read()
        return np.frombuffer(data, np.int16, len(data) // 2).astype(float)


def report(passed: bool, finding: str) -> bool:
    print(f"{'ok' if passed else 'FAILED':6}  {finding}", flush=True)
    return passed


def hear_effects(game: SoundHarness, when: str) -> bool:
    def play_each() -> None:
        for name in EFFECTS:
            game.frame(name)
            game.wait(len(samples_of(name)) / RATE + 0.15)

    recording = game.record(play_each)
    matches = {name: best_match(samples_of(name), recording) for name in EFFECTS}
    unheard = [name for name, match in matches.items() if match < LEAST_MATCH]
    return report(
        not unheard,
        f"{when}: {len(EFFECTS) - len(unheard)} of {len(EFFECTS)} effects heard, "
        f"worst match {min(matches.values()):.3f} {' '.join(unheard)}",
    )


def hear_ambience(game: SoundHarness, name: str, night: float) -> bool:
    """Check that an ambience loops without a gap, by finding its seam in a recording."""
    game.settings.ambience_volume, game.night = 100, night
    clip = samples_of(name)
    recording = game.record(lambda: game.wait(len(clip) / RATE))
    match = best_match(np.concatenate([clip[-RATE // 4 :], clip[: RATE // 4]]), recording)
    return report(match >= LEAST_MATCH, f"{name}, where it repeats: match {match:.3f}")


def check_playing(_server: int) -> None:
    game = SoundHarness()
    passed = [hear_effects(game, "at first")]
    for name in islice(cycle(EFFECTS), 1000):
        game.frame(name)
    game.wait(4)
    passed.append(report((left := open_streams()) == 0, f"after 1,000 sounds: {left} streams left open"))
    passed.append(hear_effects(game, "after 1,000 sounds"))
    passed += [hear_ambience(game, "ambience_day", 0), hear_ambience(game, "ambience_night", 1)]
    game.sounds.close()
    sys.exit(not all(passed))


def check_losing(server_id: int, stop: int, play_on: bool) -> None:
    game = SoundHarness()
    game.settings.ambience_volume = 100
    game.frame("win")
    game.wait(0.5)
    os.kill(server_id, stop)
    for name in EFFECTS if play_on else ():
        game.frame(name)
        game.wait(0.1)
    game.sounds.close()
    sys.exit(game.longest_frame > 1)


def passes(check: Callable[..., None], arguments: tuple[object, ...], seconds: float) -> bool:
    """Run a check in a new Python, since pyglet connects once. It must end in time, and print no error."""
    with server() as pulseaudio, tempfile.TemporaryFile("w+") as errors:
        code = f"from tools.check_sound import *; {check.__name__}(*{(pulseaudio.pid, *arguments)})"
        try:
            status = subprocess.run([sys.executable, "-c", code], stderr=errors, timeout=seconds).returncode
        except subprocess.TimeoutExpired:
            status = 1
            print(f"It was still running after {seconds} s.", file=sys.stderr)
        errors.seek(0)
        sys.stderr.write(printed := errors.read())
    return status == 0 and not printed


def main() -> int:
    if missing := [program for program in ("pulseaudio", "pactl", "parec") if not shutil.which(program)]:
        sys.exit(f"Not found: {', '.join(missing)}. Install pulseaudio and pulseaudio-utils.")
    passed = [passes(check_playing, (), 400)]
    for fate, stop in (("ends", signal.SIGTERM), ("is killed", signal.SIGKILL), ("freezes", signal.SIGSTOP)):
        for sequel, play_on in (("plays on, and quits", True), ("quits at once", False)):
            survived = passes(check_losing, (int(stop), play_on), 20)
            passed.append(report(survived, f"the server {fate}: the game {sequel}"))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
