"""Small levels with traffic: depots that send crates, and stalls that take them."""

import random

from mmv_arcade.engine.session import StampedOrder
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Build, Scrap
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.town.painting import Clear, LayNetwork
from tests.making import level, road, unit


def script(capacity=10, pace=1, each_tick=1000, options=""):
    return f"""
    network Road cost 0 capacity {capacity} bridge 7
    network Avenue cost 0 joins Road capacity {3 * capacity}
    agent Van ticksPerTile {pace}
    unit Depot
        bin Crates capacity 1000000
        bin Took capacity 100000
        cost 0
        rules send
    end
    unit Stall
        bin Crates capacity 1000000
        sink Market Crates
        cost 0
    end
    unit Kiosk like Stall
        bin Crates capacity 9
    end
    unitRule send
        applyCount 1 {each_tick}
        options -sendTo Market -via Van -using Road -timeInto Took {options}
        Crates in 1
        agent Crates out 1
    end
    """


def avenue(start, end):
    return road(start, end).replace("Road", "Avenue")


def crates(session):
    """In each unit, and on the road."""
    report = session.report()
    return [one["bins"]["Crates"] for one in report["units"]], report["agents"]["carrying"]["Crates"]


def random_jam(seed, changes=0):
    """A fresh session with crossing streets and far too many vans, and orders that cut and mend it."""
    luck, side = random.Random(seed), 9
    streets = [road((0, y), (side - 1, y)) for y in (1, 4, 7)] + [
        road((x, 0), (x, side - 1)) for x in (1, 4, 7)
    ]
    streets.append(avenue((1, 4), (luck.randrange(1, side), 4)))
    plots = [(x, y) for x in range(side) for y in range(side) if x % 3 != 1 and y % 3 != 1]
    sites = luck.sample(plots, 14)
    units = [unit("Depot", *site, Crates=luck.randrange(60)) for site in sites[:7]]
    units += [unit("Stall", *sites[7]), *(unit("Kiosk", *site) for site in sites[8:])]
    rules = script(luck.choice((1, 4, 7, 10, 25)), luck.choice((1, 1, 3)), luck.choice((1, 3, 30)))
    orders = []
    for tick in sorted(luck.sample(range(1, 120), changes)):
        tile = Tile(luck.choice((1, 4, 7)), luck.randrange(side))
        choices = (
            Clear(tile, tile),
            LayNetwork("road", Tile(tile.x, 0), tile),
            LayNetwork("avenue", tile, Tile(0, tile.y)),
        )
        site = Tile(*luck.choice(sites[7:]))
        orders.append(StampedOrder(tick, luck.choice((*choices, Scrap(site), Build("kiosk", site)))))
    return start(level(("." * side + " ") * side, *units, *streets, script=rules)), orders
