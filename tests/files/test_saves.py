"""Saves cannot be lost, and a file that is wrong is refused with its cause."""

import contextlib
import errno
import io
import json
import os
import random
import subprocess
import sys
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.session import SIMULATION
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, TooNew
from mmv_arcade.profile import save_slots
from mmv_arcade.saves.archive import Archive, pack
from mmv_arcade.saves.header import FORMAT
from mmv_arcade.saves.recordings import Save, pack_save, read_save
from tests.making import SCRIPTED_GAMES, edited, members_of

# Dies, with no clean-up, just before the Nth call into the system that writing a save makes.
KILLED = """
import io, os, sys
from pathlib import Path
from mmv_arcade.profile.save_slots import write_save
path, data, calls = Path(sys.argv[1]), Path(sys.argv[2]).read_bytes(), 0
def count(frame, event, function):
    global calls
    owner = getattr(function, "__self__", None)
    if event == "c_call" and (isinstance(owner, io.BufferedWriter) or function in SYSTEM):
        if (calls := calls + 1) == int(sys.argv[3]):
            os._exit(9)
SYSTEM = {io.open, os.open, os.mkdir, os.fsync, os.replace, os.rename, os.unlink, os.rmdir}
sys.setprofile(count)
write_save(path, data, keep_earlier=True)
"""


def save(ticks=300, mode="power", label=""):
    session, orders, _ = SCRIPTED_GAMES[mode](1)
    play_orders(session, orders, ticks)
    return pack_save(Save(session), label)


def cause_of(data):
    with pytest.raises(BadFile) as refusal:
        read_save(Archive("save", data))
    return str(refusal.value)


def test_a_save_cut_anywhere_is_refused():
    data = save()
    assert all("save: " in cause_of(data[:length]) for length in range(0, len(data), 7))


def test_a_save_with_any_byte_changed_is_refused():
    data, luck = save(), random.Random(1)
    for place in range(len(data)):
        assert cause_of(data[:place] + bytes([data[place] ^ 1 << luck.randrange(8)]) + data[place + 1 :])


@pytest.mark.parametrize("mode", SCRIPTED_GAMES)
def test_a_forged_save_is_refused_or_plays_on_without_a_traceback(mode):
    members, luck, refused = members_of(save(60, mode)), random.Random(2), 0
    odd = [None, -1, 0, 1, 5, 10**30, "", "city", [], [999, 999], {}, {"x": 1}, True, 1.5]
    tries = 50 if mode == "city" else 125  # each reads all of the town's scripts twice
    for _ in range(tries):
        name = luck.choice([name for name in members if ".json" in name and members[name]])
        lines = [json.loads(line) for line in members[name].splitlines()]
        line = luck.choice(lines)
        line[luck.choice(list(line))] = luck.choice(odd)
        forged = pack(members | {name: "\n".join(map(json.dumps, lines)).encode()})
        with contextlib.suppress(BadFile):
            verify_replay(Archive("save", forged))
        try:
            play_orders(read_save(Archive("save", forged)).session, [], 3)
        except BadFile:
            refused += 1
    assert refused > tries * 0.6


def test_a_state_that_does_not_match_its_hash_is_refused():
    assert "does not match its hash" in cause_of(edited(save(), "state.jsonl", '"money": ', '"money": 1'))


@pytest.mark.parametrize(("key", "newest"), [("format", FORMAT), ("simulation", SIMULATION)])
def test_a_newer_save_is_told_from_a_damaged_one_and_left_in_place(key, newest):
    path = save_slots.named_save("Later")
    save_slots.write_save(
        path,
        edited(save(), "makers-valley.json", f'"{key}": {newest}', f'"{key}": {newest + 1}, "novelty": 1'),
    )
    with pytest.raises(TooNew, match="made by a newer version"):
        save_slots.open_save(path)
    assert path.exists()


def test_oversized_files_are_refused_without_being_unpacked(tmp_path):
    bomb, huge = io.BytesIO(), tmp_path / "huge"
    with (
        zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("x", "w") as member,
    ):
        for _ in range(257):
            member.write(bytes(limits.MEGABYTE))
    with huge.open("wb") as file:
        file.write(save())
        file.truncate(limits.RECORDING_BYTES + 1)
    tracemalloc.start()
    try:
        assert "above the limit of 256 MB unpacked" in cause_of(bomb.getvalue())
        with pytest.raises(BadFile, match="above the limit of 256 MB"):
            Archive(huge)
        assert tracemalloc.get_traced_memory()[1] < 8 * limits.MEGABYTE
    finally:
        tracemalloc.stop()


def test_killing_the_process_at_any_point_leaves_the_old_save_or_the_new(tmp_path):
    old, new, path, outcomes = save(10), save(20), tmp_path / "game.save", []
    (tmp_path / "new").write_bytes(new)
    stride = 1 if hasattr(os, "fork") else 5  # a new Python for each point is slow
    for point in range(1, 100, stride):
        path.write_bytes(old)
        arguments = ["", str(path), str(tmp_path / "new"), str(point)]
        status = _run_killed(arguments)
        outcomes.append({old: "old", new: "new"}[path.read_bytes()])
        assert not path.with_suffix(".earlier").exists() or path.with_suffix(".earlier").read_bytes() == old
        if status == 0:
            break
    assert status == 0 and outcomes.count("old") > 8 // stride and outcomes.count("new") > 1 // stride
    assert [kept.path for kept in save_slots.newest_first(tmp_path, "*.save")] == [path]


def _run_killed(arguments):
    if not hasattr(os, "fork"):
        return subprocess.run([sys.executable, "-c", KILLED, *arguments[1:]]).returncode
    if child := os.fork():
        return os.waitpid(child, 0)[1]
    try:
        sys.argv = arguments
        exec(KILLED, {})
        os._exit(0)
    finally:
        os._exit(1)


def test_a_full_disk_is_a_message_and_leaves_the_old_save(cli, monkeypatch):
    Path("kept").write_bytes(old := save())

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    result = cli("run", "kept", "--days", 1, "--save", "kept")
    assert (result.exit_code, result.stderr) == (1, "kept: cannot be written: No space left on device\n")
    assert Path("kept").read_bytes() == old and [path.name for path in Path().iterdir()] == ["kept"]


def test_a_damaged_save_is_set_aside_and_the_one_it_replaced_is_offered():
    path = save_slots.named_save("Mine")
    for ticks in (10, 20):
        save_slots.write_save(path, save(ticks), keep_earlier=True)
    save_slots.write_save(save_slots.named_save("Another"), save(30))
    path.write_bytes(cut := path.read_bytes()[:-9])
    with pytest.raises(save_slots.DamagedSave) as raised:
        save_slots.open_save(path)
    assert raised.value.kept_as.read_bytes() == cut and not path.exists()
    assert save_slots.open_save(raised.value.last_good[0]).session.tick == 10


def test_a_damaged_save_is_never_written_over(cli):
    for number in (1, 2):
        Path("game").write_bytes(cut := save()[: 100 * number])
        result = cli("run", "desert", "--ticks", 1, "--save", "game")
        assert f"kept as game.damaged-{number}" in result.stderr
        assert (
            Path(f"game.damaged-{number}").read_bytes() == cut
            and read_save(Archive("game")).session.tick == 1
        )


def test_any_name_makes_a_file_of_its_own_inside_the_folder():
    names = ["../../x", "a/b", "a\\b", "a:b", "A:B", "CON", ".", "", "谷" * 60, "a\0b", "\udcff"]
    paths = [save_slots.named_save(name) for name in names]
    for path in paths:
        save_slots.write_save(path, save(1))
    assert {kept.path for kept in save_slots.saves()} == set(paths)
    assert len({path.name.casefold() for path in paths}) == len(names)
