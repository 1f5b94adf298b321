"""The classic chapter: each level's lesson earns silver, and gold takes a better plan."""

from functools import cache

import pytest

from mmv_arcade.bots.power import search, solve
from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.recording import verify
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import read_replay
from mmv_arcade.sim.medals import Medal, best_medal
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.scenario.goal import Outcome
from tests.campaign.habits import HUMAN_PACE, OBVIOUS_PLANS, OLD_HABITS, idle, lighting_all

SHIPPED = {shipped.id: shipped for shipped in shipped_levels("campaign")}
SHORTEST, LONGEST = 10 * TICKS_PER_DAY, 30 * TICKS_PER_DAY  # two and six minutes at 1x

each_level = pytest.mark.parametrize("name", SHIPPED)


@pytest.fixture(autouse=True)
def brief_search(monkeypatch):
    """A longer one shortens a win a little, and the margins here are wide."""
    monkeypatch.setattr(search, "ENOUGH_EFFORT", 400_000)
    monkeypatch.setattr(search, "UTMOST_EFFORT", 2_000_000)


@cache
def level(name):
    return load_level(SHIPPED[name].path)


def takes_gold(player, name):
    gold = level(name).medals[Medal.GOLD]
    won_at = player(start(level(name)), until=gold)
    return won_at is not None and won_at <= gold


def test_there_are_twelve_levels_and_each_after_the_first_has_a_habit_to_break():
    assert len(SHIPPED) == 12 and list(OLD_HABITS) == list(SHIPPED)[1:]
    assert list(OBVIOUS_PLANS) == list(SHIPPED)


@each_level
def test_a_level_checks_clean_and_has_a_short_story_and_three_medals(name, cli):
    checked = cli("level", "check", name)
    assert checked.exit_code == 0 and checked.output.startswith("No mistakes")
    assert "warning" not in checked.output.lower()
    assert 0 < len(level(name).description) <= 300 and list(level(name).medals) == list(Medal)


@each_level
def test_a_replay_verifies_and_its_orders_take_gold_in_todays_level(name):
    recording = read_replay(Archive(SHIPPED[name].solution)).recording
    won_at = verify(recording).world.resource(Outcome).won_at

    today = start(level(name))
    assert play_orders(today, recording.orders, recording.ticks) == [], "run python -m tools.campaign"
    assert today.world.resource(Outcome).won_at == won_at
    assert best_medal(won_at, level(name).medals) is Medal.GOLD
    assert SHORTEST <= won_at <= level(name).medals[Medal.GOLD] - HUMAN_PACE <= LONGEST


@each_level
def test_the_bot_wins(name):
    assert solve(start(level(name))).won_at is not None


@each_level
def test_doing_nothing_does_not_win(name):
    assert idle(start(level(name)), until=level(name).medals[Medal.BRONZE]) is None


@each_level
def test_gas_beside_every_city_does_not_take_gold(name):
    assert not takes_gold(lighting_all("gas"), name)


@each_level
def test_the_obvious_plan_at_a_human_pace_takes_silver(name):
    medals = level(name).medals
    won_at = OBVIOUS_PLANS[name](start(level(name)), until=medals[Medal.SILVER], pace=HUMAN_PACE)
    assert best_medal(won_at, medals) is Medal.SILVER
    assert name == "first-light" or 1.1 <= medals[Medal.SILVER] / won_at <= 1.3


@each_level
def test_the_obvious_plan_takes_silver_even_with_the_game_paused_to_build(name):
    medals = level(name).medals
    assert (
        best_medal(OBVIOUS_PLANS[name](start(level(name)), until=medals[Medal.SILVER]), medals)
        is Medal.SILVER
    )


@pytest.mark.parametrize("name", OLD_HABITS)
def test_the_last_levels_habit_does_not_take_gold(name):
    assert not takes_gold(OLD_HABITS[name], name)
