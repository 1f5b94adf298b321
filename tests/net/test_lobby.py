"""Joining, and taking seats."""

import socket
import ssl
import threading

import pytest

from mmv_arcade.net import io_thread
from mmv_arcade.net.addresses import Address
from mmv_arcade.net.disconnects import DisconnectReason, NetworkError
from mmv_arcade.net.host import Host
from mmv_arcade.net.invite import Invite
from mmv_arcade.net.keys import Keys
from mmv_arcade.net.messages import Sit, Stand
from mmv_arcade.net.seating import Seating
from mmv_arcade.sim.board.rules import HouseRules, Seat
from tests.net.gathering import BOARD, HERE, RawClient


def names(guest):
    return [place.name for place in guest.roster.places if not place.bot]


def test_guests_choose_seats_and_names_and_bots_take_the_rest(gathering):
    host = gathering.open()
    ada, ben = gathering.join("Ada"), gathering.join()
    ada.send(Sit(seat=4, name="Ада", leaving=1))
    ada.send(Sit(seat=2, name="Thief"))
    ada.send(Sit(seat=3, name="Cy"))
    ada.send(Sit(seat=1, name="One too many"))
    gathering.until(lambda: names(ben) == ["Blue", "Cy", "Ада"] and len(ada.complaints) == 2)
    assert (ada.roster.yours, ben.roster.yours, ben.roster.room) == ([3, 4], [2], 0)

    ben.send(Stand(seat=3))
    ada.send(Stand(seat=3))
    gathering.until(lambda: ben.complaints and names(ben) == ["Blue", "Ада"])
    host.seating.bots[1] = "never"
    gathering.begin()
    assert ben.mirror.match.seats == (
        Seat("Red", "never"),
        Seat("Blue"),
        Seat("Amber", "always"),
        Seat("Ада"),
    )


def test_a_change_of_rules_takes_back_the_ready_marks(gathering):
    host, ada = gathering.open(), gathering.join("Ada")
    assert not host.seating.ready
    gathering.ready(ada)
    assert host.seating.ready
    host.seating.change_rules(teams := HouseRules(two_dice=True, partner=3))
    gathering.until(lambda: ada.roster.house == teams)
    assert not host.seating.ready and not ada.roster.at(1).ready


def test_a_seat_that_is_left_or_cleared_in_the_lobby_is_free_again(gathering, home):
    host, ada, ben = gathering.open(), gathering.join("Ada"), gathering.join("Ben")
    ada.close()
    host.remove(host.seating.holder(2))
    gathering.until(lambda: host.seating.room == 3 and ben.given_up)
    assert ben.parting is DisconnectReason.REMOVED
    ben.close()
    assert not list(home.glob("network/*"))


def test_each_way_of_being_turned_away_is_told_apart(gathering):
    invite = gathering.open(remote=2).invite
    assert (
        gathering.join(invite=invite._replace(fingerprint="a" * 52)).parting is DisconnectReason.FINGERPRINT
    )
    assert gathering.join(invite=invite._replace(secret="a" * 26)).parting is DisconnectReason.SECRET
    assert (
        RawClient(gathering).send_message(version="1.1", new="field").receive("farewell")["reason"]
        == "version"
    )
    assert gathering.join("Ada").roster.yours == [1]
    assert gathering.join("Ben", "Cy").parting is DisconnectReason.FULL
    gathering.begin()
    assert gathering.join("Di").parting is DisconnectReason.BEGUN
    assert list(gathering.host.log) == ["Ada (seat 1) joined."]


def test_nothing_is_sent_to_a_host_with_the_wrong_fingerprint(gathering):
    impostor, heard = Keys.generate(), []

    def answer():
        with impostor.tls().wrap_socket(listener.accept()[0], server_side=True) as client:
            heard.append(client.recv(100))

    with socket.create_server(HERE) as listener:
        (thread := threading.Thread(target=answer, daemon=True)).start()
        invite = Invite(Address(*listener.getsockname()), Keys.generate().fingerprint, impostor.secret)
        assert gathering.join("Ada", invite=invite).parting is DisconnectReason.FINGERPRINT
        thread.join()
    assert heard == [b""]


def test_only_tls_1_3_is_spoken(gathering):
    gathering.open()
    assert RawClient(gathering).socket.version() == "TLSv1.3"
    with pytest.raises(OSError):
        RawClient(gathering, newest=ssl.TLSVersion.TLSv1_2)


def test_a_closed_host_tells_its_guests_and_stops_listening(gathering):
    host, ada = gathering.open(), gathering.join("Ada")
    host.close()
    gathering.until(lambda: ada.given_up)
    io_thread.settle()
    assert (
        ada.parting is DisconnectReason.CLOSED
        and gathering.join("Ben").parting is DisconnectReason.UNREACHABLE
    )


def test_a_port_in_use_is_named_and_a_public_address_goes_in_the_invite(gathering):
    taken, seating = gathering.open().invite.address, Seating(HouseRules(), ["always"] * 4, 3)
    with pytest.raises(NetworkError, match=f"Cannot listen on {taken}"):
        Host(BOARD, seating, taken)
    (host := Host(BOARD, seating, HERE, Address("valley.example", 4000))).close()
    assert str(host.invite).startswith("mmv://valley.example:4000/")
