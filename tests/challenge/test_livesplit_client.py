import socket
import threading
from contextlib import closing

import pytest

from mmv_arcade.challenge.livesplit_client import QUEUE_SIZE, LiveSplitClient
from mmv_arcade.profile.settings import Settings, split_address
from tests.challenge.racing import StandIn

START = ["reset", "starttimer", "pausegametime", "setgametime 0:00:00.000"]


def test_each_split_follows_its_exact_game_time():
    with StandIn() as server, closing(LiveSplitClient()) as client:
        client.start(server.address)
        client.update([1050, 3_723_400], 3_723_400, 10)
        client.update([1050, 3_723_400], 3_723_400, 500)
        client.reset()
        assert server.lines() == [
            *START,
            "setgametime 0:00:01.050",
            "split",
            "setgametime 1:02:03.400",
            "split",
            "reset",
        ]
        assert client.take_error() is None


def test_a_missing_server_is_reported_and_the_next_run_tries_again():
    with socket.socket() as not_listening, StandIn() as server, closing(LiveSplitClient()) as client:
        not_listening.bind(("127.0.0.1", 0))
        client.start(not_listening.getsockname())
        client.update([50], 50, 50)
        assert "does not answer" in client._errors.get(timeout=20)
        client.start(server.address)
        client.reset()
        assert server.lines() == [*START, "reset"] and client.take_error() is None


def test_a_server_that_hangs_fills_the_queue_but_blocks_no_call(monkeypatch):
    connecting, released = threading.Event(), threading.Event()

    def hang(*_):
        connecting.set()
        released.wait(20)
        raise TimeoutError

    monkeypatch.setattr("socket.create_connection", hang)
    with StandIn() as server, closing(LiveSplitClient()) as client:
        client.start(server.address)
        assert connecting.wait(20)
        for frame in range(1000):
            client.update([], frame * 50, frame * 200)
        assert client._queue.qsize() == 1 and client.take_error() is None, "the clock is skipped"
        client.update(range(2 * QUEUE_SIZE), 0, 0)
        assert "too slow" in client.take_error() and client.take_error() is None
        released.set()


def test_it_is_off_by_default_and_the_address_is_checked():
    assert (Settings().livesplit, split_address(Settings().livesplit_address)) == (
        False,
        ("127.0.0.1", 16834),
    )
    assert split_address("[::1]:5") == ("::1", 5)
    for text in ("", "localhost", "localhost:0", "localhost:65536", "a b:1", "localhost:1\n"):
        with pytest.raises(ValueError, match="a host and a port"):
            Settings(livesplit_address=text)
