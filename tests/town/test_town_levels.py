"""The town's shipped levels, and its showcase city."""

import dataclasses
import json

import pytest

from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import find_level, shipped_levels
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import read_save
from mmv_arcade.sim.buildings.orders import Upgrade
from mmv_arcade.sim.medals import Medal, best_medal
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.town.painting import LayNetwork
from tools.town.compare import long_street
from tools.town.mayor import Mayor
from tools.town.planner import Planner
from tools.town.plans import PLANS


def test_there_are_six_levels_and_each_has_a_plan():
    assert [level.id for level in shipped_levels("town")] == list(PLANS)


@pytest.mark.parametrize("shipped", shipped_levels("town"), ids=lambda shipped: shipped.id)
def test_a_levels_replay_takes_gold(cli, shipped):
    report = json.loads(cli("verify", shipped.path.with_name(f"{shipped.id}.replay"), "--json").stdout)
    level = load_level(shipped.path)
    assert report["shipped"]
    assert best_medal(report["won_at"], level.medals) is Medal.GOLD


def test_the_first_level_cannot_be_won_without_a_landfill():
    plan = dataclasses.replace(PLANS["mill-meadow"], ignored=("garbage",))
    (planner := Planner(start(load_level(find_level("mill-meadow"))), plan)).play(18)
    assert planner.session.report()["won_at"] is None
    assert planner.mayor.figure("MostPeople") > 1000
    assert planner.mayor.figure("Happiness") < 70


def test_one_street_does_worse_than_a_network_even_when_it_is_widened():
    avenue = LayNetwork("avenue", Tile(7, 15), Tile(42, 15))
    street, wide, network = (
        long_street(1, roads, 4) for roads in ((), (avenue,), PLANS["long-street"].opening)
    )
    assert min(street.figure("Late"), wide.figure("Late")) > 3 * network.figure("Late")
    assert street.figure("Happiness") < wide.figure("Happiness") < network.figure("Happiness") - 15


def test_a_larger_plant_does_not_get_a_town_through_the_frost():
    mayor = Mayor(session := start(load_level(find_level("the-long-frost"))))
    session.step()
    assert mayor.order(Upgrade(Tile(51, 13)))
    while session.tick < 8 * TICKS_PER_DAY:
        session.step()
    assert mayor.figure("Freezing") > 2000


def test_the_showcase_has_a_centre_suburbs_and_industry():
    mayor = Mayor(read_save(Archive(find_level("metropolis"))).session)
    towers, houses, industry = (mayor.cells_of(kind) for kind in ("Tower", "House", "Industrial"))
    steps = mayor.distance(mayor.grid.of(Tile(int(mayor.x[towers].mean()), int(mayor.y[towers].mean()))))
    assert mayor.figure("Population") >= 50_000
    assert steps[houses].mean() > 2 * steps[towers].mean()
    assert mayor.x[industry].min() > mayor.x[towers].max()
