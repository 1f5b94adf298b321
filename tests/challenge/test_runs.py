import json
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mmv_arcade.challenge.livesplit import splits_file
from mmv_arcade.challenge.records import medal_for
from mmv_arcade.challenge.seeds import Challenge, challenge_for, daily, decode, is_mistyped_code
from mmv_arcade.challenge.splits import best_segments, game_time, milestones
from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.saves.header import Attempt
from mmv_arcade.sim.medals import Medal
from tests.making import edited, level

RUN = Path(__file__).parents[1] / "golden" / "challenge-1.replay"


def test_the_random_stream_never_changes():
    stream = RandomStream("hello", "test")
    assert [stream.below(1000) for _ in range(4)] == [779, 971, 492, 606]
    assert stream.shuffled("abcde") == ["e", "d", "c", "a", "b"]


@given(st.text(st.characters()))
def test_any_text_has_a_plain_code_that_leads_back_to_it(text):
    challenge = challenge_for(text)
    assert challenge.code.isascii() and " " not in challenge.code
    assert challenge_for(f" {challenge.code}\n") == decode(challenge.code) == challenge


def test_seeds_are_normalised_but_not_confused():
    assert challenge_for(" caf\u00e9 ") == challenge_for("cafe\u0301") != challenge_for("Caf\u00e9")
    assert challenge_for("x" * 9999) != challenge_for("x" * 9998)
    assert challenge_for("hello").code == "MV1-hello-95DF"
    assert is_mistyped_code("MV1-hallo-0000") and not is_mistyped_code(challenge_for("hello").code)


def test_the_daily_seed_is_the_utc_date():
    assert daily(datetime(2030, 1, 2, 0, 30, tzinfo=timezone(timedelta(hours=9)))).seed == "2030-01-01"
    assert daily(datetime(2030, 1, 1, 23, 59, tzinfo=UTC)) == challenge_for("2030-01-01")


@pytest.mark.parametrize("seed", ["hello", "", "-x", "谷 [b]", "\udcff", 'a"\nb'])
def test_the_exported_level_is_a_level(cli, seed):
    Path("level").write_bytes(cli("challenge", "export", seed).stdout_bytes)
    assert Path("level").read_text(encoding="utf-8") == challenge_for(seed).text
    assert json.loads(cli("run", "level", "--days", 1, "--json").stdout)["won_at"] is None


def test_a_code_from_a_newer_generator_is_named(cli):
    result = cli("challenge", "export", Challenge("hello", 99).code)
    assert result.exit_code == 1 and "made by a newer version" in result.stderr


def test_the_bots_run_of_a_seed_verifies_as_unranked(cli, known_pars):
    report = json.loads(cli("challenge", "solve", "hello", "--record", "r", "--json").stdout)
    checked = json.loads(cli("verify", "r", "--json").stdout)
    about, attempt = checked.pop("challenge"), checked.pop("attempt")
    assert attempt["assisted"] and attempt["bot_match"]["flagged"]
    assert checked == report | {"shipped": None} and about["splits"][-1] == report["won_at"]
    assert (about["code"], about["ranked"]) == (challenge_for("hello").code, False)


@pytest.mark.parametrize(
    ("member", "old", "new", "said"),
    [
        ("level.toml", "[start]\nmoney = ", "[start]\nmoney = 9", "its level is not the one that MV1-"),
        ("orders.jsonl", '"tier": 1', '"tier": 2', "differs at checkpoint 1, tick 240"),
        ("makers-valley.json", '"splits": [', '"splits": [1, ', "differs in its splits"),
        ("makers-valley.json", Challenge("hello").code, Challenge("other").code, "its level is not the one"),
        ("makers-valley.json", Challenge("hello").code, "MV1-hello-0000", "is not valid"),
        (
            "makers-valley.json",
            Challenge("hello").code,
            Challenge("hello", 99).code,
            "made by a newer version",
        ),
    ],
)
def test_a_forged_run_is_caught_even_under_a_fresh_checksum(cli, member, old, new, said):
    Path("r").write_bytes(edited(RUN.read_bytes(), member, old, new))
    result = cli("verify", "r")
    assert result.exit_code == 1 and said in result.stderr


def test_milestones_come_from_the_goal():
    def names(goal):
        return [milestone.name for milestone in milestones(level(".", f"[goal]\n{goal}"))]

    assert names("money = 9000\ncities_powered = 13") == ["5 lit", "9 lit", "13 lit", "$4,500 banked", "Goal"]
    assert names("cities_powered = 1\nmax_penalty = 0") == names("") == ["Goal"]


def test_times_segments_and_medals():
    assert (game_time(4745, Challenge("hello").level), game_time(1, Challenge("hello").level)) == (
        "3:57.25",
        "0:00.05",
    )
    assert best_segments([[10, 30, 60], [5, 40], []]) == [5, 20, 30]
    medals = [medal_for(ticks, 1000) for ticks in (1000, 1001, 1150, 1400, 1401)]
    assert medals == [Medal.GOLD, Medal.SILVER, Medal.SILVER, Medal.BRONZE, None]


def test_a_splits_file_has_the_best_run_and_the_best_segments():
    challenge = Challenge("hello")
    count = len(milestones(challenge.level))
    runs = [[100 * n for n in range(1, count + 1)], [20], [90 * n for n in range(1, count + 1)]]
    attempts = [Attempt(code=challenge.code, splits=run, real_splits=[3_661_007] * len(run)) for run in runs]
    root = ElementTree.fromstring(splits_file(challenge, attempts))
    assert {"GameIcon", "GameName", "CategoryName", "Offset", "AttemptCount", "Segments"} <= {
        e.tag for e in root
    }
    first = root.find("Segments/Segment")
    assert (root.findtext("AttemptCount"), len(root.find("Segments"))) == ("3", count)
    assert first.findtext("SplitTimes/SplitTime/GameTime") == "00:00:04.5000000"
    assert first.findtext("SplitTimes/SplitTime/RealTime") == "01:01:01.0070000"
    assert first.findtext("BestSegmentTime/GameTime") == "00:00:01.0000000"


def test_the_splits_command_takes_runs_of_one_challenge(cli):
    assert ElementTree.fromstring(cli("challenge", "splits", RUN, RUN).stdout).findtext("AttemptCount") == "2"
    cli("challenge", "solve", "other", "--record", "r")
    result = cli("challenge", "splits", RUN, "r")
    assert (result.exit_code, result.stdout) == (1, "") and "is a run of MV1-other" in result.stderr
