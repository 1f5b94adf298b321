"""How the planner plays each shipped level."""

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.grid.orders import Connect
from mmv_arcade.sim.town.painting import LayNetwork
from tools.town.planner import Plan

_MORE_WAYS = (
    *(LayNetwork("avenue", Tile(14, y), Tile(35, y)) for y in (9, 15, 21)),
    *(LayNetwork("avenue", Tile(x, 6), Tile(x, 24)) for x in (21, 28)),
)
_STRONGER_LINES = (
    Connect("pylon", Tile(29, 13), Tile(18, 10)),
    Connect("pylon", Tile(51, 13), Tile(11, 17)),
    Connect("pylon", Tile(11, 17), Tile(18, 10)),
)

PLANS = {
    "mill-meadow": Plan(Tile(14, 9)),
    "long-street": Plan(Tile(14, 15), opening=_MORE_WAYS, most_people=0),
    "two-banks": Plan(Tile(35, 12), industry_from=7),
    "downwind": Plan(Tile(21, 12), clears_the_air=True, most_people=3200),
    "the-long-frost": Plan(Tile(14, 12), opening=_STRONGER_LINES, kw_each=7, most_people=0),
    "ten-projects": Plan(Tile(21, 15), most_people=4500),
}
