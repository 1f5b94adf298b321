"""The endless game, and the bot that plays the grid."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from mmv_arcade.bots import grid as bot
from mmv_arcade.bots.grid.valuation import Valuation
from mmv_arcade.content.endless import DIFFICULTIES, Endless, endless_of
from mmv_arcade.content.lint import lint
from mmv_arcade.content.valleys import CLIMATES
from mmv_arcade.content.weather.climates import climate_ids
from mmv_arcade.profile.high_scores import best_score, note_score
from mmv_arcade.sim.grid.dispatch import run_hours
from mmv_arcade.sim.grid.store_prices import SHORTAGE
from mmv_arcade.sim.grid.summary import DOLLAR
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.weather import weather
from tests.grid.grids import grid, line, play, town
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
    session = start(Endless.of("2").level)

    def checked_actual(self, first, count, actual=weather.Weather.actual):
        assert first + count <= session.tick // 10 + 1
        return actual(self, first, count)

    def checked_forecast(self, first, count=weather.FORECAST_HOURS, forecast=weather.Weather.forecast):
        assert first <= session.tick // 10 + 1 and first + count <= session.tick // 10 + 1 + 52
        return forecast(self, first, count)

    monkeypatch.setattr(weather.Weather, "actual", checked_actual)
    monkeypatch.setattr(weather.Weather, "forecast", checked_forecast)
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


def test_the_bots_value_of_a_mix_is_what_the_game_then_pays():
    """On free lines and with a forecast that is exact, one bus is the whole truth."""
    parts = town(0, 30), plant("cheap", 1), plant("dear", 2), line(0, 1), line(1, 2)
    session = grid(*parts, hours=0)
    valuation = Valuation(session.world, bot.Style(margin=1))
    mix, cheap = valuation.current_mix(), session.setup.rules.plants["cheap"]
    paid = sum(hour.cost for hour in play(session, 24)) / DOLLAR
    assert valuation.daily_cost(mix) == pytest.approx(paid) == 24 * (20 * 30 + 10 * 90)
    assert valuation.daily_cost(valuation.added(mix, cheap, 1)) == pytest.approx(24 * 30 * 30)


def test_the_bots_value_follows_a_change_to_the_games_rules(monkeypatch):
    def cost():
        parts = town(0, 18, "homes"), plant("cheap", 1), plant("dear", 2), plant("battery", 3)
        world = grid(*parts, line(0, 1), line(1, 2), line(2, 3), hours=0).world
        valuation = Valuation(world, bot.Style(margin=1))
        return valuation.daily_cost(valuation.current_mix())

    usual = cost()
    monkeypatch.setattr(run_hours, "compiled", run_hours.source)
    monkeypatch.setattr("mmv_arcade.sim.grid.store_prices._plan", lambda *_: (0, SHORTAGE))
    assert cost() > usual
