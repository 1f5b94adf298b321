"""`board host` and `board join`, as separate processes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from mmv_arcade.engine.recording import verify
from mmv_arcade.net.invite import Invite
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import read_replay
from tests.net.gathering import GIVE_UP

ROOT = Path(__file__).parents[2]
HOST = ("board", "host", "--bind", "127.0.0.1", "--port", 0, "--headless")
PATIENT = ("--headless", "--json", "--wait", GIVE_UP)
UNUSED = f"mmv://127.0.0.1:1/{'a' * 52}/{'a' * 26}"  # never connected to: each use is refused before that


@pytest.fixture
def spawn(tmp_path):
    """Each `machine` has a player's folder of its own."""
    started = []

    def spawn(machine, *words, module="mmv_arcade"):
        env = os.environ | {"MMV_ARCADE_HOME": str(tmp_path / machine), "PYTHONUTF8": "1"}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", module, *map(str, words)]
        started.append(subprocess.Popen(command, cwd=ROOT, env=env, encoding="utf-8", **pipes))
        return started[-1]

    yield spawn
    for process in started:
        process.kill()
        process.wait()


def invite_of(host):
    line = host.stderr.readline()
    assert line.startswith("invite: "), line + host.stderr.read()
    return line.removeprefix("invite: ").strip()


def report_of(process):
    out, err = process.communicate(timeout=GIVE_UP)
    assert process.returncode == 0 and "Traceback" not in err, err
    return json.loads(out)


def test_a_host_and_three_other_processes_finish_and_agree(spawn, tmp_path, cli):
    host = spawn("host", *HOST, *PATIENT, "--remote", 3, "--preset", "strategist", "--teams", 3)
    invite = invite_of(host)
    guests = [
        spawn(machine, "board", "join", invite, *PATIENT, "--bot", bot, "--name", name)
        for machine, bot, name in [("a", "smart", "Ада"), ("a", "never", "[red]Ben"), ("b", "always", "Cy")]
    ]
    report, *others = map(report_of, [host, *guests])
    assert others == [report] * 3 and report["rounds"] == 20 and report["players"][0]["ally"] == 3
    for machine in ("host", "a", "b"):
        (replay,) = (tmp_path / machine).glob("replays/*")
        assert json.loads(cli("verify", replay, "--json").stdout) == report | {"shipped": "makers-valley"}
    assert "Ада" in cli("verify", replay).stdout and "[red]Ben" in cli("verify", replay).stdout


def test_a_client_killed_in_mid_turn_rejoins_to_the_same_seat_and_state(spawn, tmp_path):
    host = spawn("host", *HOST, *PATIENT, "--remote", 1, "--preset", "strategist")
    invite = invite_of(host)
    slow_client = spawn("a", invite, module="tests.net.slow_client")
    seat, tick, digest = slow_client.stdout.readline().split()
    slow_client.kill()
    slow_client.wait()

    again = spawn("a", "board", "join", invite, *PATIENT, "--record", tmp_path / "game")
    assert again.stderr.readline() == f"Joined, in seat {seat}.\n"
    assert report_of(again) == report_of(host)
    hashes = {}
    game = verify(
        read_replay(Archive(tmp_path / "game")).recording, lambda s: hashes.update({s.tick: s.hash()})
    )
    assert hashes[int(tick)] == digest and game.setup.seats[int(seat) - 1].name == "Dawdler"


def test_a_killed_host_resumes(spawn, gathering):
    host = spawn("host", *HOST, *PATIENT, "--remote", 2)
    invite = invite_of(host)
    ben, ada = (
        spawn("b", "board", "join", invite, *PATIENT),
        gathering.join("Ada", invite=Invite.read(invite)),
    )
    gathering.ready(ada)
    gathering.until(lambda: ada.mirror and ada.mirror.session.tick > 30, playing=[ada])
    gathering.until(lambda: ada.answers)
    before = ada.mirror
    host.kill()
    host.wait()

    host = spawn("host", "board", "host", "--resume", "--bind", "127.0.0.1", *PATIENT)
    assert invite_of(host) == invite
    gathering.until(lambda: ada.mirror is not before)
    assert ada.mirror.session.hash() == before.session.hash()
    gathering.until(lambda: ada.proven, playing=[ada])
    assert report_of(host) == report_of(ben) == ada.proven.report()


@pytest.mark.parametrize(
    ("part", "words"), [("fingerprint", "fingerprint in this"), ("secret", "secret in this")]
)
def test_a_joiner_that_is_turned_away_says_why_and_fails(gathering, cli, part, words):
    invite = gathering.open().invite
    result = cli("board", "join", invite._replace(**{part: "a" * len(getattr(invite, part))}), *PATIENT)
    assert (result.exit_code, result.stdout) == (1, "") and words in result.stderr


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (("board", "join", "nonsense", "--headless"), 2, "not an invite"),
        (("board", "join", UNUSED, "--headless", "--name", "\x1b[2J"), 2, "control characters"),
        (("board", "join", UNUSED, "--bot", "smart"), 2, "only with --headless"),
        ((*HOST, "--remote", 5), 2, "--remote"),
        ((*HOST, "--public", "no good"), 2, "--public"),
        ((*HOST, "--name", "Ada"), 2, "only without --headless"),
        ((*HOST, "--resume", "--two-dice"), 2, "cannot be changed"),
        ((*HOST, "--resume"), 1, "no hosted game"),
        (("board", "host", "--bind", "my machine"), 2, "IP addresses"),
    ],
)
def test_a_wrong_call(cli, words, status, message):
    result = cli(*words)
    assert result.exit_code == status and message in result.stderr and "invite: " not in result.stderr
