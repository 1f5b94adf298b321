"""The board game, through the window."""

import pytest
from arcade import key

from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.profile import save_slots
from mmv_arcade.saves.archive import Archive
from mmv_arcade.sim.board.orders import Maintain, Move, Repair, Roll
from mmv_arcade.sim.board.rules import HouseRules
from mmv_arcade.ui.render.effects.dice import SIDE, throw
from tests.ui.test_layout import check, tour


@pytest.fixture
def table(player, monkeypatch):
    """Ada and three bots, under Strategist."""
    monkeypatch.setattr("secrets.randbits", lambda bits: 5)
    player.click("Board game", "Name 1")
    player.type("Ada")
    player.click("Strategist", "Start")
    return player.screen.presenter


def answer(player, table):
    asked = table.answers[0]
    player.click(f"Move {asked.steps}" if isinstance(asked, Move) else type(asked).__name__)
    return type(asked)


def shows_the_true_state(table):
    report, shown = table.session.report(), table.shown
    held = [(one.stop, one.money, one.points, one.ally) for one in shown.seats.values()]
    true = [(one["tile"], one["money"], one["points"], one["ally"]) for one in report["players"]]
    return held == true and {str(number): seat for number, seat in shown.owners.items()} == report["owners"]


def test_a_whole_game_with_one_person_and_three_bots(player, table):
    player.resize(1024, 640)
    player.click("4x")
    asked = set()
    while not player.screen.modal:
        if table.answers:
            assert shows_the_true_state(table)
            check(player)
            asked.add(answer(player, table))
        player.wait(0.4)
        player.screen.refresh_ui()
    report = table.session.report()
    assert (
        asked >= {Roll, Move, Repair} and asked <= {Roll, Move, Repair, Maintain} and report["rounds"] == 20
    )
    assert player.sees(f"{' and '.join(map(table.shown.name, report['winners']))} win") and player.sees(
        "Before"
    )
    assert [points[20] for points in table.shown.points_by_round.values()] == [
        p["points"] for p in report["players"]
    ]
    check(player)

    tour(player, ["Watch the replay", "Seek"])
    watched = player.screen.presenter
    assert 8 <= watched.shown.round <= 12 and shows_the_true_state(watched)
    assert verify_replay(Archive(save_slots.replays()[0].path)).session.report() == report
    player.click("Play on from here", "Skip")
    assert player.screen.presenter.answers


def test_skipping_changes_nothing_but_the_wait(player, table):
    player.press(key.F5)
    for _ in range(8):
        answer(player, table)
        player.click("Skip")
    player.press(key.F9)
    slow = player.screen.presenter
    for _ in range(8):
        answer(player, slow)
        while not slow.answers:
            player.wait(0.5)
    assert slow is not table and slow.session.hash() == table.session.hash()
    assert slow.shown.log == table.shown.log


def test_a_game_resumes_in_mid_question_with_its_log(player, table):
    while not isinstance(table.answers[0], Repair):
        answer(player, table)
        player.click("Skip")
    player.click("Menu", "Title screen", "Continue")
    resumed = player.screen.presenter
    assert resumed.answers == table.answers and len(resumed.shown.log) == len(table.shown.log)
    assert player.sees("Cost") and player.sees("Reward") and player.sees("Fee")


def test_a_die_can_be_picked_on_the_board_and_tiles_tell_their_details(player, table):
    player.click("Roll", "Skip")
    steps = table.answers[1].steps
    player.point_at(table.shown.match.board.stops[7].at)
    assert player.sees("Traffic-signal malfunction") and player.sees("Tile 7")
    player.click(table.shown.match.board.stops[steps].at)
    assert table.session.orders[-1].order == Move(1, steps)


def test_setting_up(player):
    player.resize(1024, 640)
    tour(player, ["Board game", "Classic", "Next page", "Player 2", "Player 4", "Player 4", "Two dice"])
    tour(player, ["Teams from the start", "Team with 4", "Rules", "Back", "Start"])
    match = player.screen.presenter.shown.match
    assert (match.name, match.house) == ("Old Harbour", HouseRules(two_dice=True, partner=4))
    assert [seat.bot for seat in match.seats] == [None, "always", "always", None]


def test_the_district_grows_greener_as_it_is_repaired(player, table, monkeypatch):
    monkeypatch.setattr("mmv_arcade.ui.board.task_labels._label", lambda *_: None)  # they turn red

    def greenness():
        red, green, _ = player.look().crop((200, 250, 800, 500)).resize((1, 1)).getpixel((0, 0))
        return green - red

    before = greenness()
    table.shown.owners = {stop.number: 1 for stop in table.shown.match.board.stops if stop.facility}
    player.read()
    player.wait(1)
    assert greenness() > before + 6


@pytest.mark.parametrize("faces", [(face,) for face in range(1, 7)] + [(2, 5), (6, 6)])
def test_dice_tumble_and_come_to_rest_on_the_faces_that_were_drawn(faces):
    for seed in range(12):
        paths = throw(faces, seed)
        assert tuple(path[-1].face for path in paths) == faces
        assert all(abs(path[-1].y + SIDE / 2) < 1 and len({pose.face for pose in path}) > 1 for path in paths)
