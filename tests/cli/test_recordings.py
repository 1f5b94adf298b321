import json
import zipfile
from pathlib import Path

import pytest
import tomli

from mmv_arcade.profile.settings import load_settings
from tests.making import city, edited, level_text, plant

ORDERS = """
{"tick": 0, "do": "build", "kind": "city", "at": [1, 0]}
{"tick": 100, "do": "donate", "amount": 99999}
{"tick": 300, "do": "donate", "amount": 5}
{"tick": 490, "do": "donate", "amount": 7}
"""
GOLDEN = Path(__file__).parents[1] / "golden"
PROMISES = json.loads((GOLDEN / "reports.json").read_text(encoding="utf-8"))
# The same games, saved in format 2.
PROMISES |= {f"{game}-2.save": PROMISES[f"{game}-1.save"] for game in ("board", "campaign", "town")}


@pytest.fixture
def recorded(cli):
    Path("level").write_text(level_text("...", plant("wind", 0)))
    Path("orders").write_text(ORDERS)
    return json.loads(
        cli("run", "level", "--orders", "orders", "--ticks", 500, "--record", "r", "--json").stdout
    )


def test_a_run_in_two_parts_is_the_run_in_one_and_records_the_whole(cli, recorded):
    cli("run", "level", "--orders", "orders", "--ticks", 300, "--save", "s")
    Path("level").unlink()
    rest = cli("run", "s", "--orders", "orders", "--ticks", 200, "--save", "s", "--record", "r2", "--json")
    assert json.loads(rest.stdout) == recorded | {"refused": []}
    assert json.loads(cli("verify", "r2", "--json").stdout) == recorded | {"refused": [], "shipped": None}
    assert Path("r").read_bytes() == Path("r2").read_bytes()
    assert "Donated   $12" in cli("verify", "s").stdout


def test_a_replays_level_and_orders_can_be_unzipped_and_run(cli, recorded):
    zipfile.ZipFile("r").extractall()
    assert recorded["hash"] in cli("run", "level.toml", "--orders", "orders.jsonl", "--ticks", 500).stdout


@pytest.mark.parametrize(
    ("member", "old", "new", "said"),
    [
        ("orders.jsonl", '"amount": 5', '"amount": 6', "differs at checkpoint 2, tick 480"),
        ("orders.jsonl", '"amount": 7', '"amount": 8', "differs at the last checkpoint, tick 500"),
        (
            "orders.jsonl",
            "[1, 0]",
            "[0, 0]",
            "checkpoint 1, tick 240: the order for tick 0 is refused (occupied)",
        ),
        ("orders.jsonl", '"tick": 490', '"tick": 501', "an order after its last tick"),
        ("orders.jsonl", '"tick": 490', '"tick": 491', "differs from its seal"),
        ("orders.jsonl", "donate", "steal", 'r/orders.jsonl:2:15: unknown order "steal"'),
        ("ruleset.toml", "income = 100", "income = 101", "differs at checkpoint 1, tick 240"),
        ("ruleset.toml", "income = 100", "", "income is missing"),
        ("makers-valley.json", '"ticks": 500', '"ticks": 999999999', "checkpoints do not span"),
        ("makers-valley.json", '"simulation": 1', '"simulation": 99', "made by a newer version"),
    ],
)
def test_verify_says_where_an_edited_replay_differs(cli, recorded, member, old, new, said):
    Path("r").write_bytes(edited(Path("r").read_bytes(), member, old, new, seal=False))
    result = cli("verify", "r", "--json")
    assert (result.exit_code, result.stdout) == (1, "") and said in result.stderr
    assert ("newer" in result.stderr) != ("newer" not in said)


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("run r --ticks 1", 1, "this is a replay, not a save"),
        ("verify level", 1, "this is not a save or a replay"),
        ("verify nothing", 1, "cannot be read"),
        ("replay orders", 1, "this is not a save or a replay"),
        ("run level --ticks 1 --save level", 2, "named twice"),
        ("run level --ticks 1 --save a --record a", 2, "named twice"),
        ("run level --ticks 1 --orders orders --record orders", 2, "named twice"),
        ("run level --ticks 1 --save .", 1, "cannot be written"),
        ("run makers-valley --ticks 1", 1, "this is a board"),
        ("board run level", 1, "this is not a board"),
        ("challenge splits r", 1, "not a run of a challenge"),
        ("solve level", 1, "no goal"),
    ],
)
def test_the_wrong_kind_of_file_is_named(cli, recorded, words, status, said):
    result = cli(*words.split())
    assert result.exit_code == status and said in result.stderr


def test_solve_records_a_win_that_verifies(cli):
    Path("level").write_text(
        level_text("....", "[goal]\ncities_powered = 2\nhold_days = 1", city(0), city(3))
    )
    report = json.loads(cli("solve", "level", "--record", "r", "--json").stdout)
    assert report["won_at"] == report["tick"] == 240
    assert json.loads(cli("verify", "r", "--json").stdout) == report | {"shipped": None}


def test_solve_exits_1_when_it_finds_no_win(cli):
    Path("level").write_text(level_text(".^.", "[goal]\ncities_powered = 1", city(0)))
    result = cli("solve", "level", "--json")
    assert (result.exit_code, json.loads(result.stdout)["won_at"]) == (1, None) and "no win" in result.stderr


def test_every_golden_file_has_its_promise():
    assert {path.name for path in GOLDEN.iterdir()} - {
        "reports.json",
        "README.md",
        "player",
    } == PROMISES.keys()


@pytest.mark.parametrize("name", PROMISES)
def test_golden_files_still_verify_and_go_on(cli, known_pars, name):
    def holds(promised, *words):
        return promised.items() <= json.loads(cli(*words, "--json").stdout).items()

    assert holds(PROMISES[name]["verify"], "verify", GOLDEN / name)
    if name.endswith(".save"):
        assert holds(PROMISES[name]["a day later"], "run", GOLDEN / name, "--days", 1)


def test_the_golden_pack_still_installs_and_plays_the_same(cli):
    assert cli("pack", "install", GOLDEN / "player" / "pack-1.zip").exit_code == 0
    report = json.loads(cli("run", "frost/drift", "--days", 3, "--json").stdout)
    assert report["hash"] == PROMISES["pack-2.save"]["verify"]["hash"]


def test_the_golden_settings_still_open_whole(home):
    text = (GOLDEN / "player" / "settings-1.toml").read_text(encoding="utf-8")
    home.mkdir()
    (home / "settings.toml").write_text(text, encoding="utf-8")
    settings, problem = load_settings()
    assert problem is None
    assert tomli.loads(text).items() <= settings.model_dump().items()
