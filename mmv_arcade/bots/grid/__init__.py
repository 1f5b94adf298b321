"""The bot for the live grid. It gives the player's own orders, and knows only the past and the forecast."""

from mmv_arcade.bots.grid.planner import next_plan
from mmv_arcade.bots.grid.plans import Proposal, Style
from mmv_arcade.bots.grid.player import play, solve
from mmv_arcade.bots.grid.racing import solve_race

VERSION = 2  # raise it with any change to the bot's play: cached pars are keyed by it

__all__ = ["VERSION", "Proposal", "Style", "next_plan", "play", "solve", "solve_race"]
