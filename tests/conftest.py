import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from mmv_arcade.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own folder."""
    monkeypatch.setenv("MMV_ARCADE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Whatever a test clicks on, the game finds no other address to listen on."""
    monkeypatch.setattr("ifaddr.get_adapters", list)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run the command in an empty folder. An uncaught error fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
