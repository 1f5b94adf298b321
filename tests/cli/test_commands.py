import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.making import city, level_text, plant


def test_level_list_names_levels_that_run_by_id_and_by_path(cli):
    levels = json.loads(cli("level", "list", "--json").stdout)
    assert [list(level) for level in levels] == [["id", "name", "group", "path", "solution"]] * len(levels)
    table = cli("level", "list").stdout
    for level in levels:
        assert Path(level["path"]).is_absolute()
        assert level["name"] in table
        words = ["board", "run"] if level["group"] == "board" else ["run", "--ticks", 20]
        by_id, by_path = (cli(*words, name, "--json").stdout for name in (level["id"], level["path"]))
        assert json.loads(by_id)["hash"] and by_id == by_path


def test_a_run_obeys_only_the_orders_stamped_within_it(cli):
    Path("o").write_text("".join(f'{{"tick": {t}, "do": "donate", "amount": {t + 1}}}\n' for t in (0, 9, 10)))
    assert (
        json.loads(cli("run", "river-valley", "--orders", "o", "--ticks", 10, "--json").stdout)["donated"]
        == 11
    )


def test_the_plain_report_shows_names_as_text_and_explains_refusals(cli):
    kind = '[rules]\nplant."[red]x" = { new = true, output = 1 }'
    Path("l").write_text(
        level_text("..", kind, plant("[red]x", 0), city(1)).replace("Test", "[bold]\\u001bA")
    )
    Path("o").write_text('{"tick": 0, "do": "scrap", "at": [1, 0]}')
    text = cli("run", "l", "--orders", "o", "--days", 1).stdout
    assert all(part in text for part in ("[bold]\\x1bA", "[red]x", "$10,100", "There is nothing there"))


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (
            "run dessert --ticks 1",
            1,
            'dessert: no such file, and unknown level "dessert"; did you mean "desert"?',
        ),
        ("run . --ticks 1", 1, ".: cannot be read: this is a folder"),
        ("run coast --orders none --ticks 1", 1, "none: cannot be read"),
        ("play nowhere", 1, "nowhere: no such file"),
        ("run coast", 2, "Give either --ticks or --days"),
        ("run coast --ticks 1 --days 1", 2, "Give either --ticks or --days"),
        ("run coast --ticks -1", 2, "--ticks"),
        ("run coast --days 10001", 2, "above the limit of 10,000 days"),
        ("level preview coast --out x --size 9x9", 2, "write it as 1280x720"),
        ("fly", 2, "No such command"),
    ],
)
def test_bad_calls_and_files(cli, words, status, message):
    result = cli(*words.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_money_that_outgrows_the_count_stops_the_run_by_name(cli):
    rules = "[rules]\nmax_tier = 100\ncity = { demand = 0, income = 1000000000 }"
    Path("l").write_text(
        level_text(" ".join(["." * 100] * 30), rules, *(city(n % 100, n // 100, 100) for n in range(3000)))
    )
    result = cli("run", "l", "--days", 100)
    assert result.exit_code == 1
    assert "at tick 15372, money passed" in result.stderr


@pytest.mark.parametrize("words", ["run coast --ticks 1", "level list", "--help"])
def test_only_commands_that_draw_import_arcade(words):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "mmv_arcade", *words.split()],
        capture_output=True,
        text=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "click" in imported
    assert not imported & {"arcade", "pyglet", "pymunk"}
