"""The endless game, and the bot that plays the grid."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from mmv_arcade.bots import grid as bot
from mmv_arcade.content.endless import DIFFICULTIES, Endless, endless_of
from mmv_arcade.content.lint import lint
from mmv_arcade.content.valleys import CLIMATES
from mmv_arcade.content.weather.climates import climate_ids
from mmv_arcade.profile.high_scores import best_score, note_score
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.weather import weather
from tests.grid.grids import grid, line, town
from tests.making import plant
from tools import balance


@pytest.mark.parametrize("climate", CLIMATES)
def test_every_seed_gives_a_sound_valley_that_is_known_again(climate):
    assert sorted(CLIMATES) == sorted(climate_ids())
    for seed, difficulty in zip(("1", '谷 "x" \\ 😀', "", "-7"), [*DIFFICULTIES, "normal"], strict=True):
        endless = Endless.of(seed, climate, difficulty)
        assert not list(lint(endless.level)) and endless.level.ground.terrain.shape == (48, 48)
        assert endless_of(endless.level) == endless
        assert endless_of(replace(endless.level, text=endless.text + "# changed")) is None


def test_an_exported_valley_is_lost_by_doing_nothing_and_the_bot_keeps_it_going(cli):
    Path("valley.toml").write_text(cli("endless", "export", 5, "--climate", "miami").stdout, encoding="utf-8")
    idle = json.loads(cli("run", "valley.toml", "--days", 20, "--json").stdout)
    played = cli("solve", "valley.toml", "--days", 20, "--json", "--record", "bot.replay")
    report = json.loads(played.stdout)
    assert idle["lost"] and played.exit_code == 0 and not report["lost"] and report["tick"] == 20 * 240
    assert report["score"] > 2 * idle["score"] and report["trust"] > 80
    assert cli("verify", "bot.replay").exit_code == 0


def test_bad_arguments_are_refused(cli):
    assert "chicago" in cli("endless", "export", 1, "--climate", "mars").stderr
    assert "48 characters" in cli("endless", "export", "x" * 49).stderr
    assert "--days" in cli("solve", "lakeshore").stderr
    assert "live grid" in cli("solve", "first-light", "--days", 1).stderr


def test_the_bot_sees_no_further_than_the_forecast(monkeypatch):
    session, rows = start(Endless.of("2").level), weather.Weather._rows

    def checked_actual(self, first, count, actual=weather.Weather.actual):
        assert first + count <= session.tick // 10 + 1
        return actual(self, first, count)

    def checked_rows(self, first, count):
        assert first <= session.tick // 10 + 1 and first + count <= session.tick // 10 + 1 + 52
        return rows(self, first, count)

    monkeypatch.setattr(weather.Weather, "actual", checked_actual)
    monkeypatch.setattr(weather.Weather, "_rows", checked_rows)
    bot.play(session, 6 * 240)
    assert len(session.orders) > 5


@pytest.mark.parametrize(
    ("parts", "verbs"),
    [
        ([town(5), plant("cheap", 0)], ["connect"]),
        ([town(5), plant("cheap", 0, tier=3), line(0, 5, "thin")], ["connect"]),
        ([town(5, 30), plant("cheap", 0), line(0, 5)], ["build", "connect"]),
    ],
)
def test_a_hint_is_what_is_most_needed_and_changes_nothing(parts, verbs):
    session = grid(*parts, rules="plant.coal.buildable = false\nplant.nuclear.buildable = false")
    before = session.hash()
    plan = bot.next_plan(session.world)
    assert [order.verb for order in plan.orders] == verbs and session.hash() == before


def test_a_plan_that_is_never_changed_loses_and_only_the_best_score_is_kept():
    endless = Endless("0", "chicago")
    assert balance.play(endless, "week").lost_by == "trust"
    long, short = start(endless.level), start(endless.level)
    for session, ticks in ((long, 200), (short, 100)):
        for _ in range(ticks):
            session.step()
    assert note_score(endless, long) == 0
    assert note_score(endless, short) == best_score("chicago", "normal") == long.report()["score"]
    assert best_score("chicago", "hard") == 0
