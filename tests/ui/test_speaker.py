"""Sound with no server: what the driver is given, and what happens when it or a file fails.

`python -m tools.check_sound` does the same with a real PulseAudio.
"""

import shutil
import threading
import time
from types import SimpleNamespace

import pytest
from pyglet.media.player_worker_thread import PlayerWorkerThread

from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.profile.settings import Settings
from mmv_arcade.ui.common import sound_player as speaker_module
from mmv_arcade.ui.common.sound_player import SoundPlayer
from mmv_arcade.ui.system import audio
from mmv_arcade.ui.system.audio import EndlessSource, read_clip

SOUNDS = RESOURCES / "sounds"
CLICK = (SOUNDS / "click.wav").read_bytes()


@pytest.fixture
def driver(monkeypatch):
    """Stands in for pyglet's players. `on_play` is called as each starts."""
    driver = SimpleNamespace(started=[], open=set(), on_play=lambda: None)

    class Player:
        def queue(self, source):
            self.source = source

        def play(self):
            driver.on_play()
            driver.started.append((self.source, self.volume))
            driver.open.add(self)

        def delete(self):
            driver.open.discard(self)

    monkeypatch.setattr(audio, "_Player", Player)
    monkeypatch.setattr(audio, "TIMEOUT", 30)  # however busy this machine is
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    return driver


@pytest.fixture
def speaker(driver):
    speaker = SoundPlayer(Settings(effects_volume=40, ambience_volume=50))
    yield speaker
    speaker.close()


def test_a_short_clip_is_followed_by_enough_silence_to_start_a_stream(speaker, driver):
    speaker.play("click")
    ((source, volume),) = driver.started
    assert volume == 0.4  # from its first sample
    assert source.get_audio_data(44_100).data == CLICK[44:].ljust(44_100, b"\0")
    assert source.get_audio_data(100).data == bytes(100)


def test_a_loop_repeats_with_no_gap():
    source = EndlessSource(read_clip(SOUNDS / "click.wav"), repeat=True)
    heard = b"".join(source.get_audio_data(size).data for size in (1000, 6000, 2))
    assert heard == (CLICK[44:] * 3)[:7002]


def test_a_thousand_sounds_all_start_and_keep_few_streams_open(speaker, driver):
    for _ in range(1000):
        speaker.play("click", rest=0)
        assert len(driver.open) <= audio.MAX_EFFECTS
    assert len(driver.started) == 1000
    speaker.close()
    assert not driver.open


def test_a_stream_is_closed_after_its_sound(speaker, driver, monkeypatch):
    monkeypatch.setattr(audio, "TAIL", 0)
    speaker.play("click")
    assert len(driver.started) == 1
    while driver.open:  # the suite's timeout fails a leak
        time.sleep(0.01)


def test_ambience_fades_to_its_share(speaker, driver):
    speaker.update(0.1, night=0.2)
    assert [player.volume for player in driver.open] == [0.1, 0.1]
    speaker.update(1, night=0.2)
    assert sorted(player.volume for player in driver.open) == [0.1, 0.4]


@pytest.mark.parametrize(
    "content",
    [
        None,
        b"",
        b"not a sound at all",
        CLICK[:30],
        CLICK[:45],
        CLICK[:16] + b"\xff\xff\xff\x7f" + CLICK[20:],
        CLICK[:22] + b"\x63\0" + CLICK[24:],
        CLICK[:24] + bytes(4) + CLICK[28:],
    ],
    ids=["missing", "empty", "text", "half a header", "half a sample", "long chunk", "99 channels", "0 Hz"],
)
def test_a_missing_or_damaged_sound_is_the_only_one_lost(speaker, driver, tmp_path, monkeypatch, content):
    shutil.copy(SOUNDS / "coin.wav", tmp_path)
    for name in ("click", "ambience_day") if content is not None else ():
        (tmp_path / f"{name}.wav").write_bytes(content)
    monkeypatch.setattr(speaker_module, "_clip", lambda name: read_clip(tmp_path / f"{name}.wav"))
    speaker.play("click")
    speaker.update(0.1, night=0)
    speaker.play("coin")
    assert len(driver.started) == 1 and not speaker.broken


def test_a_frozen_server_costs_the_sounds_of_that_time_only(speaker, driver, monkeypatch):
    thawed = threading.Event()
    driver.on_play = thawed.wait
    monkeypatch.setattr(audio, "TIMEOUT", 0.01)
    for name in ("click", "coin", "win"):
        speaker.play(name)
    monkeypatch.setattr(audio, "TIMEOUT", 30)
    thawed.set()
    while len(driver.started) < 2:
        speaker.play("lose", rest=0)
    assert driver.started[1][0].get_audio_data(2000).data == read_clip(SOUNDS / "lose.wav").samples[:2000]


def test_quitting_does_not_wait_for_a_frozen_server(speaker, driver, monkeypatch):
    thawed, unregistered = threading.Event(), []
    driver.on_play = thawed.wait
    monkeypatch.setattr(audio, "TIMEOUT", 0.01)
    monkeypatch.setattr(audio.atexit, "unregister", lambda call: unregistered.append(call.__name__))
    speaker.play("click")
    speaker.close()
    thawed.set()
    assert "_delete_audio_driver" in unregistered


def test_an_error_in_the_thread_that_fills_streams_is_silence(speaker, driver):
    def lose_the_server():
        raise OSError("Connection terminated")

    class Stream:
        work = staticmethod(lose_the_server)

    speaker.play("click")
    worker = PlayerWorkerThread()
    worker.start()
    worker.add(Stream())
    worker.join()
    speaker.play("coin")
    assert speaker.broken and len(driver.started) == 1
