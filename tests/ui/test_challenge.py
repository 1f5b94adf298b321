"""A challenge, played through the window."""

import pytest
from arcade import key

from mmv_arcade.bots.power import solve
from mmv_arcade.challenge.records import Records
from mmv_arcade.challenge.seeds import Challenge, daily
from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.engine.recording import record
from mmv_arcade.profile import save_slots
from mmv_arcade.saves.archive import Archive
from mmv_arcade.sim.buildings.orders import Build, Scrap, Upgrade
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.economy.fuel import AutoBuy, BuyFuel
from mmv_arcade.sim.economy.research import Research
from mmv_arcade.sim.power_mode import start
from tests.ui.seeing import wait_for
from tests.ui.test_layout import check

HELLO = Challenge("hello")
WINNING = record(solve(start(HELLO.level)).session)


@pytest.fixture
def race(player):
    player.click("Challenges", "Classic")
    assert player.sees(daily().fingerprint)
    player.type("hello")
    player.wait(0.5)
    assert player.sees(HELLO.fingerprint)
    player.click("Ranked run")
    return player.screen


def give(player, order):
    """By the mouse."""
    screen = player.screen
    player.read()
    if hasattr(order, "at"):
        screen.state.camera_controller.go_to(order.at)
        screen.state.camera_controller.ease(1, smoothly=False)
    if isinstance(order, Build):
        player.buy(screen.game.level.rules.kind(order.kind).name, order.at, order.tier)
        return
    if isinstance(order, Donate | Research):
        screen.state.order([order], "")
        return
    for _ in range(4):  # other buildings may stand in front
        if screen.state.selected != order.at:
            player.click(order.at)
    steps = {Upgrade: ["Upgrade"], Scrap: ["Scrap", "Scrap it"], AutoBuy: ["Fuel", "Auto-buy"]}
    if isinstance(order, BuyFuel):
        screen.state.order([order], "")
    else:
        player.click(*steps[type(order)])
    screen.dismiss()


def test_a_run_by_mouse_is_ranked_and_its_replay_verifies(player, race):
    player.click("Play")
    for tick, order, _ in WINNING.orders:
        player.wait((tick - race.game.session.tick) / 20)
        give(player, order)
    player.click("8x")
    wait_for(player, lambda: player.sees("Watch the bot"), step=2)
    player.resize(1024, 640)
    check(player)
    assert player.sees("medal: a personal best!")

    (run,) = Records(HELLO).ranking
    session, challenge, attempt = verify_replay(Archive(run.replay))
    assert (challenge, attempt.ranked, session.hash()) == (HELLO, True, WINNING.hash)
    assert run.ticks == WINNING.ticks and 0 < attempt.real_splits[0] <= attempt.real_time < run.ticks * 50

    player.press(key.T)
    player.click("Play")
    player.wait(1)
    check(player)
    assert player.sees(f"−{(attempt.splits[0] - 20) / 20:.2f}"), "the live difference from the personal best"
    player.click("Menu", "Title screen", "Challenges", "Recent")
    check(player)
    player.click("Watch run 1")
    assert player.screen.game.replay.recording.hash == WINNING.hash


def test_one_key_retries_to_a_fresh_launch(player, race):
    give(player, WINNING.orders[0].order)
    player.click("4x", "Reach")
    player.wait(2)
    player.click("Menu")
    player.press(key.T)
    game, screen = player.screen.game, player.screen
    assert game.session.hash() == start(HELLO.level).hash() and not game.session.orders
    assert (game.paused, game.speed, game.real_time, screen.modal, screen.state.overlay) == (
        True,
        1,
        0,
        None,
        None,
    )
    assert len(Records(HELLO).attempts) == 1 and not Records(HELLO).ranking


def test_a_ranked_run_has_no_undo_loading_or_hints_and_its_save_is_unranked(player, race):
    give(player, WINNING.orders[0].order)
    player.press(key.F5)
    for symbol, what in ((key.Z, "undo"), (key.F9, "loading"), (key.H, "hints")):
        player.press(symbol)
        assert player.sees(f"A ranked run has no {what}.")
    assert player.screen is race and len(race.game.session.orders) == 1
    player.click("Menu")
    assert not player.sees("Load")
    player.click("Title screen", "Continue")
    assert (
        not player.screen.game.ranked and verify_replay(Archive(save_slots.saves()[0].path)).attempt is None
    )


def test_a_code_is_copied_and_pasted(player):
    player.click("Challenges")
    player.type("谷 valley")
    player.click("Copy code", "Daily", "Paste")
    assert player.sees(Challenge("谷 valley", 2).fingerprint)
    player.type(Challenge("x", 99).code)
    player.click("Ranked run")
    assert player.sees("made by a newer version")
