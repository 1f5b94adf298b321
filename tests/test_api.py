"""The public API, and the manual's programs that use it."""

import copy
import json
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from mmv_arcade import Game
from mmv_arcade.challenge.seeds import Challenge
from tests.making import level_text, plant

PAGE = (Path(__file__).parents[1] / "docs" / "python.md").read_text(encoding="utf-8")
WIND = {"do": "build", "kind": "wind", "at": [16, 2]}


def test_the_manuals_programs_run_without_arcade_and_the_bots_replay_verifies(cli, tmp_path):
    first, bot = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    program = f"{first}\n{bot}\nimport sys; assert not {{'arcade', 'pyglet', 'numba'}} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", program], check=True, cwd=tmp_path)
    assert len(bot.strip().splitlines()) <= 21 and cli("verify", "bot.replay").exit_code == 0


def test_its_report_is_that_of_the_run_command(cli, tmp_path):
    (tmp_path / "orders").write_text(json.dumps({"tick": 0, **WIND}))
    game = Game.open("river-valley")
    assert game.order(WIND) is None
    game.step(240)
    printed = json.loads(cli("run", "river-valley", "--orders", "orders", "--days", 1, "--json").stdout)
    assert printed == game.report() | {"refused": []}


def test_check_gives_a_price_or_a_reason_and_changes_nothing():
    game = Game.open("river-valley")
    before = game.report()
    assert game.check(WIND) == game.check(WIND | {"at": (16, np.int64(2)), "kind": "Wind"}) == 500
    assert (reason := game.check({"do": "donate", "amount": 10**6})) == "money"
    assert reason.message == "Not enough money: you need $990,000 more."
    assert game.order(WIND | {"tier": 2}) == "locked" and game.report() == before


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"do": "donate", "amount": -100}, "amount must be at least 1"),
        ({"do": "donate", "amount": 10**9 + 1}, "above the limit"),
        ({"do": "donate", "amount": 1.5}, "whole number"),
        (WIND | {"kind": "wnid"}, 'did you mean "wind"'),
        (WIND | {"at": [1]}, "two whole numbers"),
        (WIND | {"tick": 5}, "the game is at 0"),
        ({"do": "roll", "seat": 1}, "unknown order"),
        (WIND | {"at": {1, 2}}, "JSON values"),
        ("build", "JSON values"),
    ],
)
def test_a_malformed_order_raises_and_changes_nothing(order, cause):
    game = Game.open("river-valley")
    before = game.report()
    for call in (game.order, game.check):
        with pytest.raises(ValueError, match=cause):
            call(order)
    assert game.report() == before


def test_a_bad_file_raises_with_its_place_even_across_processes(tmp_path):
    (tmp_path / "bad.toml").write_text('name = "Bad"\nmap.terrain = ".?"')
    with pytest.raises(ValueError, match=r"bad.toml:2:17: unknown terrain") as caught:
        Game.open(tmp_path / "bad.toml")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize("source", ["first-light", "cinder-hollow", "makers-valley", Challenge("hello").code])
def test_copies_and_saves_go_on_as_the_original_does(source, tmp_path):
    game = Game.open(source)
    game.step(25)
    game.save(tmp_path / "a.save")
    copies = (
        game.fork(),
        copy.deepcopy(game),
        pickle.loads(pickle.dumps(game)),
        Game.open(tmp_path / "a.save"),
    )
    for one in copies:
        one.step(25)
    assert game.tick == 25
    game.step(25)
    assert all(one.report() == game.report() for one in copies)


def test_games_in_threads_do_not_disturb_each_other():
    town = Game.open("cinder-hollow")

    def play(job):
        number, game = job
        for x in range(8):
            game.order({"do": "build", "kind": "wind", "at": [x + 12, number + 6]})
            game = game.fork()
            game.step(4)
        return game.report()

    alone = [play((number, town.fork())) for number in range(4)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(play, enumerate(town.fork() for _ in range(4)))) == alone
    finally:
        sys.setswitchinterval(interval)


def test_a_game_that_stops_stands_before_that_tick(tmp_path):
    script = "globalRule mint\napplyCount 1 1000000000\nMoney out 1000000000\nend"
    parts = "[[city]]\nat = [0, 0]", plant("wind", 1), "[rules]\ncity.income = 1000000000"
    (tmp_path / "level.toml").write_text(level_text("...", *parts, script=script))
    game = Game.open(tmp_path / "level.toml")
    with pytest.raises(OverflowError, match="money passed"):
        game.step(1000)
    assert game.report()["tick"] == game.tick > 0
