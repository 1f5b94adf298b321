import gc
import tracemalloc

import pytest

from mmv_arcade.engine.memory import total_bytes
from mmv_arcade.engine.recording import record
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.runtime import seekable_replay, undo
from mmv_arcade.runtime.undo import UndoStack, UndoStep, session_blocks
from mmv_arcade.sim.town.painting import LayNetwork
from tests.making import city, game, plant

MEGABYTE = 1024 * 1024


def wide_town():
    return game(f"{'.' * 128} " * 128, ruleset="valley")


def crowded_map():
    buildings = (city(x, y) if y % 2 else plant("coal", x, y) for x in range(40) for y in range(40))
    return game(f"{'.' * 40} " * 40, *buildings)


@pytest.mark.parametrize("make", [wide_town, crowded_map])
def test_undo_holds_to_its_budget_in_real_bytes(make, monkeypatch):
    monkeypatch.setattr(undo, "UNDO_BYTES", 8 * MEGABYTE)
    session, stack = make(), UndoStack()
    tracemalloc.start()
    try:
        for step in range(20):
            stack.push(UndoStep(session.fork(), str(step)))
            if make is wide_town:
                session.execute(LayNetwork("road", Tile(0, step), Tile(3, step)))
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert 4 * MEGABYTE < held <= 8 * MEGABYTE
    assert 1 < len(stack) < 20 and stack.pop().what == "19"


def test_a_small_game_has_all_its_steps_and_a_huge_one_its_last(monkeypatch):
    session, stack = game("...", city(0)), UndoStack()
    for _ in range(60):
        stack.push(UndoStep(session.fork(), ""))
    assert len(stack) == undo.MAX_STEPS
    monkeypatch.setattr(undo, "UNDO_BYTES", 1)
    stack.push(UndoStep(session.fork(), "last"))
    assert [step.what for step in stack] == ["last"]


def test_the_viewers_bookmarks_have_the_same_budget(monkeypatch):
    monkeypatch.setattr(seekable_replay, "UNDO_BYTES", 8 * MEGABYTE)
    session = wide_town()
    for _ in range(49):
        session.step()
    viewer = seekable_replay.SeekableReplay(record(session))
    while not viewer.ended:
        viewer.advance()
    assert total_bytes(map(session_blocks, viewer._keyframes.values())) <= 8 * MEGABYTE
    viewer.restore_keyframe(40)
    assert 0 < viewer.session.tick <= 40
