"""Makers, the chat and the rematch, over the network."""

from itertools import count

import pytest

from mmv_arcade.net import autosave, chat, io_thread
from mmv_arcade.net.disconnects import DisconnectReason
from mmv_arcade.net.guest import Guest
from mmv_arcade.net.host import Host
from mmv_arcade.net.messages import LONGEST_CHAT, Ready, Say, Sit
from mmv_arcade.net.seating import Seating
from mmv_arcade.sim.board.rules import PRESETS, Seat
from tests.net.gathering import BOARD, HERE, RawClient


@pytest.fixture
def table(gathering, monkeypatch):
    """Ada hosts a game of Makers with no bots, as a window would. Ben is in seat 4."""
    seeds = count(3)
    monkeypatch.setattr("secrets.randbits", lambda bits: next(seeds))
    gathering.host = Host(BOARD, Seating(PRESETS["makers"], [None] * 4, 3), HERE)
    gathering.host.seating.seat_the_host({1: "Ada"})
    gathering.guests.append(ada := Guest(gathering.host.shortcut))
    ben = gathering.join("Ben")
    ben.send(Sit(seat=4, name="Ben", leaving=2))
    gathering.until(lambda: ben.roster.yours == [4])
    ada.stays = ben.stays = True
    return ada, ben


def test_two_play_without_bots_and_a_rematch_keeps_those_who_stay(gathering, table):
    ada, ben = table
    cy = gathering.join("Cy")
    assert [place.empty for place in cy.roster.places] == [False, False, True, False]
    gathering.begin()
    assert ben.mirror.match.seats == (Seat("Ada"), Seat("Cy"), Seat("Ben")) and ben.roster.yours == [3]
    gathering.finish(ada, ben, cy)
    first = gathering.host.umpire

    ada.send(Ready(ready=True))
    gathering.until(lambda: ben.roster.at(1).ready and ben.roster.at(2).away)
    assert gathering.host.umpire is first and cy.parting is DisconnectReason.LEFT
    ben.send(Ready(ready=True))
    gathering.until(lambda: not (ada.proven or ben.proven))
    gathering.finish(ada, ben)
    assert ben.proven.setup.seats == (Seat("Ada"), Seat("Ben")) and ben.proven.setup.seed != first.match.seed


def test_a_host_who_is_left_alone_gets_no_rematch(gathering, table):
    ada, ben = table
    gathering.begin()
    gathering.finish(ada, ben)
    ben.close()
    ada.send(Ready(ready=True))
    gathering.until(lambda: ada.roster.at(1).ready and ada.roster.at(2).away)
    assert gathering.host.umpire.over


def test_the_game_and_the_chat_outlast_the_host_in_mid_auction(gathering, table):
    ada, ben = table
    gathering.begin()
    ben.send(Say(text="<b>{name}</b> %s 谷"))
    gathering.until(lambda: ben.chat)
    while True:
        gathering.until(lambda: ben.answers, playing=[ada])
        if ben.answers[0].verb == "bid":
            break
        ben.answer(ben.answers[0])
    asked, before = ben.answers, ben.mirror
    gathering.host.close()
    io_thread.settle()
    gathering.host = Host.resume(autosave.read(autosave.unfinished()[0]))
    gathering.guests[0] = ada = Guest(gathering.host.shortcut)
    gathering.until(lambda: ben.mirror is not before and ada.chat)
    assert ben.answers == asked and ben.heard == 1 and list(ada.chat) == list(ben.chat)
    assert [(said.seat, said.name, said.text) for said in ben.chat] == [(2, "Ben", "<b>{name}</b> %s 谷")]
    gathering.finish(ada, ben)


def test_chat_above_the_rate_is_refused_until_time_has_passed(gathering, table, monkeypatch):
    ada, ben = table
    monkeypatch.setattr(chat, "monotonic", lambda: 100)
    for number in range(chat.BURST + 1):
        ben.send(Say(text=str(number)))
    gathering.until(lambda: ben.complaints)
    ada.send(Say(text="谷" * LONGEST_CHAT))
    gathering.until(lambda: ben.heard == chat.BURST + 1)
    monkeypatch.setattr(chat, "monotonic", lambda: 100 + chat.SECONDS)
    ben.send(Say(text="😀" * LONGEST_CHAT))
    gathering.until(lambda: ada.heard == chat.BURST + 2)
    assert [said.text[0] for said in ada.chat] == [*"01234谷😀"] and "5 lines" in ben.complaints[0]


@pytest.mark.parametrize("text", ["x" * (LONGEST_CHAT + 1), " ", "a\nb", "\x1b[2J", "\u202eabc"])
def test_chat_that_is_too_long_or_not_text_ends_the_connection(gathering, text):
    gathering.open()
    client = RawClient(gathering).hello().send_message(kind="say", text=text)
    assert client.receive("farewell")["reason"] == "malformed" and not gathering.host.chat.lines


@pytest.mark.parametrize(("preset", "verb"), [("classic", "pass"), ("makers", "repair")])
def test_an_order_of_another_preset_is_refused(gathering, preset, verb):
    gathering.open(preset=preset)
    client = RawClient(gathering).hello()
    client.receive("roster")
    gathering.host.begin()
    client.send_message(kind="order", tick=0, do=verb, seat=1)
    assert client.receive("refused")["reason"] == "not_offered"


def test_a_headless_host_needs_two_players(cli):
    options = "--preset", "makers", "--headless", "--bind", "127.0.0.1", "--port", 0
    assert "needs 2 players" in cli("board", "host", *options, "--remote", 1).stderr
