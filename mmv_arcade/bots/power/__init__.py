"""The bot that plays power levels: it plans on a quick model of the valley, then plays with real orders."""

from mmv_arcade.bots.power.hints import Hint, hint
from mmv_arcade.bots.power.solver import Solution, solve

VERSION = 1  # raise it whenever the bot's play changes, since pars are kept by it

__all__ = ["VERSION", "Hint", "Solution", "hint", "solve"]
