"""A friend at a second real window, who joins by the menus, plays to the end, and prints the game's hash."""

import sys
from dataclasses import astuple

from mmv_arcade.ui.app.window import GameWindow
from tests.ui.seeing import wait_for
from tests.ui.test_layout import check
from tools.player import Player


def button_for(order):
    """Such as "Roll", "Move 3" or "Bid 200"."""
    return " ".join([order.verb.capitalize(), *map(str, astuple(order)[1:])])


def answer(player):
    """Give the first answer, if one is asked for at this window."""
    player.screen.command("skip")
    if answers := player.screen.presenter.answers:
        player.click(button_for(answers[0]))


def play_to_the_end(player):
    wait_for(player, lambda: player.sees("Watch the replay") if player.screen.modal else answer(player))


if __name__ == "__main__":
    player = Player(GameWindow(1024, 640))
    player.window.show_title()
    player.click("Board game", "Join a game")
    player.type(sys.argv[1])
    player.click("Name")
    player.type("Ben")
    player.click("Join")
    wait_for(player, lambda: player.sees("The lobby"))
    check(player)
    player.click("I am ready")
    wait_for(player, lambda: player.sees("Round 1"))
    play_to_the_end(player)
    print(player.screen.net_session.guest.proven.hash())
    player.window.on_close()
