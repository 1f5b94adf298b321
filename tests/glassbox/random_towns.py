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
    luck = random.Random(seed)
    rules = [
        _carrying(luck, f"r{n}") if only_carrying else _rule(luck, f"r{n}") for n in range(luck.randint(3, 7))
    ]
    if not only_carrying:
        rules += luck.choice((_rationed, _relaying, _settling))(luck)
    design = _design(luck, rules)
    rows = ["".join(luck.choices(".:T~", (30, 3, 1, 1), k=WIDTH)) for _ in range(HEIGHT)]
    tables = RULES.format(tank_days=luck.choice((0, 2, 2))), f"[start]\nmoney = {luck.choice((0, 9, 60))}"
    made = level(" ".join(rows), *tables, script="\n".join(design.written()), seed=seed)
    return Town(design, rows, made, _orders(luck, ticks))


def _design(luck, rules):
    for index, rule in enumerate(rules):
        others = [other.name for other in rules[:index] if other.block == rule.block]
        rule.chains = {
            key: luck.choice(others) for key in ("onFail", "onSuccess") if others and luck.random() < 0.4
        }
    luck.shuffle(rules)

    def listed(block):
        return [rule.name for rule in rules if rule.block == block and luck.random() < 0.7]

    def kind(heading, goods, *extras):
        bins = {name: _store(luck) for name in luck.sample(goods, len(goods))}
        sinks = [
            (place, good)
            for place in DESTINATIONS
            for good in GOODS
            if "shop" in heading or luck.random() < 0.4
        ]
        return Kind(heading, bins, listed("unitRule"), sinks, luck.choice((0, 0, 1, 2)), extras)

    kinds = {name: kind(f"unit {name}", GOODS, "cost 0", f"power {luck.randint(0, 1)}") for name in UNITS}
    kinds |= {"city": kind("extend city", GOODS), "coal": kind("extend coal", ["logs"])}
    maps = {
        name: _store(luck)._replace(
            diffuse=luck.choice((0, 7, 20)), spill=luck.random() < 0.4, forest=luck.choice((None, 1))
        )
        for name in MAPS
    }
    shared = {name: Store(luck.choice((None, 30, 60)), luck.randint(10, 20)) for name in GLOBALS}
    zones = {name: listed("zoneRule") for name in ZONES}
    return Design(shared, maps, NETWORKS, PACES, kinds, zones, {rule.name: rule for rule in rules})


def _store(luck):
    capacity = luck.choice((2, 6, 12, 30))
    return Store(capacity, luck.randint(0, capacity))


def _rule(luck, name):
    block = luck.choices(("unitRule", "globalRule", "mapRule", "zoneRule"), (7, 1, 1, 2))[0]
    rule = _carrying(luck, name) if block == "unitRule" and luck.random() < 0.5 else _blank(luck, name, block)
    scopes = {"unitRule": ["local", "global", "map"], "globalRule": ["global"]}.get(block, ["global", "map"])
    for scope in luck.choices(scopes, k=luck.randint(0, 2)):
        resource = luck.choice({"local": GOODS, "global": [*GLOBALS, "money"], "map": MAPS}[scope])
        for verb in luck.choice((["in"], ["out"], ["out"], ["in", "out"], ["in", "out", "in"])):
            rule.lines.append((scope, resource, verb, luck.randint(0, 4)))
        if luck.random() < 0.4:  # a condition on what the rule itself changes
            rule.lines.append(
                (scope, resource, luck.choice(TESTS), luck.randint(-2, 25 if scope != "local" else 6))
            )
    if luck.random() < 0.3:
        scope = luck.choice(scopes if block == "globalRule" else [*scopes, "beside"])
        resource = luck.choice({"map": MAPS, "beside": NETWORKS, **OWNED}[scope])
        rule.lines.append((scope, resource, luck.choice(TESTS), luck.randint(0, 9 if scope == "map" else 2)))
    if block in ("mapRule", "zoneRule"):
        rule.sample = luck.choice((None, 1, 3))
    if block == "zoneRule" and luck.random() < 0.7:
        rule.creates, rule.least = luck.choice(UNITS), min(rule.least, 1)
    luck.shuffle(rule.lines)
    return rule


def _blank(luck, name, block):
    least, time_of_day = luck.choice((0, 1, 1, 1, 2)), luck.choice((None,) * 12 + ("0.25", "0.31"))
    return Rule(
        name, block, [], luck.choice((1, 2, 3, 7)), time_of_day, least, least + luck.choice((0, 0, 1, 4))
    )


def _carrying(luck, name):
    rule, good, load = _blank(luck, name, "unitRule"), luck.choice(GOODS), luck.randint(1, 3)
    way = luck.choice(list(PACES)), luck.choices(NETWORKS, (4, 1))[0]
    rule.trip = Trip(good, load, luck.sample(DESTINATIONS, luck.randint(1, 2)), *way)
    rule.lines = [("local", good, "in", load)]
    return rule


def _rationed(luck):
    """Rules whose condition on a global gives out part way through their units."""
    taking, giving = (
        luck.choice((_carrying(luck, name), _blank(luck, name, "unitRule"))) for name in ("take", "give")
    )
    for rule, verb, tests in ((taking, "in", ("greater", "atLeast")), (giving, "out", ("less", "atMost"))):
        rule.lines += [
            ("global", "grants", verb, luck.randint(1, 2)),
            ("global", "grants", luck.choice(tests), 15),
        ]
    return [taking, giving]


def _relaying(luck):
    """Senders that fill the very bin that others book, or need room for several loads at once."""
    filling, batching = _carrying(luck, "fill"), _carrying(luck, "batch")
    filling.lines = [("local", filling.trip.resource, "out", luck.randint(1, 2))]
    batching.lines = [("local", batching.trip.resource, "in", 1)]
    batching.least, batching.most = luck.randint(2, 6), 6
    return [filling, batching]


def _settling(luck):
    """Two that build, so that one may be chained to a tile which the other has just taken."""
    return [
        Rule(name, "zoneRule", rate=7, sample=1, creates=luck.choice(UNITS)) for name in ("settle", "crowd")
    ]


def _orders(luck, ticks):
    def anywhere():
        return Tile(luck.randrange(WIDTH), luck.randrange(HEIGHT))

    def stroke():
        (x, y), (right, bottom) = anywhere(), anywhere()
        return luck.choice(((Tile(0, y), Tile(right + 3, y)), (Tile(x, -1), Tile(x, bottom))))

    sites = [Tile(luck.randrange(WIDTH), luck.choice((0, 2, 3, 5))) for _ in range(14)]  # by the first roads
    kinds = [*UNITS, *UNITS, "city", "coal", "coal"]
    first = [LayNetwork("road", Tile(0, y), Tile(WIDTH, y)) for y in (1, 4)]
    first += [LayNetwork("road", Tile(x := luck.randrange(WIDTH), 0), Tile(x, HEIGHT))]
    first += [order for site in sites for order in (Build(luck.choice(kinds), site), BuyFuel(site, "coal"))]
    first += [LayNetwork(network, *stroke()) for network in NETWORKS * 2]
    first += [PaintZone(zone, anywhere(), anywhere()) for zone in ZONES]
    orders = [first]
    for _ in range(1, ticks):
        site, spot = luck.choice(sites), anywhere()
        on_road = Tile(spot.x, luck.choice((1, 4)))
        weighted = {
            Clear(spot, spot): 3,
            Clear(on_road, on_road): 4,
            Clear(*stroke()): 1,
            LayNetwork(luck.choice(NETWORKS), *stroke()): 4,
            PaintZone(luck.choice(ZONES), *stroke()): 1,
            Scrap(site): 4,
            Build(luck.choice(kinds), site): 4,
            BuyFuel(site, "coal", 2): 2,
            Upgrade(site): 1,
            Switch(site, luck.random() < 0.5): 1,
        }
        orders.append(luck.choices(list(weighted), list(weighted.values()), k=luck.choice((0, 0, 1, 2))))
    return orders
