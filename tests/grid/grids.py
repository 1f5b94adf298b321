"""Small live grids, and ways to read them."""

from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.weather.calendar import TICKS_PER_HOUR
from tests.making import game

RULES = """
[rules]
incidents = false
growth = 0
countdown_hours = 0
perks = false
plant.cheap = { new = true, output = 20, running_cost = 30 }
plant.dear = { new = true, output = 20, running_cost = 90 }
plant.slow = { new = true, output = 20, running_cost = 30, ramp = 10 }
line.wire = { new = true, capacity = 500 }
line.thin = { new = true, capacity = 6 }
"""


def town(x, demand=10, profile="flat", y=0):
    return f'[[city]]\nat = [{x}, {y}]\ndemand = {demand}\nprofile = "{profile}"'


def line(start, end, kind="wire"):
    return f'[[line]]\nkind = "{kind}"\nfrom = [{start}, 0]\nto = [{end}, 0]'


def grid(*parts, terrain="..........", weather="sun = [0]", rules="", hours=1, **keys):
    parts = *parts, f"[weather]\n{weather}", "[start]\nmoney = 10000000", RULES + rules
    return game(terrain, *parts, ticks=hours * TICKS_PER_HOUR, ruleset="grid", **keys)


def play(session, hours):
    """Returns the summaries of those hours."""
    for _ in range(hours * TICKS_PER_HOUR):
        session.step()
    return session.world.resource(GridLog).summaries[-hours:]


def latest(session):
    return session.report()["grid"]
