"""What every mode promises: determinism, saves that go on unbroken, and replays that verify."""

import json
import os
import random
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.recording import DesyncError, record, recovered, verify
from mmv_arcade.engine.session import Session
from mmv_arcade.runtime.seekable_replay import SeekableReplay
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Save, pack_replay, pack_save, read_replay, read_save
from tests.making import SCRIPTED_GAMES

ELSEWHERE = """
import json, sys
from tests.game.test_contract import *
print(json.dumps([finish(*job) for job in json.load(sys.stdin)]))
"""
every_mode = pytest.mark.parametrize("mode", SCRIPTED_GAMES)
some_seeds = pytest.mark.parametrize("seed", range(4))


def played(mode, seed, ticks=None):
    session, orders, length = SCRIPTED_GAMES[mode](seed)
    play_orders(session, orders, length if ticks is None else ticks)
    return session


def cut_of(mode, seed):
    return random.Random(seed).randrange(SCRIPTED_GAMES[mode](seed)[2])


@cache
def finish(mode, seed, save):
    fresh, orders, length = SCRIPTED_GAMES[mode](seed)
    session = read_save(Archive(save)).session if save else fresh
    play_orders(session, orders, length - session.tick)
    return [session.hash(), session.checkpoints, len(session.orders)]


def in_another_process(jobs, hash_seed):
    environment, root = {**os.environ, "PYTHONHASHSEED": hash_seed}, Path(__file__).parents[2]
    command = [sys.executable, "-c", ELSEWHERE]
    return json.loads(
        subprocess.check_output(command, input=json.dumps(jobs), env=environment, cwd=root, text=True)
    )


@pytest.mark.parametrize("hash_seed", ["0", "4242"])
def test_the_same_orders_give_the_same_hash_under_any_hash_seed(hash_seed):
    jobs = [(mode, seed, None) for mode in SCRIPTED_GAMES for seed in range(3)]
    assert in_another_process(jobs, hash_seed) == [finish(*job) for job in jobs]


@every_mode
def test_saving_at_a_random_tick_and_going_on_in_another_process_matches_the_unbroken_run(mode, tmp_path):
    jobs = [(mode, seed, str(tmp_path / str(seed))) for seed in range(12)]
    for _, seed, path in jobs:
        Path(path).write_bytes(pack_save(Save(played(mode, seed, cut_of(mode, seed)))))
    assert in_another_process(jobs, "7") == [finish(mode, seed, None) for _, seed, _ in jobs]


@every_mode
@some_seeds
def test_a_save_between_an_order_and_its_tick_gives_the_same_report_and_future(mode, seed):
    session, orders, _ = SCRIPTED_GAMES[mode](seed)
    for stamped in orders:
        play_orders(session, [], stamped.tick - session.tick)
        session.execute(stamped.order)
        if stamped.tick % 7 == 0:
            twin, loaded = session.fork(), read_save(Archive("save", pack_save(Save(session)))).session
            assert loaded.report() == twin.report()
            assert loaded.step() == twin.step() and loaded.report() == twin.report()
            assert loaded.world.spawned == twin.world.spawned


@every_mode
@some_seeds
def test_a_fork_goes_on_as_the_original_would_and_leaves_it_alone(mode, seed):
    _, orders, length = SCRIPTED_GAMES[mode](seed)
    original = played(mode, seed, cut_of(mode, seed))
    before, twin = record(original), original.fork()
    play_orders(twin, orders, length - twin.tick)
    assert record(original) == before
    play_orders(original, orders, length - original.tick)
    assert twin.hash() == original.hash() == played(mode, seed).hash()


@every_mode
@some_seeds
def test_a_replay_verifies_and_packs_to_the_same_bytes(mode, seed):
    session = played(mode, seed)
    again = verify(read_replay(Archive("replay", pack_replay(session))).recording)
    assert again.report() == session.report() and pack_replay(again) == pack_replay(session)


@every_mode
def test_a_replay_without_its_first_order_differs_at_the_first_checkpoint(mode):
    recording = record(played(mode, 1))
    with pytest.raises(DesyncError, match=f"checkpoint 1, tick {recording.mode.checkpoint_ticks}"):
        verify(recording._replace(orders=recording.orders[1:]))


@every_mode
def test_a_reel_winds_to_any_tick_either_way(mode):
    reel = SeekableReplay(record(played(mode, 2)))
    for tick in random.Random(2).choices(range(reel.recording.ticks), k=12):
        reel.restore_keyframe(tick)
        while reel.session.tick < tick:
            reel.advance()
        assert reel.session.hash() == played(mode, 2, tick).hash()


@every_mode
def test_a_game_torn_by_an_error_is_mended_to_its_last_whole_state(mode, monkeypatch):
    session = played(mode, 3, 30)
    before, process = session.hash(), session.world.process
    monkeypatch.setattr(session.world, "process", lambda: (process(), 1 / 0))
    with pytest.raises(ZeroDivisionError):
        session.step()
    whole = recovered(session)
    assert isinstance(whole, Session) and (whole.tick, whole.hash()) == (30, before)
