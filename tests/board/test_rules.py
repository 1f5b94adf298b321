import json
from dataclasses import replace
from pathlib import Path

import pytest

from mmv_arcade.bots.board import always, play_out, smart
from mmv_arcade.content.shipped import find_level
from mmv_arcade.engine.orders import MalformedOrder, Refusal
from mmv_arcade.sim.board import events
from mmv_arcade.sim.board.dice import Dice
from mmv_arcade.sim.board.funds import funds
from mmv_arcade.sim.board.mode import is_over, start_match
from mmv_arcade.sim.board.orders import Decline, Maintain, Move, Repair, Roll, offered
from mmv_arcade.sim.board.rules import PRESETS, SEATS, HouseRules, Seat
from mmv_arcade.sim.board.scoring import DecidedBy, result
from mmv_arcade.sim.board.turns import Turn
from tests.making import match

BOARD = find_level("makers-valley").read_text(encoding="utf-8")


def turns(session, count):
    """Play whole turns, saying yes to everything. Returns what happened."""
    happened = []
    while sum(isinstance(one, events.TurnBegan | events.Ended) for one in happened) < count:
        happened += events.board_events(session.execute(always(session.world)) + session.step())
    return happened


def standing_on(stops, faces, **changes):
    session = start_match(match(faces=faces, **changes))
    for seat, stop in stops.items():
        funds(session.world)[seat].pawn.stop = stop
    return session


def set_fund(session, seat, money, points):
    fund = funds(session.world)[seat]
    fund.table.restore(fund.money_bin, money)
    fund.table.restore(fund.points_bin, points)


def column(session, key):
    return [player[key] for player in session.report()["players"]]


def test_a_task_that_cannot_be_afforded_costs_money_a_point_and_the_next_turn():
    session = standing_on({1: 0, 2: 24, 3: 24, 4: 24}, (3, 1, 1, 1))
    set_fund(session, 1, 30, 0)
    happened = turns(session, 4)
    assert (column(session, "money")[0], column(session, "points")[0]) == (0, 0)
    assert happened[-2:] == [events.TurnMissed(1, 2), events.TurnBegan(2, 2)]


def test_a_visitor_pays_the_fee_or_all_that_they_have_even_to_an_ally():
    session = standing_on({}, (3, 3, 3), house=HouseRules(partner=2))
    set_fund(session, 3, 20, 0)
    turns(session, 3)
    assert column(session, "money") == [500 - 100 + 50 + 20, 575 - 50, 0, 725]


@pytest.mark.parametrize(("face", "ally"), [(1, 3), (2, 3), (3, 4), (4, 4), (5, 1), (6, 1)])
def test_the_die_finds_an_ally_among_the_seats_that_follow(face, ally):
    session = standing_on({1: 24, 2: 7}, (1, 1, face))
    turns(session, 2)
    assert column(session, "ally")[1] == ally and column(session, "ally").count(None) == 2
    assert sum(column(session, "money")) == 2450 + 200


def test_the_rest_are_paired_without_the_bonus():
    session = standing_on({1: 7}, (1, 1), house=HouseRules(pair_the_rest=True))
    turns(session, 1)
    assert (column(session, "ally"), column(session, "money")) == ([2, 1, 4, 3], [600, 675, 650, 725])


def test_teams_from_the_start_leave_cooperation_nothing_to_do():
    session = standing_on({1: 7}, (1,), house=HouseRules(partner=3))
    turns(session, 1)
    assert (column(session, "ally"), column(session, "money")) == ([3, 4, 1, 2], [500, 575, 650, 725])


@pytest.mark.parametrize(("before", "after"), [(4, 5), (5, 4)])
def test_feedback(before, after):
    session = standing_on({1: 15}, (1,))
    set_fund(session, 1, 0, before)
    turns(session, 1)
    assert column(session, "points")[0] == after


def test_two_dice_offer_either_and_a_double_asks_nothing():
    session = standing_on({2: 23}, (6, 3, 2, 2), house=HouseRules(two_dice=True))
    session.execute(Roll(1))
    session.step()
    assert offered(session.world) == [Move(1, 6), Move(1, 3)]
    for order in (Move(1, 3), Decline(1), Roll(2)):
        session.execute(order)
        session.step()
    assert column(session, "tile")[:2] == [3, 0] and offered(session.world) == [Roll(3)]


@pytest.mark.parametrize(
    ("held", "winners", "decided_by"),
    [
        ([(0, 9), (900, 8), (0, 0), (0, 0)], [1], DecidedBy.POINTS),
        ([(1, 9), (2, 9), (900, 0), (0, 0)], [2], DecidedBy.MONEY),
        ([(5, 9), (4, 9), (0, 0), (5, 9)], [1, 4], DecidedBy.DRAW),
    ],
)
def test_points_then_money_then_a_draw(held, winners, decided_by):
    session = start_match(match())
    for seat, (money, points) in zip(SEATS, held, strict=True):
        set_fund(session, seat, money, points)
    assert result(session.world)[1:] == (winners, decided_by)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_not_offered_is_refused_and_changes_nothing(seed):
    session = start_match(match(seed=seed, house=PRESETS["strategist"]))
    every = [order(seat) for seat in SEATS for order in (Roll, Repair, Maintain, Decline)]
    every += [Move(seat, steps) for seat in SEATS for steps in range(1, 8)]
    with pytest.raises(MalformedOrder):
        session.execute(Move(1, 0))
    while True:
        before, turn = session.hash(), session.world.resource(Turn)
        for order in set(every) - set(offered(session.world)):
            refusal = session.execute(order)
            reason = (
                "over"
                if is_over(session.world)
                else "not_offered"
                if order.seat == turn.seat
                else "out_of_turn"
            )
            assert isinstance(refusal, Refusal) and refusal.reason == reason
        assert session.hash() == before
        if is_over(session.world):
            break
        session.execute(always(session.world))
        session.step()
        assert min(column(session, "money") + column(session, "points")) >= 0


def test_the_smart_bot_answers_alike_whatever_the_dice_to_come():
    past, answers = (3, 5, 2, 6, 1, 4) * 9, []
    for future in (1, 6):
        session = start_match(match(faces=past + (future,) * 200, house=PRESETS["strategist"]))
        while session.world.resource(Dice).thrown < len(past) - 3:
            session.execute(smart(session.world))
            session.step()
        answers.append(session.orders)
    assert answers[0] == answers[1] and any(isinstance(stamped.order, Move) for stamped in answers[0])


def test_the_smart_bot_wins_most_strategist_games():
    seats, wins = (Seat("", "always"), Seat("", "always"), Seat("", "smart"), Seat("", "always")), 0
    for seed in range(100):
        play_out(session := start_match(replace(match(seed=seed, house=PRESETS["strategist"]), seats=seats)))
        wins += 3 in result(session.world).winners
    assert wins >= 70


def test_stats_count_the_games_that_run_plays(cli):
    games = [json.loads(cli("board", "run", "old-harbour", "--seed", n, "--json").stdout) for n in range(5)]
    rates = [sum(seat in game["winners"] for game in games) / 5 for seat in SEATS]
    assert json.loads(cli("board", "stats", "old-harbour", "--games", 5, "--json").stdout) == {
        "games": 5,
        "win_rate": rates,
    }
    assert {game["rounds"] for game in games} == {14}


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        ("1 2 3", "dice: the dice ran out in round 1, on seat 3's turn"),
        ("1 2\n 3,4", 'dice:2:2: "3,4" is not a face'),
    ],
)
def test_wrong_dice_are_named(cli, faces, said):
    Path("dice").write_text(faces)
    outcome = cli("board", "run", "--dice", "dice")
    assert outcome.exit_code == 1 and said in outcome.stderr


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("rounds = 20", "rounds = 0", "board.rounds must be at least 1"),
        ("[500, 575, 650, 725]", "[500]", "must list 4 amounts"),
        ('    { name = "Reward Funds", money = 200 },\n', "", "event must list 6 results"),
        ('kind = "start"', 'kind = "task"', "tile 0 is a task, so it needs a facility"),
        ('model = "garden"', 'model = "gardn"', 'did you mean "garden"'),
        ("at = [12, 12]", "at = [6, 7]", "tile 0 stands on water"),
        ("at = [12, 12]", "at = [99, 0]", "tile 0 is off the map"),
        ("at = [10, 13]", "at = [12, 12]", "tile 1 overlaps tile 0"),
        ("format = 1", "format = 2", "newer than the game"),
    ],
)
def test_a_wrong_board_gets_its_place_and_cause(cli, old, new, said):
    Path("board").write_text(BOARD.replace(old, new), encoding="utf-8")
    outcome = cli("board", "run", "board")
    assert outcome.exit_code == 1 and said in outcome.stderr and outcome.stderr.split(":")[1].isdigit()
