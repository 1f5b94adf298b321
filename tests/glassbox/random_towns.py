"""Small random scripts, levels and orders, in which amounts are tight enough for rules to contend."""

import random
from typing import NamedTuple

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Build, Scrap, Switch, Upgrade
from mmv_arcade.sim.economy.fuel import BuyFuel
from mmv_arcade.sim.town.painting import Clear, LayNetwork, PaintZone
from tests.glassbox.designs import Design, Kind, Rule, Store, Trip
from tests.making import level

GOODS, GLOBALS, MAPS = ["coal", "logs"], ["grants", "logs"], ["smoke", "logs"]
NETWORKS, PACES, ZONES = ["road", "rail"], {"cart": 4, "van": 1}, ["east", "west"]
UNITS, DESTINATIONS = ["mill", "shop", "hut"], ["near", "far"]
OWNED = {"local": ["tier", "active", "powered"], "global": ["level", "daylight", "poweroutput", "powerused"]}
TESTS = ["atLeast", "atMost", "greater", "less", "is"]
WIDTH, HEIGHT = 9, 6

RULES = """
[rules]
tank_days = {tank_days}
city.cost = 0
plant.coal = {{ base_cost = 0, cost = 0, burn = 3, output = 3, penalty = 700 }}
fuel.coal.price = 0
"""


class Town(NamedTuple):
    design: Design
    rows: list[str]
    level: object
    orders: list[list[object]]  # by tick


def random_town(seed, ticks, only_carrying=False):
    """With `only_carrying`, no rule makes or uses up anything."""
    rng = random.Random(seed)
    rules = [
        _carrying(rng, f"r{n}") if only_carrying else _rule(rng, f"r{n}") for n in range(rng.randint(3, 7))
    ]
    if not only_carrying:
        rules += rng.choice((_rationed, _relaying, _settling))(rng)
    design = _design(rng, rules)
    rows = ["".join(rng.choices(".:T~", (30, 3, 1, 1), k=WIDTH)) for _ in range(HEIGHT)]
    tables = RULES.format(tank_days=rng.choice((0, 2, 2))), f"[start]\nmoney = {rng.choice((0, 9, 60))}"
    made = level(" ".join(rows), *tables, script="\n".join(design.written()), seed=seed)
    return Town(design, rows, made, _orders(rng, ticks))


def _design(rng, rules):
    for index, rule in enumerate(rules):
        others = [other.name for other in rules[:index] if other.block == rule.block]
        rule.chains = {
            key: rng.choice(others) for key in ("onFail", "onSuccess") if others and rng.random() < 0.4
        }
    rng.shuffle(rules)

    def listed(block):
        return [rule.name for rule in rules if rule.block == block and rng.random() < 0.7]

    def kind(heading, goods, *extras):
        bins = {name: _store(rng) for name in rng.sample(goods, len(goods))}
        sinks = [
            (place, good)
            for place in DESTINATIONS
            for good in GOODS
            if "shop" in heading or rng.random() < 0.4
        ]
        return Kind(heading, bins, listed("unitRule"), sinks, rng.choice((0, 0, 1, 2)), extras)

    kinds = {name: kind(f"unit {name}", GOODS, "cost 0", f"power {rng.randint(0, 1)}") for name in UNITS}
    kinds |= {"city": kind("extend city", GOODS), "coal": kind("extend coal", ["logs"])}
    maps = {
        name: _store(rng)._replace(
            diffuse=rng.choice((0, 7, 20)), spill=rng.random() < 0.4, forest=rng.choice((None, 1))
        )
        for name in MAPS
    }
    shared = {name: Store(rng.choice((None, 30, 60)), rng.randint(10, 20)) for name in GLOBALS}
    zones = {name: listed("zoneRule") for name in ZONES}
    return Design(shared, maps, NETWORKS, PACES, kinds, zones, {rule.name: rule for rule in rules})


def _store(rng):
    capacity = rng.choice((2, 6, 12, 30))
    return Store(capacity, rng.randint(0, capacity))


def _rule(rng, name):
    block = rng.choices(("unitRule", "globalRule", "mapRule", "zoneRule"), (7, 1, 1, 2))[0]
    rule = _carrying(rng, name) if block == "unitRule" and rng.random() < 0.5 else _blank(rng, name, block)
    scopes = {"unitRule": ["local", "global", "map"], "globalRule": ["global"]}.get(block, ["global", "map"])
    for scope in rng.choices(scopes, k=rng.randint(0, 2)):
        resource = rng.choice({"local": GOODS, "global": [*GLOBALS, "money"], "map": MAPS}[scope])
        for verb in rng.choice((["in"], ["out"], ["out"], ["in", "out"], ["in", "out", "in"])):
            rule.lines.append((scope, resource, verb, rng.randint(0, 4)))
        if rng.random() < 0.4:  # a condition on what the rule itself changes
            rule.lines.append(
                (scope, resource, rng.choice(TESTS), rng.randint(-2, 25 if scope != "local" else 6))
            )
    if rng.random() < 0.3:
        scope = rng.choice(scopes if block == "globalRule" else [*scopes, "beside"])
        resource = rng.choice({"map": MAPS, "beside": NETWORKS, **OWNED}[scope])
        rule.lines.append((scope, resource, rng.choice(TESTS), rng.randint(0, 9 if scope == "map" else 2)))
    if block in ("mapRule", "zoneRule"):
        rule.sample = rng.choice((None, 1, 3))
    if block == "zoneRule" and rng.random() < 0.7:
        rule.creates, rule.least = rng.choice(UNITS), min(rule.least, 1)
    rng.shuffle(rule.lines)
    return rule


def _blank(rng, name, block):
    least, time_of_day = rng.choice((0, 1, 1, 1, 2)), rng.choice((None,) * 12 + ("0.25", "0.31"))
    return Rule(
        name, block, [], rng.choice((1, 2, 3, 7)), time_of_day, least, least + rng.choice((0, 0, 1, 4))
    )


def _carrying(rng, name):
    rule, good, load = _blank(rng, name, "unitRule"), rng.choice(GOODS), rng.randint(1, 3)
    way = rng.choice(list(PACES)), rng.choices(NETWORKS, (4, 1))[0]
    rule.trip = Trip(good, load, rng.sample(DESTINATIONS, rng.randint(1, 2)), *way)
    rule.lines = [("local", good, "in", load)]
    return rule


def _rationed(rng):
    """Rules whose condition on a global gives out part way through their units."""
    taking, giving = (
        rng.choice((_carrying(rng, name), _blank(rng, name, "unitRule"))) for name in ("take", "give")
    )
    for rule, verb, tests in ((taking, "in", ("greater", "atLeast")), (giving, "out", ("less", "atMost"))):
        rule.lines += [
            ("global", "grants", verb, rng.randint(1, 2)),
            ("global", "grants", rng.choice(tests), 15),
        ]
    return [taking, giving]


def _relaying(rng):
    """Senders that fill the very bin that others book, or need room for several loads at once."""
    filling, batching = _carrying(rng, "fill"), _carrying(rng, "batch")
    filling.lines = [("local", filling.trip.resource, "out", rng.randint(1, 2))]
    batching.lines = [("local", batching.trip.resource, "in", 1)]
    batching.least, batching.most = rng.randint(2, 6), 6
    return [filling, batching]


def _settling(rng):
    """Two that build, so that one may be chained to a tile which the other has just taken."""
    return [
        Rule(name, "zoneRule", rate=7, sample=1, creates=rng.choice(UNITS)) for name in ("settle", "crowd")
    ]


def _orders(rng, ticks):
    def anywhere():
        return Tile(rng.randrange(WIDTH), rng.randrange(HEIGHT))

    def stroke():
        (x, y), (right, bottom) = anywhere(), anywhere()
        return rng.choice(((Tile(0, y), Tile(right + 3, y)), (Tile(x, -1), Tile(x, bottom))))

    sites = [Tile(rng.randrange(WIDTH), rng.choice((0, 2, 3, 5))) for _ in range(14)]  # by the first roads
    kinds = [*UNITS, *UNITS, "city", "coal", "coal"]
    first = [LayNetwork("road", Tile(0, y), Tile(WIDTH, y)) for y in (1, 4)]
    first += [LayNetwork("road", Tile(x := rng.randrange(WIDTH), 0), Tile(x, HEIGHT))]
    first += [order for site in sites for order in (Build(rng.choice(kinds), site), BuyFuel(site, "coal"))]
    first += [LayNetwork(network, *stroke()) for network in NETWORKS * 2]
    first += [PaintZone(zone, anywhere(), anywhere()) for zone in ZONES]
    orders = [first]
    for _ in range(1, ticks):
        site, spot = rng.choice(sites), anywhere()
        on_road = Tile(spot.x, rng.choice((1, 4)))
        weighted = {
            Clear(spot, spot): 3,
            Clear(on_road, on_road): 4,
            Clear(*stroke()): 1,
            LayNetwork(rng.choice(NETWORKS), *stroke()): 4,
            PaintZone(rng.choice(ZONES), *stroke()): 1,
            Scrap(site): 4,
            Build(rng.choice(kinds), site): 4,
            BuyFuel(site, "coal", 2): 2,
            Upgrade(site): 1,
            Switch(site, rng.random() < 0.5): 1,
        }
        orders.append(rng.choices(list(weighted), list(weighted.values()), k=rng.choice((0, 0, 1, 2))))
    return orders
