"""A grid level's file: its mistakes, each with its place and cause."""

import json
import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from mmv_arcade.bots import grid as bot
from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.recording import recovered
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Save, pack_save, read_save
from tests.grid.grids import line, town
from tests.making import game, level_text, plant


def check(cli, *parts, terrain="....^.....", ruleset="grid"):
    Path("level.toml").write_text(level_text(terrain, *parts, ruleset=ruleset), encoding="utf-8")
    return cli("level", "check", "level.toml").stderr


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        (line(0, 2, "pol"), 'did you mean "pole"'),
        (line(0, 6, "pole"), "No line can get through"),
        (line(0, 0, "pole"), "two different ends"),
        (line(0, 4, "pole"), "rock"),
        (line(0, 2, "pole") + "\n" + line(2, 0, "pylon"), "joins those two already"),
        ('[weather]\nclimate = "chicgo"', 'did you mean "chicago"'),
        ('[weather]\nclimate = "miami"\nsun = [1]', "only one of"),
        ("[weather]\nsun = []", "1 to 8,760 entries"),
        ("[weather]\nwind = [101]", "100"),
        ('[weather]\nfile = "../home.epw"', "folder"),
        ('[weather]\nfile = "none.epw"', "none.epw"),
        (plant("gas", 0) + "\nstored = 1", "no store"),
        (plant("battery", 0) + "\nstored = 41", "40 MWh at most"),
        (plant("battery", 0) + "\ncharge_below = 9", "both"),
        (plant("battery", 0) + "\ncharge_below = 9\nrelease_above = 9", "less than"),
        (town(0, profile="home"), "homes"),
    ],
)
def test_a_mistake_has_its_place_and_cause(cli, part, cause):
    said = check(cli, part)
    assert cause in said and said.count(".toml:") + said.count(".epw") >= 1 and "No mistakes" not in said


def test_the_grids_keys_are_refused_in_a_classic_level(cli):
    assert "grid" in check(cli, line(0, 2, "pole"), ruleset="classic")


def test_a_broken_map_does_not_make_each_line_a_mistake(cli):
    assert "line" not in check(cli, line(5, 9, "pole"), terrain="." * 513)


def test_only_a_grid_game_imports_numba():
    code = (
        "import sys; from mmv_arcade import Game; Game.open('river-valley').step(20);"
        "game = Game.open('lakeshore');"
        "print('numba' in sys.modules); game.step(); print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "True"]


@pytest.mark.parametrize("seed", range(25))
def test_a_level_at_its_limits_plays_saves_and_gives_hints_or_stops_with_a_message(seed):
    luck = random.Random(seed)

    def keys(**most):
        return ", ".join(
            f"{key} = {luck.choice((key == 'efficiency', 1, top, top)):d}" for key, top in most.items()
        )

    million, billion = 10**6, 10**9
    shared = {"output": million, "upkeep": billion, "cost": billion, "build_days": 1000}
    rules = f"""
        [start]
        money = {luck.choice((0, billion))}
        [weather]
        sun = [0, 100]
        temperature = [-90, 70]
        [rules]
        max_tier = 100
        plant.gas = {{ {keys(**shared, burn=million, running_cost=million, carbon=10_000, outage=100)} }}
        plant.battery = {{ {keys(**shared, efficiency=100, inflow=100)}, store_hours = 1000 }}
        plant.solar = {{ {keys(**shared)} }}
        line.pole = {{ {keys(capacity=million, upkeep=billion, toll_cents=100_000, cost=billion)} }}
        fuel.gas = {{ {keys(price=billion)} }}
    """
    numbers = keys(
        tariff=million,
        carbon_price=100_000,
        growth=1000,
        credit=million,
        interest=1000,
        town_days=billion,
        town_demand=million,
        patience_days=million,
    )
    rules += numbers.replace(", ", "\n")
    parts = [plant(kind, x, tier=luck.choice((1, 100))) for x, kind in enumerate(("gas", "battery", "solar"))]
    parts += [
        town(3, luck.choice((0, 0.001, million)), "homes") + f"\npenalty = {million}",
        *(line(x, 3, "pole") for x in range(3)),
    ]
    session = game(
        "." * 12, *luck.sample(parts, luck.choice((0, 2, 7, 7, 7))), rules, ticks=0, ruleset="grid"
    )
    with suppress(AmountOverflow):
        bot.play(session, 270)
    session = recovered(session)
    loaded = read_save(Archive("save", pack_save(Save(session)))).session
    assert json.dumps(loaded.report()) == json.dumps(session.report())
