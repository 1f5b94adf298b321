"""The bot for the live grid. It gives the player's own orders, and knows only the past and the forecast."""

from mmv_arcade.bots.grid.planner import next_plan
from mmv_arcade.bots.grid.plans import Proposal, Style
from mmv_arcade.bots.grid.player import play, solve

__all__ = ["Proposal", "Style", "next_plan", "play", "solve"]
