"""Building and inspecting towns under the Living Valley's rules."""

from mmv_arcade.content.levels import read_level
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.economy.fuel import AutoBuy
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.routing.components import plants
from tests.making import level_text


def town(terrain, *parts, auto_buy=True):
    session = start(read_level('ruleset = "valley"\n' + level_text(terrain, *parts), "town.toml"))
    for plant in plants(session.world):
        if auto_buy and plant.burn:
            session.execute(AutoBuy(plant.at, on=True))
    return session


def field(width, height, edge="."):
    """Grass, with a last column of `edge`."""
    return " ".join(["." * (width - 1) + edge] * height)


def unit(kind, x, y, **bins):
    amounts = ", ".join(f"{name} = {amount}" for name, amount in bins.items())
    return f'[[unit]]\nkind = "{kind}"\nat = [{x}, {y}]\nbins = {{ {amounts} }}'


def paint(start, end, value=None, **what):
    ((key, name),) = what.items()
    amount = "" if value is None else f"\nvalue = {value}"
    return f'[[paint]]\n{key} = "{name}"\nfrom = {list(start)}\nto = {list(end)}{amount}'


def street(start, end):
    return f"{paint(start, end, network='Road')}\n{paint(start, end, network='Pipe')}"


def live(session, days):
    """Returns the report."""
    for _ in range(round(days * TICKS_PER_DAY)):
        session.step()
    return session.report()


def amount_at(session, name, x, y):
    land = session.world.resource(Layers)
    return int(land.maps[name.lower()][land.grid.of(Tile(x, y))])


def all_of(report, kind):
    return [found for found in report["units"] if found["kind"] == kind]
