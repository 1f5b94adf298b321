"""Writes that meet a killed process, another copy of the game, or Windows's refusals."""

import errno
import subprocess
import sys
from pathlib import Path

import pytest

from mmv_arcade.formats import atomic, limits
from mmv_arcade.formats.atomic import TooLarge, atomic_write
from mmv_arcade.profile import save_slots
from mmv_arcade.profile.settings import load_settings
from mmv_arcade.runtime.draft import Draft
from tests.files.test_saves import save

KILLED = """
import os, sys
from pathlib import Path
from mmv_arcade.formats.atomic import atomic_write
os.fsync = lambda descriptor: os._exit(9)
atomic_write(Path(sys.argv[1]), b"half")
"""
BUSY = """
import sys
from pathlib import Path
from mmv_arcade.profile import save_slots
from mmv_arcade.profile.settings import Settings, save_settings
from mmv_arcade.runtime.draft import Draft
me, data = sys.argv[1], Path(sys.argv[1]).read_bytes()
print(flush=True), input()
for turn in range(12):
    save_slots.write_named_save("Quick save", data)
    save_slots.open_save(save_slots.named_save("Quick save"))
    assert save_slots.write_save(Path("shared"), data) is None
    save_settings(Settings(keys={f"{me}{turn}": "K"}), Settings())
    Draft(f"# {me} {turn}").save("New Valley")
"""


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_what_a_killed_write_leaves_is_removed_by_the_next_write_or_launch(home):
    for name in ("a.save", "b.save"):
        assert subprocess.run([sys.executable, "-c", KILLED, home / "saves" / name]).returncode == 9
    (released := home / "replays" / "challenges" / "AB12" / ".writing-x1y2").mkdir(parents=True)
    (released / "draft").write_bytes(b"half")

    atomic_write(home / "saves" / "a.save", b"whole")
    assert len(names_in(home / "saves")) == 2
    save_slots.remove_all_leftovers()
    assert names_in(home / "saves") == ["a.save"] and not released.exists()


@pytest.mark.parametrize(("refusals", "left"), [(3, b"new"), (1000, b"old")])
def test_a_file_that_another_program_holds_is_tried_again_for_a_while(tmp_path, monkeypatch, refusals, left):
    (path := tmp_path / "file").write_bytes(b"old")
    replace, tries = Path.replace, []

    def held(source, target):
        tries.append(source)
        if len(tries) <= refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(atomic, "PAUSE", 0)
    monkeypatch.setattr(Path, "replace", held)
    if left == b"old":
        with pytest.raises(PermissionError):
            atomic_write(path, b"new")
    else:
        atomic_write(path, b"new")
    assert (path.read_bytes(), names_in(tmp_path)) == (left, ["file"])


def test_a_forbidden_folder_is_tried_once(tmp_path, monkeypatch):
    tries = []

    def forbidden(path, mode):
        tries.append(mode)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "open", forbidden)
    with pytest.raises(PermissionError):
        atomic_write(tmp_path / "file", b"new")
    assert tries == ["xb"]


def test_four_copies_of_the_game_at_once_lose_nothing_and_raise_no_alarm(tmp_path, home, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    pipes, copies = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": tmp_path}, []
    for number, name in enumerate("abcd"):
        (tmp_path / name).write_bytes(save(number * 40))
        copies.append(subprocess.Popen([sys.executable, "-c", BUSY, name], **pipes))
    for copy in copies:
        copy.stdout.readline()
    for copy in copies:
        copy.stdin.write(b"\n")
        copy.stdin.flush()
    for copy in copies:
        copy.communicate()

    assert [copy.returncode for copy in copies] == [0] * 4
    assert not [*tmp_path.rglob("*.damaged-*"), *tmp_path.rglob(".writing-*")]
    assert len(load_settings()[0].keys) == len({path.read_text() for path in home.glob("levels/*")}) == 48


def test_nothing_is_written_that_is_too_large_to_read(cli, monkeypatch, home):
    Path("kept").write_bytes(old := save())
    monkeypatch.setattr(limits, "RECORDING_BYTES", 40_000)
    result = cli("run", "kept", "--days", 500, "--save", "kept")
    assert result.exit_code == 1 and "It would be above the limit" in result.stderr
    assert Path("kept").read_bytes() == old

    with pytest.raises(TooLarge, match="limit of 8 MB"):
        Draft("#" * (limits.LEVEL_BYTES + 1)).save("Long")
    assert not list(home.glob("levels/*"))
