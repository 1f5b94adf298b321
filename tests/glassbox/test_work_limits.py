"""No script can hang the game or fill its memory. The limits are lowered here, to be reached quickly."""

from pathlib import Path

import pytest

from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Save, pack_save, read_save
from mmv_arcade.sim.buildings.orders import Scrap
from mmv_arcade.sim.glassbox import agents, apply_rule, dispatch, travel, work_budget
from mmv_arcade.sim.glassbox.agents import NOWHERE, AgentTable
from mmv_arcade.sim.glassbox.work_budget import BudgetExceeded
from tests.making import game, level_text, road, unit

FLOOD = """
network Road
agent Drop ticksPerTile 2
unit Spring
    rules gush
end
unit Sea
    bin Water capacity 1000000000
    sink Seas Water
end
unitRule gush
    applyCount 1 {most}
    options -sendTo Seas -via Drop -using Road
    agent Water out 1
end
"""
CHURN = """
map Mud capacity 9 start 9
unit Mixer
    radius 1
    rules stir
end
unitRule stir
    applyCount 1 {most}
    map Mud in 1
    map Mud out 1
end
"""


def flood(most, *more, ticks=1):
    parts = unit("Spring", 0), unit("Sea", 9), *more, road((0, 1), (9, 1))
    return game(".......... " * 2, *parts, script=FLOOD.format(most=most), ticks=ticks)


def reloaded(session):
    return read_save(Archive("save", pack_save(Save(session)))).session


def test_a_billion_applications_are_made_at_once_and_amounts_never_wrap():
    script = "global Stars\nglobalRule shine\napplyCount 1 1000000000\nStars out 1000000000\nend"
    assert game(".", script=script, ticks=20).report()["globals"] == {"Stars": 2**62 // 10**9 * 10**9}


def test_chains_that_fork_at_every_link_run_once_for_each_unit():
    links = (
        f"globalRule r{n}\nrate {1 if n == 0 else 9}\nA out 1\nonFail r{n + 1}\nonSuccess r{n + 1}\nend"
        for n in range(63)
    )
    script = "\n".join([*links, "globalRule r63\nend\nglobal A"])
    assert game(".", script=script).report()["globals"] == {"A": 63}


def test_too_much_work_in_one_tick_stops_the_run_with_a_message(cli):
    Path("level.toml").write_text(level_text("..", unit("Mixer", 0), script=CHURN.format(most=10**9)))
    result = cli("run", "level.toml", "--ticks", 1)
    assert result.exit_code == 1 and "scripts do more work than the game allows" in result.stderr


def test_heavy_work_in_every_tick_stops_the_game_at_the_same_tick_after_a_load(monkeypatch):
    monkeypatch.setattr(work_budget, "MAX_WORK", 1_000_000)
    monkeypatch.setattr(work_budget, "STEADY_WORK", 100_000)
    assert game("..", unit("Mixer", 0), script=CHURN.format(most=1), ticks=50).tick == 50
    session = game("..", unit("Mixer", 0), script=CHURN.format(most=20), ticks=3)
    twins = session, reloaded(session)
    for twin in twins:
        with pytest.raises(BudgetExceeded):
            play_orders(twin, [], 50)
    assert twins[0].tick == twins[1].tick


def test_searches_are_counted_whether_or_not_they_were_kept(monkeypatch):
    session = flood(1)
    monkeypatch.setattr(work_budget, "MAX_SEARCHED", 8)
    with pytest.raises(BudgetExceeded):
        session.step()


def test_no_more_agents_leave_than_the_limit(monkeypatch):
    monkeypatch.setattr(dispatch, "MAX_AGENTS", 1000)
    assert flood(10**9, ticks=5).report()["agents"]["count"] == 1000


def test_the_limit_on_steps_holds_and_is_the_same_after_a_load(monkeypatch):
    monkeypatch.setattr(agents, "MAX_STEPS", 45)
    session = flood(1, ticks=15)
    loaded = reloaded(session)
    for _ in range(30):
        assert session.step() == loaded.step() and session.hash() == loaded.hash()
        assert session.world.resource(AgentTable).steps_to_spare(session.tick) >= 0
    assert session.report()["agents"]["count"] < 10


def test_a_crowd_that_loses_its_sink_finds_another_a_few_at_a_time(monkeypatch):
    monkeypatch.setattr(travel, "REROUTE_WORK", 200_000)
    session = flood(100, unit("Sea", 5))
    session.execute(Scrap(Tile(0, 0)))
    session.execute(Scrap(Tile(5, 0)))
    session.step()
    assert 50 < (session.world.resource(AgentTable).agents["sink"] == NOWHERE).sum() < 100
    play_orders(session, [], 30)
    assert session.report()["units"][0]["bins"] == {"Water": 100}


def test_zones_stop_building_at_the_limit_on_units(monkeypatch):
    monkeypatch.setattr(apply_rule, "MAX_UNITS", 3)
    script = (
        "unit Hut\nend\nzone Z\nrules grow\nend\nzoneRule grow\ncreateUnit -id Hut\nfailEvent alert full\nend"
    )
    report = game(
        ".....", '[[paint]]\nzone = "Z"\nfrom = [0, 0]\nto = [4, 0]', script=script, ticks=2
    ).report()
    assert len(report["units"]) == 3 and report["events"] == {"alert full": 4}
