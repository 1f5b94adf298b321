"""Makers, the labels, the tips, the chat and the rematch, through the window."""

from contextlib import closing

from arcade import key

from mmv_arcade.net.messages import Ready, Say
from mmv_arcade.sim.board.makers.facilities import sites
from tests.net.gathering import Gathering
from tests.ui.friend import answer, button_for
from tests.ui.test_board import shows_the_true_state
from tests.ui.test_layout import check, tour
from tests.ui.test_network import open_the_lobby, seat, see


def test_a_first_game_explains_itself_and_shows_the_true_state(player, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 11)
    player.resize(1024, 640)
    tour(player, ["Board game", "3 players", "Player 3", "Player 3", "Rules", "Back", "Start"])
    table, asked = player.screen.presenter, set()
    assert [one.bot for one in table.shown.match.seats] == [None, "smart", None]
    assert player.sees("The goal") and player.sees("$300 3")
    player.click("Got it")
    assert player.sees("Reading the board")
    while table.answers:
        assert shows_the_true_state(table) and table.shown.sites == sites(table.session.world)
        if (verb := table.answers[0].verb) not in asked:
            asked.add(verb)
            check(player)
            assert verb != "bid" or player.sees("Bid for a broken task")
            player.click(button_for(table.answers[0]))
        else:
            player.screen.reply(table.answers[0])
        table.skip()
    assert asked == {"roll", "move", "bid", "mend", "share", "upgrade", "offer", "accept"}
    player.wait(0.1)
    assert player.sees("wins!") and player.sees("Team total") and not player.window.settings.board_tips
    check(player)
    tour(player, ["Watch the replay", "Seek"])
    watched = player.screen.presenter
    assert shows_the_true_state(watched) and watched.shown.sites == sites(watched.session.world)


def test_a_game_resumes_in_mid_auction_with_the_bids_so_far(player, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 11)
    player.click("Board game", "Start")
    table = player.screen.presenter
    while not (table.shown.best_bid and table.answers):
        player.screen.reply(table.answers[0])
        table.skip()
    player.click("Menu", "Title screen", "Continue")
    resumed = player.screen.presenter
    assert resumed is not table and resumed.answers == table.answers
    assert resumed.shown.log == table.shown.log and resumed.shown.best_bid == table.shown.best_bid


def test_classic_has_team_totals_and_tips_that_can_be_turned_off_and_on(player):
    player.resize(1024, 640)
    tour(player, ["Board game", "Classic", "Teams from the start", "Start"])
    assert player.sees("Team total $1,150 0") and player.sees("Team total $1,300 0")
    player.click("No tips")
    assert not player.sees("The goal")
    tour(player, ["Menu", "Show tips"])
    assert player.sees("The goal")


def test_chat_and_a_rematch(player):
    player.resize(1024, 640)
    with closing(Gathering()) as others:
        invite = open_the_lobby(player, "Makers")
        player.click("Start")
        assert player.sees("needs two players")
        ben = seat(player, others, invite, "Ben")
        ben.stays = True
        ben.send(Say(text="{b}Hello %s"))
        ben.send(Ready(ready=True))
        see(player, others, "Everyone is ready")
        assert player.sees("Ben: {b}Hello %s")
        player.click("Start")
        see(player, others, "Red: your roll")
        tour(player, ["Chat"])
        player.type("s1 good luck")
        player.press(key.ENTER)
        see(player, others, "Red: s1 good luck")
        assert player.sees("Red: your roll")

        first = player.screen
        others.until(lambda: answer(player) or player.wait(0.05) or (first.modal and ben.proven), [ben])
        ben.send(Ready(ready=True))
        see(player, others, "Ben wants a rematch")
        player.click("Rematch")
        see(player, others, "Round 1 of")
        assert player.screen is not first and len(player.screen.presenter.shown.seats) == 2
    player.window.show_title()
