"""Generator 2's levels, their par, and the commands that reach them."""

import hashlib
import json
import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from mmv_arcade.challenge.generator_2 import generate
from mmv_arcade.challenge.seeds import Challenge, challenge_for, daily, weekly
from mmv_arcade.challenge.splits import game_time, milestones
from mmv_arcade.content.levels import level_from, read_level
from mmv_arcade.content.rulesets import load_ruleset, read_ruleset
from mmv_arcade.formats.toml_file import TomlFile
from tools.survey_grid_seeds import GridSeedResult, measurements, play, with_only

HELLO = Challenge("hello", 2)


def on_sale(level):
    return [kind.id for kind in level.rules.plants.values() if kind.buildable]


def test_no_seed_has_changed_its_level():
    """If this fails, fix the generator. The catalogue is never regenerated."""
    lines = Path(__file__).with_name("catalogue-2.txt").read_text(encoding="utf-8").splitlines()
    catalogue = {seed: digest for digest, seed in (line.split("  ", 1) for line in lines)}
    assert len(catalogue) == 100
    assert {seed: hashlib.sha256(generate(seed).encode()).hexdigest() for seed in catalogue} == catalogue


@pytest.mark.parametrize(
    "seed", ['"""\n[start]\nmoney = 9', "谷の風", "lone \ud800", "long" * 10_000], ids=len
)
def test_any_text_is_a_seed_and_stays_out_of_the_level(seed):
    text = generate(seed)
    assert text.isascii() and seed not in text
    assert read_level(text, "odd").goal


def test_seeds_differ_in_climate_land_prices_and_bans():
    levels = [Challenge(f"test-{number}", 2).level for number in range(20)]
    assert len({level.weather.latitude for level in levels}) >= 5
    assert len({level.ground.terrain.tobytes() for level in levels}) == 20
    assert len({tuple(kind.price(1) for kind in level.rules.plants.values()) for level in levels}) == 20
    assert len({tuple(on_sale(level)) for level in levels}) >= 8
    assert {len(on_sale(level)) for level in levels} == {3}
    assert {len(milestones(level)) for level in levels} == {5}


def test_a_change_to_the_ruleset_does_not_change_a_level():
    """A kind that is added to the ruleset fails this too: it would be on sale in every seed."""
    text = load_ruleset("grid").text
    lowered = re.sub(r"\b(?!rank)(\w+) = (\d+)", lambda key: f"{key[1]} = {int(key[2]) // 2 + 1}", text)
    changed = read_ruleset(TomlFile("grid", lowered.replace("incidents = true", "incidents = false")))
    level = level_from(TomlFile("hello", HELLO.text), changed)
    assert changed.rules.tariff != load_ruleset("grid").rules.tariff
    assert (replace(level.rules, projects=()), level.money) == (
        replace(HELLO.level.rules, projects=()),
        HELLO.level.money,
    )
    assert set(re.findall(r"\[rules\.(?:plant|line)\.(\w+)]", HELLO.text)) == {
        *level.rules.plants,
        *level.rules.lines,
    }


def test_the_bot_wins_in_time_and_no_one_kind_comes_close():
    result = play(HELLO.level)
    assert list(result.alone) == on_sale(HELLO.level)
    assert all(on_sale(with_only(HELLO.level, kind)) == [kind] for kind in result.alone)
    assert [found.on_target for found in measurements([result])] == [True, True, True]


def test_the_survey_reports_each_miss():
    runs = [GridSeedResult(None, {}, 0), GridSeedResult(60_000, {"gas": "close", "wind": "lost"}, 0)]
    assert [found.on_target for found in measurements(runs)] == [False, False, False]


def test_a_code_names_its_generator_and_a_plain_seed_the_one_asked_for():
    assert HELLO.code == "MV2-hello-870C"
    assert challenge_for(HELLO.code) == challenge_for("hello", 2) == HELLO
    assert challenge_for("hello") == challenge_for("MV1-hello-95DF", 2) == Challenge("hello", 1)
    assert game_time(3001, HELLO.level) == "5:00.10"


def test_a_week_is_iso_and_turns_on_monday_in_utc():
    assert weekly(datetime(2027, 1, 3, 23, 59, tzinfo=UTC), 2) == Challenge("2026-W53", 2)
    assert weekly(datetime.fromisoformat("2027-01-03T20:00-05:00")) == Challenge("2027-W01", 1)


def test_the_commands_take_a_generator_and_a_weekly(cli):
    for arguments, wanted in (
        (["hello"], Challenge("hello")),
        (["--daily"], daily()),
        (["hello", "--generator", "2"], HELLO),
        ([HELLO.code], HELLO),
        (["--daily", "--generator", "2"], daily(version=2)),
        (["--weekly", "--generator", "2"], weekly(version=2)),
    ):
        assert cli("challenge", "export", *arguments).stdout == wanted.text
    for arguments, cause in (
        (["MV1-hello-95DF", "--generator", "2"], "That code is of generator 1"),
        (["hello", "--generator", "3"], "--generator"),
        (["--daily", "--weekly"], "Give either"),
    ):
        refused = cli("challenge", "export", *arguments)
        assert refused.exit_code == 2 and cause in refused.stderr


def test_the_bot_s_run_is_recorded_and_verified(cli, known_pars, tmp_path):
    replay = tmp_path / "par.replay"
    report = json.loads(cli("challenge", "solve", HELLO.code, "--record", replay, "--json").stdout)
    checked = json.loads(cli("verify", replay, "--json").stdout)["challenge"]
    assert (checked["code"], checked["splits"][-1]) == (HELLO.code, report["won_at"])
    assert checked["splits"] == sorted(set(checked["splits"])) and len(checked["splits"]) == 5
