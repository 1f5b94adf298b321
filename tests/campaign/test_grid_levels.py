"""Each level of the grid's chapter is won by its idea, forgives a mistake, and can be lost."""

import os
from collections.abc import Callable
from functools import cache

import pytest

from mmv_arcade.bots import grid as bot
from mmv_arcade.bots.grid.plans import financed
from mmv_arcade.bots.grid.siting import site_for
from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.recording import verify
from mmv_arcade.engine.session import Session
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import read_replay
from mmv_arcade.sim.buildings.orders import Build, Scrap
from mmv_arcade.sim.grid.model import grid_model
from mmv_arcade.sim.grid.orders import Connect, KeepWarm
from mmv_arcade.sim.grid.plans import price_of_plan, with_loan
from mmv_arcade.sim.medals import Medal, best_medal
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.scenario.level_events import LevelEvents
from tests.ui.conftest import HAS_DISPLAY
from tools.balance import one_kind_day

SHIPPED = {shipped.id: shipped for shipped in shipped_levels("grid-campaign")}
# How many of a kind the lazy plans buy at the start: none, and two, but for where that is the level's idea.
HEAD_STARTS = {
    ("first-lines", "peaker"): (0,),
    ("after-dark", "battery"): (),
    ("dead-calm", "gas"): (0,),
    ("the-smelter", "coal"): (0,),
}
FINALE, FINALE_KINDS = "the-long-year", ("gas", "peaker", "wind")  # a year for each kind would be slow

# What someone does who takes the story's hint, by day: a plant's tile, a line's two, or a plant to keep warm.
NEWCOMERS = {
    "first-lines": {
        1: "pole 6,1 5,4; pole 5,4 2,7; peaker 4,6",
        2: "pole 2,7 5,9",
        3: "pole 5,4 10,4; peaker 10,6",
    },
    "after-dark": {1: "battery 7,4", 2: "pole 10,3 11,9; battery 11,4", 4: "pole 6,5 2,10; battery 6,6"},
    "high-noon": {
        1: "battery 8,6; battery 6,5; battery 11,6",
        3: "pole 7,6 6,11",
        4: "battery 12,8; battery 7,7; battery 8,4",
        6: "battery 6,4; solar 13,7",
    },
    "the-narrows": {1: "pylon 6,5 10,5; pylon 10,5 13,8", 2: "pole 13,8 11,13", 4: "pylon 10,5 8,10"},
    "storm-ring": {1: "pole 2,9 3,4", 3: "pole 11,14 7,13"},
    "dead-calm": {2: "gas 7,4", 3: "gas 5,9", 4: "pole 6,10 3,13"},
    "low-water": {
        1: "solar 10,5; solar 14,4; solar 12,13",
        5: "pole 11,11 14,9; solar 15,9",
        7: "solar 15,5; battery 12,11",
        8: "solar 10,7; battery 8,7",
    },
    "late-snow": {1: "warm 4,5; warm 4,7", 3: "pole 4,7 3,12", 4: "peaker 12,8"},
    "the-smelter": {1: "coal 8,5; coal 8,4", 3: "pylon 6,4 10,6", 4: "coal 8,11", 6: "pylon 7,9 9,12"},
    "last-shift": {
        1: "wind 15,6; wind 16,12; wind 14,4; gas 12,5; solar 13,12",
        2: "wind 15,9; battery 11,11",
        3: "pole 12,11 6,13; wind 14,13; battery 13,7",
        5: "battery 12,7; solar 11,12",
    },
    "last-tanker": {
        1: "wind 17,7; wind 15,11; pumped 9,5; solar 14,12; solar 13,3",
        2: "pole 7,9 6,12; pumped 7,11",
        4: "solar 5,13; solar 12,3",
        6: "solar 4,13",
    },
    FINALE: {
        1: "wind 15,9; solar 13,13",
        2: "pole 14,7 16,2; pole 14,7 12,10; battery 10,7",
        4: "pole 11,13 6,15; gas 10,14; peaker 8,9",
        7: "gas 14,13",
        8: "solar 16,16; wind 17,14",
        10: "pylon 11,13 15,15; pylon 9,8 11,13",
        12: "pylon 14,7 19,6; pylon 9,8 14,7; wind 19,8",
        15: "wind 18,11; wind 13,17; wind 5,13; gas 13,6; battery 13,8",
        17: "pole 6,7 3,10",
        19: "pole 11,13 9,17; wind 17,7; gas 8,7",
        22: "solar 14,16; wind 10,19; battery 16,15; gas 10,13; wind 20,4; wind 2,12",
    },
}

each_level = pytest.mark.parametrize("name", SHIPPED)


@cache
def level(name):
    return load_level(SHIPPED[name].path)


def play(name, each_dawn: Callable[[Session, int], object], until=None) -> Session:
    """To the end of the game, or to this tick."""
    session = start(level(name))
    outcome = session.world.resource(Outcome)
    while not (outcome.won_at or outcome.lost or session.tick == until):
        if session.tick % TICKS_PER_DAY == 0:
            each_dawn(session, session.tick // TICKS_PER_DAY + 1)
        session.step()
    return session


def medal_of(session):
    won_at = session.world.resource(Outcome).won_at
    return won_at and best_medal(won_at, session.setup.medals)


def buy_beside_cities(session, kind, count):
    world = session.world
    for city in grid_model(world).cities.rows[:count]:
        site = site_for(world, world.resource(Rules).plants[kind], 1, city.at)
        plan = site and financed(world, bot.Style(), site.orders, "", urgent=True)
        for order in plan.orders if plan else ():
            session.execute(order)


def orders_for(world, words):
    """A plant comes with a line to the nearest building, as it does in the window."""
    kind, *places = words.split()
    at, *other = (Tile(*map(int, place.split(","))) for place in places)
    if kind == "warm":
        return [KeepWarm(at, 100)]
    if other:
        return [Connect(kind, at, *other)]
    nodes = grid_model(world).nodes
    nearest = (abs(nodes.x - at.x) + abs(nodes.y - at.y)).argmin()
    return [Build(kind, at, 1), Connect("pole", at, Tile(int(nodes.x[nearest]), int(nodes.y[nearest])))]


def newcomer(name, mistake=None):
    """What cannot be paid for waits for a later dawn."""
    waiting = []

    def each_dawn(session, day):
        world = session.world
        if day == 1 and mistake == "wasted money":
            dearest = max((k for k in kinds_on_sale(name) if k.price(1) < 150_000), key=lambda k: k.price(1))
            site = site_for(world, dearest, 1, grid_model(world).cities.rows[-1].at)
            build = site.orders[0]
            for order in (*with_loan(world, [build]), Scrap(build.at)):
                assert not isinstance(session.execute(order), Refusal)
        waiting.extend(filter(None, NEWCOMERS[name].get(day, "").split(";")))
        if day == min(NEWCOMERS[name]) and mistake == "a day late":
            return
        for words in list(waiting):
            orders = with_loan(world, orders_for(world, words))
            if orders[0].verb == "borrow" or not isinstance(price_of_plan(world, orders), Refusal):
                waiting.remove(words)
                for order in orders:
                    session.execute(order)

    return each_dawn


def kinds_on_sale(name):
    return [kind for kind in level(name).rules.plants.values() if kind.buildable]


def test_there_are_twelve_levels_and_no_other_level_has_one_of_their_ids():
    ids = [shipped.id for shipped in shipped_levels()]
    assert len(SHIPPED) == 12 and all(ids.count(name) == 1 for name in SHIPPED)


@each_level
def test_a_level_checks_clean_and_has_a_short_story_and_three_medals(name, cli):
    checked = cli("level", "check", name)
    assert checked.exit_code == 0 and checked.output.startswith("No mistakes")
    assert "warning" not in checked.output.lower()
    assert 0 < len(level(name).description) <= 300 and list(level(name).medals) == list(Medal)


@each_level
def test_the_bots_replay_verifies_and_its_orders_take_gold_in_todays_level(name):
    recording = read_replay(Archive(SHIPPED[name].solution)).recording
    won_at = verify(recording).world.resource(Outcome).won_at

    today = start(level(name))
    assert play_orders(today, recording.orders, recording.ticks) == [], "run python -m tools.campaign"
    assert today.world.resource(Outcome).won_at == won_at >= 3 * TICKS_PER_DAY
    assert medal_of(today) is Medal.GOLD
    if name == FINALE:
        assert not today.world.resource(LevelEvents).to_come  # the last of them is the ending


def test_the_bot_takes_gold_in_the_first_level():
    assert medal_of(bot.solve(start(level("first-lines")))) is Medal.GOLD


@each_level
def test_doing_nothing_loses(name):
    assert play(name, lambda session, day: None).report()["lost"] is True


@each_level
def test_one_kind_beside_each_short_town_misses_gold_even_with_two_bought_at_the_start(name):
    for kind in FINALE_KINDS if name == FINALE else [kind.id for kind in kinds_on_sale(name)]:
        for ahead in (0,) if name == FINALE else HEAD_STARTS.get((name, kind), (0, 2)):

            def lazy(session, day, kind=kind, ahead=ahead):
                buy_beside_cities(session, kind, ahead * (day == 1))
                one_kind_day(session, kind)

            assert medal_of(play(name, lazy, level(name).medals[Medal.GOLD])) is None, (kind, ahead)


@each_level
@pytest.mark.parametrize("mistake", ["a day late", "wasted money"])
def test_a_newcomer_who_takes_the_hint_wins_a_medal_after_a_mistake(name, mistake):
    assert medal_of(play(name, newcomer(name, mistake)))


@pytest.mark.skipif(not HAS_DISPLAY and not os.environ.get("CI"), reason="there is no display")
def test_the_tutorial_is_done_by_hand_and_the_clock_waits_while_it_is_read(player):
    player.window.play(level("first-lines"))
    player.click("Start")
    game, steps = player.screen.game, level("first-lines").steps
    acts = (
        lambda: player.stroke((6, 1), (5, 4)),
        lambda: player.stroke((5, 4), (2, 7)),
        lambda: player.click("pick_up.peaker"),
        lambda: player.click((4, 6)),
        lambda: player.click("speed_4"),
    )
    for step, act in zip(steps[:-1], acts, strict=True):
        player.wait(1)
        assert player.sees(step.text) and game.session.tick == 0
        act()
    player.wait(1)
    assert player.sees(steps[-1].text) and game.session.tick > 0
