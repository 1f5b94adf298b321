"""Hosting and joining through the window."""

import os
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.net import io_thread
from mmv_arcade.net.addresses import Address
from mmv_arcade.net.disconnects import DisconnectReason
from mmv_arcade.net.guest import Guest
from mmv_arcade.net.messages import Ready
from mmv_arcade.profile import save_slots
from mmv_arcade.saves.archive import Archive
from tests.net.gathering import BOARD, GIVE_UP, HERE, Gathering
from tests.ui.friend import answer, play_to_the_end
from tests.ui.seeing import wait_for
from tests.ui.test_layout import check, tour

LONG = "{b}Wilhelmina %s"


@pytest.fixture
def others(player, monkeypatch):
    """Those at the table who have no window."""
    monkeypatch.setattr("mmv_arcade.net.guest.REDIAL", 0.05)
    player.resize(1024, 640)
    with closing(Gathering()) as others:
        yield others
    player.window.show_title()


def see(player, others, words):
    others.until(lambda: player.wait(0.05) or player.sees(words))
    check(player)


def open_the_lobby(player, preset="Classic"):
    player.window.set_up_board(BOARD)
    tour(player, [preset, "Host a game", "127.0.0.1", "Port"])
    player.type("0")
    tour(player, ["Open the lobby", "Copy invite"])
    return player.screen.net_session.host.invite


def seat(player, others, invite, name):
    """`Gathering.join` would wait for a host that only this window can tend."""
    others.guests.append(guest := Guest.join(invite, [name]))
    others.until(lambda: player.wait(0.05) or guest.roster)
    return guest


def test_two_real_windows_play_a_whole_game(player, others, tmp_path):
    invite = open_the_lobby(player)
    assert player.window.get_clipboard_text() == str(invite)
    tour(player, ["Name 1"])
    player.type("Ada")
    command = [sys.executable, "-m", "tests.ui.friend", str(invite)]
    env = os.environ | {"MMV_ARCADE_HOME": str(tmp_path / "friend")}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], env=env, stdout=subprocess.PIPE) as friend:
        try:
            wait_for(player, lambda: player.sees("Everyone is ready") or friend.poll())
            check(player)
            player.click("Start")
            wait_for(player, lambda: player.sees("Round 1"))
            play_to_the_end(player)
            theirs = friend.communicate(timeout=GIVE_UP)[0].decode().strip()
        finally:
            friend.kill()
    check(player)
    for replay in (save_slots.replays()[0].path, next(tmp_path.glob("friend/replays/*"))):
        game = verify_replay(Archive(replay)).session
        assert game.hash() == theirs and [one.name for one in game.setup.seats[:2]] == ["Ada", "Ben"]
    player.click("Watch the replay")
    assert player.find("Play on from here")


def test_the_host_runs_the_lobby_covers_a_seat_and_resumes(player, others):
    invite = open_the_lobby(player)
    ben, pest = seat(player, others, invite, LONG), seat(player, others, invite, "Pest")
    see(player, others, f"Not ready yet: {LONG}, Pest")
    tour(player, ["Start", "Remove 3", "Bot 4", "Strategist", "Teams from the start"], whole_words=False)
    tour(player, ["Teams from the start"], whole_words=False)
    others.until(lambda: player.wait(0.05) or (pest.given_up and ben.roster.pair_the_rest))
    player.click("Add a player 3")
    ben.send(Ready(ready=True))
    see(player, others, "Everyone is ready")
    player.click("Start")
    see(player, others, "Red: your roll")
    assert player.screen.net_session.guest.roster.yours == [1, 3] and ben.roster.at(4).bot == "never"

    others.until(lambda: answer(player) or player.wait(0.05) or player.sees(f"Waiting for {LONG}"))
    ben.close()
    see(player, others, "The seat is kept")
    player.click("Hand to a bot")
    others.until(
        lambda: player.screen.command("skip") or player.wait(0.05) or player.sees("Amber: your roll")
    )
    tour(player, ["Menu", "Players"])
    assert player.sees("A bot stands in") and player.sees(invite.secret)

    before = player.screen.presenter.session.hash()
    tour(player, ["Back", "Menu", "Title screen"])
    io_thread.settle()
    tour(player, ["Board game", "Host a game", "Resume a game", "Resume 1"])
    assert player.screen.presenter.session.hash() == before and player.sees("Amber: your roll")
    assert seat(player, others, invite, "").roster.yours == [2]
    see(player, others, f"{LONG} is back")


def test_a_guest_is_told_what_is_wrong_and_finds_its_way_back(player, others, monkeypatch):
    host = others.open()
    tour(player, ["Board game", "Join a game", "Join"])
    assert player.sees("not an invite")
    for invite, words in [
        (host.invite._replace(secret="a" * 26), "secret in this"),
        (host.invite, "The lobby"),
    ]:
        player.window.set_clipboard_text(str(invite))
        player.click("Paste", "Join")
        others.until(lambda words=words: player.wait(0.05) or player.sees(words))
        check(player, whole_words=False)
    player.click("Strategist")
    assert player.sees("The host chooses")
    player.click("Move to 3", "I am ready")
    see(player, others, "The host starts the game")
    host.begin()
    others.until(
        lambda: player.screen.command("skip") or player.wait(0.05) or player.sees("Amber: your roll")
    )
    log = list(player.screen.presenter.shown.log)

    host.seating.holder(3).line.hang_up(DisconnectReason.LOST)
    others.host = None
    see(player, others, "Calling the host again")
    others.host = host
    see(player, others, "Amber: your roll")
    tour(player, ["Menu", "Title screen", "Board game", "Join a game"])
    player.click("Rejoin the last game")
    others.until(lambda: player.wait(0.05) or player.sees("Amber: your roll"))
    assert player.screen.presenter.shown.log == log

    monkeypatch.setattr("mmv_arcade.net.host.BOT_ANSWERS", 0)  # or bots might finish before the guest is back
    host.hand_to_a_bot(host.seating.holder(3))
    see(player, others, "handed your seat to a bot")
    player.click("Join again")
    others.until(
        lambda: player.wait(0.05) or (not player.screen.net_session.guest.parting and player.sees("Round"))
    )
    assert not player.screen.modal


def test_the_window_goes_on_while_a_host_does_not_answer(player, others):
    with socket.create_server(HERE) as mute:
        invite = others.open().invite._replace(address=Address(*mute.getsockname()))
        player.window.join_board(invite)
        player.wait(1)
        assert player.sees("Calling the host")
        player.click("Cancel")
        assert player.screen.net_session is None and player.sees("Join")
