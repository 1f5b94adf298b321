"""A shipped level is known by its id, through every mending of it."""

import json
import re
import shutil
from pathlib import Path

import pytest

from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.content import shipped
from mmv_arcade.content.levels import load_level
from mmv_arcade.profile import progress
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import pack_replay
from mmv_arcade.sim.medals import Medal
from mmv_arcade.sim.power_mode import start
from tests.making import edited
from tools.editions import unlisted


@pytest.fixture
def mend(tmp_path, monkeypatch):
    """Change a level in a copy of the shipped ones, as a later version would."""
    monkeypatch.setattr(shipped, "LEVELS", shutil.copytree(shipped.LEVELS, tmp_path / "levels"))

    def mend(level_id, change):
        path = shipped.find_level(level_id)
        path.write_text(change(path.read_text(encoding="utf-8")), encoding="utf-8")

    return mend


def boom_town():
    return next(level for level in progress.campaign() if level.id == "boom-town")


def verified(cli, replay):
    return json.loads(cli("verify", replay, "--json").stdout)


def test_every_shipped_level_is_listed_as_it_stands():
    assert unlisted() == [], "run: python -m tools.editions"


def test_verify_names_a_shipped_level_and_no_changed_one(cli):
    assert verified(cli, boom_town().solution)["shipped"] == "boom-town"
    assert "yes: boom-town, unchanged" in cli("verify", boom_town().solution).stdout

    fresh = pack_replay(start(load_level(boom_town().path)))
    for member, old in (("level.toml", "name ="), ("ruleset.toml", "max_tier =")):
        Path("changed").write_bytes(edited(fresh, member, old, f"# mine\n{old}"))
        assert verified(cli, "changed")["shipped"] is None
        assert "does not come with the game, or it was changed" in cli("verify", "changed").stdout

    cli("board", "run", "old-harbour", "--record", "board")
    assert verified(cli, "board")["shipped"] == "old-harbour"


def test_mending_a_level_costs_no_win_medal_or_save(cli, mend):
    won = verify_replay(Archive(boom_town().solution)).session
    progress.note_win(boom_town(), won)
    assert progress.best_win(boom_town()) == (won.tick, Medal.GOLD)

    mend("boom-town", lambda text: re.sub(r"gold = [0-9.]+", "gold = 1", text))
    assert load_level(boom_town().path).medals[Medal.GOLD] < won.tick
    assert progress.best_win(boom_town()) == (won.tick, Medal.GOLD)
    assert progress.listed_level(won.setup) == boom_town()
    report = verified(cli, boom_town().solution)
    assert (report["shipped"], report["earlier_edition"]) == ("boom-town", True)

    sooner = start(load_level(boom_town().path))
    sooner.tick = won.tick - 1
    progress.note_win(boom_town(), sooner)
    assert progress.best_win(boom_town()).medal is Medal.GOLD, "a faster silver does not replace it"
