"""`--out`, and what commands say of a level that they cannot play."""

import json
import shutil
from pathlib import Path

import pytest

from tests.challenge.test_runs import RUN
from tests.making import city, level_text, plant

OVERFLOWING = level_text(
    "....",
    city(0),
    plant("wind", 1, tier=3),
    "[rules]\ncity.income = 1000000000",
    script="globalRule g\napplyCount 1 1000000000\nMoney out 1000000000\nend",
)


@pytest.mark.parametrize(
    "command",
    [
        ("level", "schema"),
        ("level", "schema", "--board"),
        ("challenge", "export", "größe"),
        ("challenge", "splits", RUN),
    ],
)
def test_out_writes_as_utf_8_what_would_be_printed(cli, command):
    result = cli(*command, "--out", "new/file")
    assert (result.exit_code, result.stdout) == (0, "")
    assert Path("new/file").read_text(encoding="utf-8") == cli(*command).stdout != ""


@pytest.mark.parametrize(
    "command",
    [
        "challenge splits run --out ./run",
        "challenge splits run --out other-run",
        "level preview level --out level",
        "level preview level --out own.rules",
        "solve level --record own.rules",
    ],
)
def test_no_input_and_no_recording_is_written_over(cli, command):
    shutil.copy(RUN, "run")
    shutil.copy(RUN, "other-run")
    Path("level").write_text(level_text(".", scripts=["own.rules"]))
    Path("own.rules").write_text("global Logs")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = cli(*command.split())
    assert result.exit_code == 2 and "writing it would lose" in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_an_out_that_cannot_be_written_gets_a_message(cli):
    result = cli("level", "schema", "--out", ".")
    assert result.exit_code == 1 and "cannot be written" in result.stderr


def test_solve_says_that_the_bot_does_not_play_towns_and_still_reports(cli):
    Path("town").write_text(
        level_text(".", "[goal]\nglobals.People = 1", script="global People\nzone Homes\nend")
    )
    result = cli("solve", "town", "--json")
    assert result.exit_code == 1 and "The bot does not play towns" in result.stderr
    assert json.loads(result.stdout)["won_at"] is None


def test_a_level_that_the_game_stops_gets_its_message(cli):
    Path("l").write_text(OVERFLOWING)
    checked, solved = cli("level", "check", "l"), cli("solve", "l")
    assert (checked.exit_code, solved.exit_code) == (0, 1)
    assert "l:2:1: warning: the game stops at tick 98: money passed" in checked.stderr
    assert "money passed" in solved.stderr


def test_preview_writes_its_picture_and_says_that_the_game_stops(cli, monkeypatch):
    monkeypatch.setattr("mmv_arcade.cli.level.render_preview", lambda level, size: b"picture")
    Path("l").write_text(OVERFLOWING)
    later = cli("level", "preview", "l", "--out", "later")
    assert later.exit_code == 0 and "warning: the game stops at tick 98" in later.stderr

    monkeypatch.setattr("mmv_arcade.sim.glassbox.work_budget.MAX_WORK", 0)
    at_once = cli("level", "preview", "l", "--out", "at-once")
    assert at_once.exit_code == 1 and "stops at tick 0: scripts do more work" in at_once.stderr
    assert Path("later").read_bytes() == Path("at-once").read_bytes() == b"picture"
