"""The bot for power levels: it plans on a fast model of the game, then plays the plan with real orders."""

from mmv_arcade.bots.power.hints import Hint, hint
from mmv_arcade.bots.power.solver import Solution, solve

VERSION = 1  # raise it whenever the bot's play changes, since cached pars are keyed by it

__all__ = ["VERSION", "Hint", "Solution", "hint", "solve"]
