import hashlib
from pathlib import Path

import pytest

from mmv_arcade.bots.power import search, solve
from mmv_arcade.challenge.generator_1 import generate
from mmv_arcade.content.levels import read_level
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.buildings.topology import power_graph
from mmv_arcade.sim.economy.fuel import AutoBuy
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.routing.components import Customer, cities
from mmv_arcade.sim.routing.settlement import net_income
from tools.survey_seeds import SeedResult, main_plant, measurements

SEEDS = [f"test-{number}" for number in range(60)]


@pytest.fixture(scope="module")
def levels():
    return [read_level(generate(seed), seed) for seed in SEEDS]


def targets(level):
    return {condition.name: condition.target for condition in level.goal.conditions}


def test_no_seed_has_changed_its_level():
    """If this fails, fix the generator. The catalogue is never regenerated."""
    lines = Path(__file__).with_name("catalogue.txt").read_text(encoding="utf-8").splitlines()
    catalogue = {seed: digest for digest, seed in (line.split("  ", 1) for line in lines)}
    assert len(catalogue) == 100
    assert {seed: hashlib.sha256(generate(seed).encode()).hexdigest() for seed in catalogue} == catalogue


@pytest.mark.parametrize(
    "seed", ['"""\n[start]\nmoney = 999999', "谷の風", "lone \ud800", "long" * 10_000], ids=len
)
def test_any_text_is_a_seed_and_stays_out_of_the_level(seed):
    text = generate(seed)
    assert text.isascii()
    assert seed not in text
    assert read_level(text, "odd").goal


def test_every_level_keeps_the_terms_of_a_challenge(levels):
    for level in levels:
        assert 18 <= level.ground.width <= 24
        assert 18 <= level.ground.height <= 24
        assert (level.rules.city.buildable, level.rules.tank_days) == (False, 5)
        assert (level.goal.hold_days, level.goal.deadline_days) == (1, None)
        assert targets(level)["cities_powered"] == len(level.buildings)


def test_seeds_differ_in_land_name_and_goal(levels):
    assert len({level.ground.terrain.tobytes() for level in levels}) == len(levels)
    assert len({level.name for level in levels}) > 0.9 * len(levels)
    asked = {condition.name for level in levels for condition in level.goal.conditions}
    assert asked == {"cities_powered", "money", "donated", "income", "max_penalty"}


def earns_from_the_start(level, kind):
    session = start(level)
    for plot in level.buildings[0].at.beside():
        if not isinstance(session.execute(Build(kind, plot)), Refusal):
            session.execute(AutoBuy(plot, True))
            play_orders(session, [], 1)
            return cities(session.world)[0].consumer.powered and net_income(session.world) > 0
    return False


def test_the_starting_money_always_buys_an_income(levels):
    for level in levels:
        assert earns_from_the_start(level, "gas") or earns_from_the_start(level, "coal"), level.name


def test_wind_alone_could_always_meet_the_goal(levels):
    for level in levels:
        world, rules = start(level).world, level.rules
        steps = power_graph(world).steps_from([level.buildings[0].at])
        region = {Tile(x, y) for y, row in enumerate(steps) for x, count in enumerate(row) if count >= 0}
        plots = [tile for tile in region if not check_site(world, rules.plants["wind"], tile)]
        most_tiers = rules.max_tier * len(level.buildings)
        assert rules.plants["wind"].buildable
        assert region.issuperset(building.at for building in level.buildings)
        assert len(plots) >= most_tiers
        assert targets(level).get("income", 0) <= most_tiers * rules.city[Customer].income


@pytest.mark.parametrize(
    ("setting", "answer"),
    [
        ("Small towns", "gas"),
        ("Hill villages", "coal"),
        ("Protected woods", "nuclear"),
        ("Large, hungry", "nuclear"),
        ("these lakes", "hydro"),
        ("high country", "wind"),
        ("desert towns", "solar"),
    ],
)
def test_each_kind_of_valley_has_its_own_answer(levels, monkeypatch, setting, answer):
    monkeypatch.setattr(search, "MAX_PLANS", 12)
    monkeypatch.setattr(search, "ENOUGH_EFFORT", 1_000_000)
    solution = solve(start(next(level for level in levels if setting in level.description)))
    assert 15 <= solution.won_at / TICKS_PER_DAY <= 50
    assert main_plant(solution.session) == answer


def test_the_survey_notices_each_missed_target():
    fair = [SeedResult(20, kind, 0.01, 2) for kind in ("coal", "gas", "nuclear", "hydro", "solar", "wind")]

    def missed(runs):
        return [
            measurement.words.split()[0] for measurement in measurements(runs) if not measurement.on_target
        ]

    assert missed(fair) == []
    assert missed([*fair, *fair, SeedResult(None, None, 0.01, 2)]) == ["wins:"]
    assert missed(fair[1:]) == ["coal"]
    assert missed([*fair, SeedResult(51, "gas", 0.01, 2)]) == ["pars"]
    assert missed([run._replace(solving=6) for run in fair]) == ["solving:"]
    assert missed([*fair, SeedResult(20, "gas", 1.5, 2)]) == ["generating:"]
