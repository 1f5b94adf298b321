from contextlib import closing

import pytest

from tests.net.gathering import GIVE_UP, Gathering


@pytest.fixture
def gathering(monkeypatch):
    # Long timeouts, for a slow machine; and quick reconnection.
    monkeypatch.setattr("mmv_arcade.net.connection.IDLE_TIMEOUT", GIVE_UP)
    monkeypatch.setattr("mmv_arcade.net.connection.HANDSHAKE_TIMEOUT", GIVE_UP)
    monkeypatch.setattr("mmv_arcade.net.guest.REDIAL", 0.05)
    with closing(Gathering()) as gathering:
        yield gathering
