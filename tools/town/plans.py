"""How the planner plays each shipped level."""

from mmv_arcade.engine.tiles import Tile
from tools.town.planner import Plan

PLANS = {
    "mill-meadow": Plan(Tile(14, 9)),
    "long-street": Plan(Tile(14, 12), industry_from=21),
    "two-banks": Plan(Tile(28, 12), industry_from=14),
    "downwind": Plan(Tile(21, 12), industry_from=14, clears_the_air=True),
    "the-long-frost": Plan(Tile(14, 12), industry_from=14, kw_each=6.5),
    "ten-projects": Plan(Tile(21, 15), industry_from=14),
}
