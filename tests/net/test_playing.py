"""Playing, verifying and reconnecting."""

import os
import zipfile
from dataclasses import replace

import pytest

from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.net import autosave, headless, io_thread, messages
from mmv_arcade.net.addresses import Address
from mmv_arcade.net.disconnects import DisconnectReason, NetworkError, ProtocolError
from mmv_arcade.net.host import Host
from mmv_arcade.net.host_game import HostGame, commitment_of
from mmv_arcade.net.messages import Began, Finished, Roster, RosterSeat
from mmv_arcade.net.private_files import private_files
from mmv_arcade.net.replays import save_replay
from mmv_arcade.net.replica import Replica
from mmv_arcade.saves.archive import Archive
from mmv_arcade.sim.board.orders import Roll, offered
from mmv_arcade.sim.board.rules import HouseRules, Match, Seat
from tests.net.gathering import BOARD, ROUNDS


def ticks(guest):
    return guest.mirror.session.tick


def test_the_seed_is_told_only_at_the_end_and_the_replay_verifies(gathering, monkeypatch, home):
    sent, write = [], messages.write
    monkeypatch.setattr(messages, "write", lambda message: sent.append(message) or write(message))
    host = gathering.open(preset="strategist")
    pair, cy = gathering.join("Ada", "Ben"), gathering.join("Cy")
    gathering.begin()
    gathering.finish(pair, cy)

    seed = host.umpire.match.seed
    assert seed.bit_length() > 64 and {type(one) for one in sent if str(seed) in str(one)} == {Finished}
    assert {order.seat for _, order, _ in cy.proven.orders} == {1, 2, 3, 4}
    replay = save_replay(cy.proven)
    assert verify_replay(Archive(replay)).session.report() == host.umpire.session.report()
    with zipfile.ZipFile(replay) as archive:
        inside = b"".join(map(archive.read, archive.namelist())).decode()
    assert not any(key in inside for key in (host.invite.secret, "KEY", host.seating.members[0].token))
    host.close()
    assert not list(home.glob("network/*"))


def test_two_who_share_an_account_each_come_back_to_their_own_seat(gathering):
    host, ada, ben = gathering.open(), gathering.join("Ada"), gathering.join("Ben")
    gathering.begin()
    gathering.until(lambda: ticks(ada) > 12, playing=[ada, ben])
    ada.close()
    ben.close()
    gathering.until(lambda: not any(member.line for member in host.seating.members))
    ada, ben = gathering.join("Ada"), gathering.join()
    gathering.until(
        lambda: ada.mirror and ben.mirror and ticks(ada) == ticks(ben) == host.umpire.session.tick
    )
    assert (ada.roster.yours, ben.roster.yours) == ([1], [2])
    assert ada.mirror.session.hash() == host.umpire.session.hash() and ada.mirror.missed
    gathering.finish(ada, ben)


def test_a_bot_plays_until_the_player_comes_back(gathering):
    host, ada, ben = gathering.open(), gathering.join("Ada"), gathering.join("Ben")
    gathering.begin()
    host.hand_to_a_bot(host.seating.holder(1))
    gathering.until(lambda: ticks(ben) > 12 and ada.given_up, playing=[ben])
    assert ada.parting is DisconnectReason.HANDED_OVER and ben.roster.at(1).covered
    ada.call_again()
    gathering.until(lambda: ada.answers and not ben.roster.at(1).covered, playing=[ben])
    gathering.finish(ada, ben)


def test_a_host_that_leaves_resumes_from_a_private_file(gathering):
    host, ada = gathering.open(), gathering.join("Ada")
    gathering.begin()
    gathering.until(lambda: ticks(ada) > 12, playing=[ada])
    gathering.until(lambda: ada.answers)
    host.close()
    gathering.host = None
    gathering.until(lambda: ada.parting)
    io_thread.settle()
    (path,) = autosave.unfinished()
    assert ada.parting is DisconnectReason.ADJOURNED and not ada.given_up
    assert os.name == "nt" or not any(file.stat().st_mode & 0o077 for file in (path, path.parent))

    gathering.host = Host.resume(autosave.read(path))
    assert (gathering.host.invite, gathering.host.umpire.played) == (host.invite, host.umpire.played)
    gathering.finish(ada)
    path.write_bytes(path.read_bytes().replace(b"table.json", b"fable.json"))
    with pytest.raises(BadFile, match="altered"):
        autosave.read(path)


def leave_a_game(gathering, name):
    host = gathering.open()
    gathering.join(name)
    gathering.begin()
    return host


def test_a_hosted_game_is_offered_once_its_host_has_gone_whatever_the_clock_says(gathering):
    host = leave_a_game(gathering, "Ada")
    (path,) = private_files(autosave.SUFFIX)
    assert autosave.unfinished() == []
    with pytest.raises(NetworkError, match="is hosting that game now"):
        Host.resume(autosave.read(path)._replace(listening=Address("127.0.0.1", 0)))

    host.close()
    gathering.host = None
    os.utime(path, (0, 0))
    assert autosave.unfinished() == [path] and "round 1: Ada" in autosave.describe(path)


def test_a_folder_that_cannot_be_written_costs_only_the_saves(gathering, home):
    home.write_text("a file, where the folder should be")
    host, ada = gathering.open(), gathering.join("Ada")
    gathering.begin()
    gathering.finish(ada)
    assert "cannot be autosaved" in host.trouble and "cannot rejoin" in ada.complaints[0]


def test_a_headless_host_does_not_wait_for_ever(gathering):
    host, gone, idle = gathering.open(remote=2), gathering.join("Gone"), gathering.join("Idle")
    gathering.begin()
    gone.close()
    said = []
    assert headless.host_game(host, 0.01, said.append).report()["rounds"] == ROUNDS
    assert {f"A bot is playing for {who}." for who in ("Gone (seat 1)", "Idle (seat 2)")} <= set(said)
    gathering.until(lambda: idle.parting is DisconnectReason.HANDED_OVER)


def test_a_headless_guest_does_not_wait_for_ever(gathering):
    host, ada = gathering.open(), gathering.join("Ada")
    gathering.begin()
    host.close()
    with pytest.raises(NetworkError, match=r"can resume the game|connection to the host was lost"):
        headless.play_seat(ada, "always", 0.2, print)


def test_a_guest_stops_at_the_first_turn_on_which_the_host_differs(gathering):
    host, ada = gathering.open(), gathering.join("Ada")
    gathering.begin()
    host.umpire.play(Roll(1))
    host.umpire.played[0] = host.umpire.played[0].model_copy(update={"hash": "0" * 64})
    gathering.until(lambda: ada.given_up and not host.seating.members[0].line)
    assert ada.parting is DisconnectReason.DISAGREED and not ada.mirror.events


@pytest.mark.parametrize(("rolled_from", "told"), [(2, 2), (2, 1), (1, 1)])
def test_the_dice_must_be_those_of_the_seed_that_was_committed_to(rolled_from, told):
    match = Match(BOARD, (Seat("Bot", "always"),) * 4, HouseRules(), seed=1)
    roster = Roster(places=(RosterSeat(name="Bot", bot="always"),) * 4, room=0, **match.house._asdict())
    umpire, mirror = (
        HostGame(replace(match, seed=rolled_from)),
        Replica(BOARD, roster, Began(pledge=commitment_of(1), ticks=0)),
    )
    while not umpire.over:
        umpire.play(offered(umpire.session.world)[0])
        mirror.follow(umpire.played[-1])
    if rolled_from == 1:
        assert mirror.verify(told).setup == match
    else:
        with pytest.raises(ProtocolError):
            mirror.verify(told)
