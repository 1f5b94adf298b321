"""The manual's example of a feature, run as it is written."""

import re
import sys
from pathlib import Path

import pytest

import mmv_arcade.sim
from mmv_arcade import Game
from mmv_arcade.content.levels import read_level
from tests.ui.conftest import HAS_DISPLAY

PAGE = (Path(__file__).parents[1] / "docs" / "adding-a-feature.md").read_text(encoding="utf-8")
MODULE, LEVEL, SECTION = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def game(tmp_path, monkeypatch):
    (tmp_path / "wear.py").write_text(MODULE, encoding="utf-8")
    (tmp_path / "level.toml").write_text(LEVEL, encoding="utf-8")
    monkeypatch.setattr(mmv_arcade.sim, "__path__", [*mmv_arcade.sim.__path__, str(tmp_path)])
    yield Game.open(tmp_path / "level.toml")
    del sys.modules["mmv_arcade.sim.wear"]


def test_the_plant_wears_out_in_a_fork_and_in_a_loaded_game_as_in_the_original(game, tmp_path):
    game.step(300)
    game.save(tmp_path / "game.save")
    games = game.fork(), Game.open(tmp_path / "game.save"), game
    for one in games:
        one.step(180)
        assert one.report()["cities_powered"] == 1
        one.step()
        assert one.report()["cities_powered"] == 0
    assert len({one.report()["hash"] for one in games}) == 1


def test_its_state_is_in_the_hash(game):
    before, wear = game.report()["hash"], sys.modules["mmv_arcade.sim.wear"]
    game._session.world.query(wear.WearingPlant)[0].wear.ticks_run += 1
    assert game.report()["hash"] != before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("days = 2", "days = 0", "9:21: lifetime_days must be at least 1, not 0"),
        ("lifetime_days", "ticks_run", 'unknown key "ticks_run"'),
        ("components.wear", "components.rank", 'no component "rank"'),
        ("components.wear", 'components."..cli"', 'no component "..cli"'),
    ],
)
def test_a_wrong_setting_gets_its_place_and_cause(game, old, new, cause):
    with pytest.raises(ValueError, match=cause):
        read_level(LEVEL.replace(old, new), "level")


@pytest.mark.skipif(not HAS_DISPLAY, reason="it needs a display")
def test_its_popup_section_is_shown(game, player, monkeypatch):
    from mmv_arcade.ui.power import popups

    monkeypatch.setattr(popups, "SECTIONS", [*popups.SECTIONS])
    exec(SECTION, vars(sys.modules["mmv_arcade.sim.wear"]) | vars(popups))
    player.window.play(read_level(LEVEL, "level"))
    player.wait(6)
    player.click((1, 0))
    assert player.sees("Life left") and player.sees("1.5 days") and player.sees("Where its power goes")
