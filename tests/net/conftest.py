from contextlib import closing

import pytest

from tests.net.gathering import GIVE_UP, Gathering


@pytest.fixture
def gathering(monkeypatch):
    # However slow this machine is, nobody seems silent; and nobody waits long to call again.
    monkeypatch.setattr("mmv_arcade.net.connection.SILENCE", GIVE_UP)
    monkeypatch.setattr("mmv_arcade.net.connection.HANDSHAKE", GIVE_UP)
    monkeypatch.setattr("mmv_arcade.net.guest.REDIAL", 0.05)
    with closing(Gathering()) as gathering:
        yield gathering
