"""A friend at a second real window, who joins by the menus, plays to the end, and prints the game's hash."""

import sys

from mmv_arcade.sim.board.orders import Move
from mmv_arcade.ui.app.window import GameWindow
from tests.ui.seeing import wait_for
from tests.ui.test_layout import check
from tools.player import Player


def answer(player):
    """Give the first answer, if one is asked for at this window."""
    player.screen.command("skip")
    if answers := player.screen.presenter.answers:
        player.click(
            f"Move {answers[0].steps}" if isinstance(answers[0], Move) else type(answers[0]).__name__
        )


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
