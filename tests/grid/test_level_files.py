"""A grid level's file: its mistakes, each with its place and cause."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.grid.grids import line, town
from tests.making import level_text, plant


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
