"""A large game's work is done in slices, with the results that it would have had at once."""

import gc
import hashlib
import json

import pytest

from mmv_arcade.engine import pausing
from mmv_arcade.engine.digest import digest
from mmv_arcade.engine.recording import record, verify
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.profile.save_slots import replays_folder, saves
from mmv_arcade.runtime import sliced_job
from mmv_arcade.runtime.autosaver import AUTOSAVE_SECONDS, Autosaver
from mmv_arcade.runtime.live_game import LiveGame
from mmv_arcade.runtime.previews import PreviewCache
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Save, read_replay, read_save
from mmv_arcade.sim.buildings.orders import Build, Switch
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.preview import look_ahead, preview
from mmv_arcade.sim.routing.components import plants
from mmv_arcade.sim.routing.supply import Supply
from tools.benchmarks.maps import busy_level


@pytest.fixture
def game(monkeypatch):
    """A game that counts as large, and whose jobs stop at every pause."""
    monkeypatch.setattr(sliced_job, "LARGE", 10)
    monkeypatch.setattr(sliced_job, "SLICE", -1)
    monkeypatch.setattr(pausing, "BATCH", 25)
    game = LiveGame(Save(start(busy_level(16, 60))))
    while not game.session.tick:
        game.advance(0.05)
    yield game
    gc.unfreeze()


def switch_off(game, index=0):
    assert game.order([Switch(plants(game.world)[index].at, False)], "switching") is None


def test_the_clock_waits_for_an_orders_routing_and_the_game_is_what_its_orders_make(game):
    for index in range(3):
        switch_off(game, index)
        tick = game.session.tick
        game.advance(0.05)
        game.advance(0.05)
        switch_off(game, index + 3)  # in the middle of the first one's routing
        assert game.session.tick == tick
        while game.session.tick < tick + 2:
            game.advance(0.05)
    assert len(game.session.orders) == 6
    assert verify(record(game.session)).world.resource(Supply).links == game.world.resource(Supply).links


def test_a_paused_game_comes_to_show_an_orders_effect(game):
    switch_off(game)
    before = game.session.hash()
    while game.shown_world is game.world:
        game.look_ahead_slice()
    links = game.shown_world.resource(Supply).links
    assert links == look_ahead(game.session).resource(Supply).links != game.world.resource(Supply).links
    assert game.session.hash() == before


def test_a_preview_is_of_the_moment_that_it_began_while_the_game_goes_on(game):
    plans = (Build("wind", Tile(x, 8)) for x in range(16))
    plan, previews = next(one for one in plans if isinstance(one.check(game.world), int)), PreviewCache(game)
    at_once, tick = preview(game.session, plan), game.session.tick
    while not (found := previews.of(plan)):
        previews.run_slice()
        game.advance(0.05)
    assert found[:-1] == at_once[:-1] and game.session.tick > tick + 10


def test_an_autosave_is_of_the_moment_that_it_began_while_the_game_goes_on(game):
    saver = Autosaver(lambda: Save(game.session), bytes)
    switch_off(game)
    began = game.session.hash()
    assert saver.update(AUTOSAVE_SECONDS) is None
    assert not saves()
    while saver.is_writing:
        game.session.step()
        assert saver.update(0.05) is None
    assert read_save(Archive(saves()[0].path)).session.hash() == began
    assert verify(read_replay(Archive(next(replays_folder().iterdir()))).recording).hash() == began


def test_leaving_in_the_middle_of_an_autosave_keeps_the_latest_game(game):
    saver = Autosaver(lambda: Save(game.session), bytes)
    switch_off(game)
    saver.update(AUTOSAVE_SECONDS)
    saver.update(0.05)
    switch_off(game, 1)
    assert saver.autosave() is None and not saver.is_writing
    assert [read_save(Archive(one.path)).session.hash() for one in saves()] == [game.session.hash()]


@pytest.mark.parametrize("length", [0, 500, 501, 1000, 1234])
def test_a_digest_taken_in_pieces_is_that_of_the_whole_text(length):
    state = {"z": [[n, "é", {"b": None, "a": True}] for n in range(length)], "a": 1, "m": list(range(length))}
    text = json.dumps(state, separators=(",", ":"), sort_keys=True)
    assert digest(state) == hashlib.sha256(text.encode()).hexdigest()
