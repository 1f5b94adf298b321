"""The rules of Makers, its smart bot and its commands."""

import json
import random
from dataclasses import replace

import pytest

from mmv_arcade.bots.board import always, smart
from mmv_arcade.bots.board.statistics import Tally
from mmv_arcade.engine.orders import MalformedOrder, Refusal
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Save, pack_save, read_save
from mmv_arcade.sim.board.funds import funds, gain
from mmv_arcade.sim.board.makers.draft import DiceDraft
from mmv_arcade.sim.board.makers.facilities import site_at, wear
from mmv_arcade.sim.board.makers.orders import AcceptAlliance, Bid, Mend, Offer, Pass, Share, UpgradeFacility
from mmv_arcade.sim.board.mode import is_over, start_match
from mmv_arcade.sim.board.orders import Move, Repair, Roll, offered
from mmv_arcade.sim.board.rules import PRESETS
from mmv_arcade.sim.board.scoring import DecidedBy, result
from tests.making import edited, match, members_of

MAKERS = PRESETS["makers"]


def play(session, *orders):
    for order in orders:
        assert not isinstance(session.execute(order), Refusal), (order, offered(session.world))
        session.step()
    return session


def table(*faces, players=3):
    """A game whose first dice have been rolled."""
    return play(start_match(match(house=MAKERS, faces=faces, players=players)), Roll(1))


def held(session):
    return [(fund.money, fund.points) for fund in funds(session.world).values()]


def dump_owned_by_seat_1(*later):
    """Tile 3 costs $100, scores 1, has a fee of $50 and wears on a 1. Seat 2 is to move, and has a 3."""
    return play(table(3, 3, 3, 1, *later), Move(1, 3), Pass(2), Pass(3), Bid(1, 100))


def test_the_pips_pick_who_starts_and_each_takes_a_die_from_the_rest():
    session = table(1, 2, 2, 6, 2)
    assert offered(session.world) == [Move(2, 1), Move(2, 2), Move(2, 6)]
    assert offered(play(session, Move(2, 1)).world) == [Move(3, 2), Move(3, 6)]


def test_when_all_the_dice_are_alike_one_is_turned_over():
    assert offered(table(1, 1, 1, 1).world) == [Move(1, 1), Move(1, 6)]


def test_an_auction_goes_once_round_and_the_mover_need_only_match():
    session = play(table(3, 3, 3, 1), Move(1, 3))
    assert offered(session.world) == [Bid(2, 100), Bid(2, 150), Bid(2, 200), Pass(2)]
    assert session.execute(Bid(2, 101)).reason == "not_offered"
    assert session.execute(Bid(1, 100)).reason == "out_of_turn"
    assert offered(play(session, Bid(2, 200)).world)[0] == Bid(3, 250)
    assert offered(play(session, Bid(3, 300)).world) == [Bid(1, 300), Pass(1)]
    assert held(play(session.fork(), Bid(1, 300))) == [(200, 1), (500, 0), (500, 0)]
    assert held(play(session, Pass(1))) == [(500, 0), (500, 0), (200, 1)]
    assert site_at(session.world, 3)[2:] == (3, 1, False)


def test_nobody_loses_anything_for_being_too_poor_to_bid():
    session = table(3, 3, 3, 1)
    for seat in (1, 2, 3):
        gain(session.world, seat, money=-480, points=2)
    assert held(play(session, Move(1, 3))) == [(20, 2)] * 3 and offered(session.world)[0] == Move(2, 3)


def test_fees_wear_the_order_of_play_and_income():
    session = play(dump_owned_by_seat_1(), Move(2, 3))
    assert held(session) == [(450, 1), (450, 0), (500, 0)]
    play(session, Move(3, 3))  # and leaves the 1
    assert site_at(session.world, 3).worn and session.report()["well_being"] == 3
    assert session.world.resource(DiceDraft).order == (2, 3, 1) and offered(session.world) == [Roll(2)]
    assert held(session) == [(500 + 25, 1), (450 + 25 + 75, 0), (450 + 25, 0)]
    wear(session.world, 1)
    assert site_at(session.world, 3)[2:] == (None, 0, False)


def test_a_sound_facility_pays_rent():
    session = play(dump_owned_by_seat_1(2), Move(2, 3), Move(3, 1))
    assert held(session)[0] == (450 + 25 + 10, 1)


@pytest.mark.parametrize(
    ("answer", "owner", "money"), [(Share(1), 1, [350, 450]), (Pass(1), 2, [400, 400]), (None, 2, [49, 400])]
)
def test_an_owner_shares_a_mend_or_hands_the_facility_over(answer, owner, money):
    session = dump_owned_by_seat_1()
    wear(session.world, 1)
    gain(session.world, 1, money=0 if answer else -351)
    play(session, Move(2, 3), Mend(2), *filter(None, [answer]))
    assert site_at(session.world, 3)[2:] == (owner, 1, False)
    assert held(session)[:2] == [(money[0], 1), (money[1], 1)]


def test_an_alliance_pays_both_if_it_is_accepted():
    session = dump_owned_by_seat_1()
    funds(session.world)[2].pawn.stop = 5
    assert offered(play(session, Move(2, 3)).world) == [Offer(2, 3), Offer(2, 1), Pass(2)]
    assert held(play(session.fork(), Offer(2, 1), Pass(1))) == held(session)
    assert held(play(session, Offer(2, 1), AcceptAlliance(1))) == [(500, 1), (600, 0), (500, 0)]
    assert [player["ally"] for player in session.report()["players"]] == [2, 1, None]


def test_an_ally_pays_no_fee_and_scores_the_upgrade_but_only_one_wins():
    session = dump_owned_by_seat_1()
    funds(session.world)[1].pawn.ally, funds(session.world)[2].pawn.ally = 2, 1
    assert held(play(session, Move(2, 3), UpgradeFacility(2)))[:2] == [(400, 1), (400, 1)]
    assert site_at(session.world, 3).rent == 20 and site_at(session.world, 3).owner == 1
    assert result(session.world)[1:] == ([2], DecidedBy.ORDER)


def test_an_order_of_another_preset_is_malformed():
    with pytest.raises(MalformedOrder):
        table(1, 2, 3, 4).execute(Repair(1))
    with pytest.raises(MalformedOrder):
        start_match(match()).execute(Pass(1))


@pytest.mark.parametrize(("players", "rounds"), [(2, 20), (3, 20), (4, 15)])
def test_every_turn_has_a_choice_and_every_question_survives_a_save(players, rounds):
    luck, moves, saved = random.Random(players), 0, set()
    session = start_match(match(house=MAKERS, seed=players, players=players))
    while answers := offered(session.world):
        assert len(answers) > 1 or isinstance(answers[0], Roll)
        moves += isinstance(answers[0], Move)
        if type(answers[0]) not in saved:
            saved.add(type(answers[0]))
            session = read_save(Archive("save", pack_save(Save(session)))).session
            assert offered(session.world) == answers
        play(session, luck.choice(answers))
    assert is_over(session.world) and moves == players * rounds and len(session.report()["winners"]) == 1
    assert read_save(Archive("save", pack_save(Save(session)))).session.report() == session.report()


@pytest.mark.parametrize(
    ("member", "old", "new", "cause"),
    [
        ("state.jsonl", '"done": 0', '"done": 3', "could not have been played"),
        ("state.jsonl", '"phase": "pick"', '"phase": "bid"', "could not have been played"),
        ("match.json", '"makers": true', '"makers": false', "need 4 seats"),
        ("match.json", '"two_dice": false', '"two_dice": true', "no other house rule"),
    ],
)
def test_a_save_that_could_not_have_been_played_is_refused(member, old, new, cause):
    with pytest.raises(BadFile, match=cause):
        read_save(Archive("save", edited(pack_save(Save(table(1, 2, 3, 4))), member, old, new)))


def test_a_classic_save_says_nothing_of_makers():
    assert b"makers" not in members_of(pack_save(Save(start_match(match()))))["match.json"]


def test_smart_wins_most_games_against_always():
    tally = Tally([smart, always, always, always])
    for seed in range(40):
        tally.play(match(house=MAKERS, seed=seed))
    assert tally.wins[1] >= 22 and min(tally.report()["choices"]) >= 25


def test_smart_cannot_see_the_seed():
    session = start_match(setup := match(house=MAKERS, seed=4))
    while offered(session.world):
        blind = session.world.fork()
        blind.set_resources(replace(setup, seed=5))
        assert smart(blind) == smart(session.world)
        play(session, smart(blind))


def test_the_commands_take_two_to_four_bots(cli):
    options = "--preset", "makers", "--bots", "smart,never", "--json"
    report = json.loads(cli("board", "run", *options).stdout)
    stats = json.loads(cli("board", "stats", "--games", 1, *options).stdout)
    assert stats["win_rate"] == [float(seat in report["winners"]) for seat in (1, 2)]
    assert len(report["players"]) == 2 and min(stats["choices"]) >= 20
    assert "Choices" in cli("board", "stats", "--games", 1, *options[:-1]).stdout
    assert "2 to 4 bots" in cli("board", "run", "--preset", "makers", "--bots", "smart").stderr
    assert "name 4 bots" in cli("board", "run", "--bots", "smart,never").stderr
    assert "do not go with" in cli("board", "run", "--preset", "makers", "--two-dice").stderr
