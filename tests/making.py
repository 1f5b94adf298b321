"""Short ways to make levels and games."""

import io
import json
import random
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from mmv_arcade.content.boards import load_board
from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import find_level
from mmv_arcade.content.weather.climates import climate_ids
from mmv_arcade.engine.session import StampedOrder
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.saves.archive import pack
from mmv_arcade.sim.board.mode import is_over, start_match
from mmv_arcade.sim.board.orders import offered
from mmv_arcade.sim.board.rules import PRESETS, HouseRules, Match, Seat
from mmv_arcade.sim.buildings.orders import Build, Scrap, Switch, Upgrade
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.economy.fuel import AutoBuy, BuyFuel
from mmv_arcade.sim.economy.research import Research
from mmv_arcade.sim.grid.loans import Borrow, Repay
from mmv_arcade.sim.grid.orders import Connect, Disconnect, KeepWarm, SetPriority, SetStore
from mmv_arcade.sim.grid.perks import PERKS, ChoosePerk
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.town.orders import Adjust, Bulldoze, RepairUnit
from mmv_arcade.sim.town.painting import Clear, LayNetwork, PaintZone


def level_text(terrain, *parts, **keys):
    """The terrain's rows are separated by spaces."""
    rows = "\n".join(terrain.split())
    top = "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
    return f'name = "Test"\n{top}[map]\nterrain = """\n{rows}\n"""\n' + "\n".join(parts) + "\n"


def city(x, y=0, tier=1):
    return f"[[city]]\nat = [{x}, {y}]\ntier = {tier}"


def plant(kind, x, y=0, tier=1, **fuel):
    stocks = ", ".join(f"{name} = {units}" for name, units in fuel.items())
    return f'[[plant]]\nkind = "{kind}"\nat = [{x}, {y}]\ntier = {tier}\nfuel = {{ {stocks} }}'


def unit(kind, x, y=0, **bins):
    amounts = ", ".join(f"{name} = {amount}" for name, amount in bins.items())
    return f'[[unit]]\nkind = "{kind}"\nat = [{x}, {y}]\nbins = {{ {amounts} }}'


def road(start, end):
    return f'[[paint]]\nnetwork = "Road"\nfrom = {list(start)}\nto = {list(end)}'


def level(terrain, *parts, **keys):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "level.toml")
        path.write_text(level_text(terrain, *parts, **keys), encoding="utf-8")
        return load_level(path)


def game(terrain, *parts, ticks=1, **keys):
    session = start(level(terrain, *parts, **keys))
    for _ in range(ticks):
        session.step()
    return session


def random_game(seed, ticks=500):
    """A small level under odd rules, and orders of which about half are refused."""
    luck = random.Random(seed)
    width, height = luck.randint(3, 9), luck.randint(2, 6)
    terrain = " ".join("".join(luck.choices(".:T~^", (12, 3, 1, 2, 2), k=width)) for _ in range(height))
    rules = f"""
        [start]
        money = {luck.choice((3000, 9000, 90000))}
        [rules]
        tank_days = {luck.choice((0, 0, 2))}
        direct_steps = {luck.choice((0, 2, 15))}
        blocks = {luck.choice((["rock"], ["rock", "water"], ["sand", "forest"], []))}
        city.cost = 100
        fuel.oil.price = {luck.choice((5, 20, 30))}
        plant.solar.daylight = {luck.choice(("true", "false"))}
        plant.gas.burn = {luck.choice((1, 7))}
    """
    made = level(terrain, rules)

    orders, used = [], [Tile(0, 0)]
    for tick in sorted(luck.choice((0, luck.randrange(ticks), luck.randrange(ticks))) for _ in range(70)):
        fresh, old = Tile(luck.randrange(width), luck.randrange(height)), luck.choice(used)
        weighted = {
            Build("city", fresh): 5,
            Build(luck.choice(list(made.rules.plants)), fresh, luck.choice((1, 1, 2))): 6,
            BuyFuel(old, luck.choice(list(made.rules.fuel_prices)), luck.randint(1, 3)): 6,
            AutoBuy(old, luck.random() < 0.8): 4,
            Upgrade(old): 3,
            Switch(old, luck.random() < 0.5): 1,
            Scrap(old): 1,
            Research(luck.choice(list(made.rules.techs))): 1,
            Donate(luck.randint(1, 300)): 1,
        }
        (order,) = luck.choices(list(weighted), list(weighted.values()))
        if isinstance(order, Build):
            used.append(fresh)
        orders.append(StampedOrder(tick, order))
    return made, orders


@cache
def board(name="makers-valley"):
    return load_board(find_level(name))


def match(name="makers-valley", house=HouseRules(), seed=0, faces=None, players=4):  # noqa: B008
    return Match(
        board(name), tuple(Seat(name) for name in ("Ada", "谷", "<b>", "")[:players]), house, seed, faces
    )


def _power_game(seed):
    made, orders = random_game(seed)
    return start(made), orders, 500


def _town_game(seed):
    luck, script = random.Random(seed), (Path(__file__).parent / "glassbox" / "town.rules").read_text()
    buildings = unit("Mine", 0), unit("Heap", 9), plant("coal", 9, 2), plant("wind", 8, 3)
    made = level(".......... " * 4, *buildings, "[rules]\ntank_days = 2", script=script, seed=seed)

    street = LayNetwork("road", Tile(0, 1), Tile(9, 1))
    orders = [StampedOrder(0, street), StampedOrder(0, PaintZone("diggings", Tile(0, 0), Tile(4, 3)))]
    for tick in sorted(luck.sample(range(15, 260), 30)):
        x = luck.randrange(10)
        site, paved = Tile(x, luck.choice((0, 2))), Tile(x, 1)
        ways = street, street, LayNetwork("road", paved, Tile(x, 3)), Clear(paved, paved), Clear(site, paved)
        works = Build("heap", site), Build("mine", site), Scrap(site), PaintZone("diggings", site, paved)
        orders.append(StampedOrder(tick, luck.choice((*ways, *works))))
    return start(made), orders, 260


def _grid_game(seed):
    luck = random.Random(seed)
    climate = luck.choice(climate_ids())
    rules = f"""
        [weather]
        climate = "{climate}"
        [start]
        money = 4000000
        [rules]
        growth = 40
        town_days = 1
        countdown_hours = 9
        plant.gas = {{ outage = 30 }}
        line.pole.fragility = 300
    """
    towns = [Tile(1, 0), Tile(6, 0), Tile(3, 3), Tile(7, 3)]
    made = level(
        "........ ..T.^... ..T.~... ........", *(city(*at) for at in towns), rules, ruleset="grid", seed=seed
    )

    orders, used = [], list(towns)
    for tick in sorted(luck.choice((0, luck.randrange(330))) for _ in range(60)):
        fresh, old, other = Tile(luck.randrange(8), luck.randrange(4)), luck.choice(used), luck.choice(used)
        weighted = {
            Build(luck.choice(list(made.rules.plants)), fresh): 6,
            Connect(luck.choice(list(made.rules.lines)), old, luck.choice((fresh, other, other))): 12,
            Disconnect(old, other): 3,
            SetStore(old, *luck.choice(((None, None), (20, 70)))): 2,
            SetPriority(old, luck.choice(("low", "high"))): 1,
            KeepWarm(old, 40): 1,
            luck.choice((Borrow, Repay))(20_000): 2,
            ChoosePerk(luck.choice(list(PERKS))): 3,
            BuyFuel(old, luck.choice(list(made.rules.fuel_prices)), 2): 2,
            AutoBuy(old, luck.random() < 0.5): 1,
            Upgrade(old): 2,
            Switch(old, luck.random() < 0.5): 1,
            Scrap(old): 1,
            Research(luck.choice(list(made.rules.techs))): 1,
        }
        (order,) = luck.choices(list(weighted), list(weighted.values()))
        if isinstance(order, Build):
            used.append(fresh)
        orders.append(StampedOrder(tick, order))
    return start(made), orders, 330


def _city_game(seed):
    """A town on the live grid, with its streets cut and mended."""
    luck, plots = random.Random(seed), [Tile(x, y) for x in range(10) for y in (1, 3)]
    luck.shuffle(plots)
    kinds = (
        "House",
        "House",
        "Flats",
        "Tower",
        "Shop",
        "Office",
        "Foundry",
        "Pump",
        "BusStop",
        "BrokenSignals",
    )
    buildings = [unit(kind, *plot) for kind, plot in zip(kinds, plots, strict=False)]
    line = '[[line]]\nkind = "pole"\nfrom = [0, 4]\nto = [5, 4]'
    rules = "[start]\nmoney = 90000\n[rules]\nplant.gas.output = 1"
    parts = *buildings, plant("gas", 0, 4), line, road((0, 2), (9, 2)), rules
    made = level("~~~~~~~~~~ .......... .......... .......... .TT.......", *parts, ruleset="town", seed=seed)

    orders = [StampedOrder(0, PaintZone("housing", Tile(0, 1), Tile(9, 3)))]
    for tick in sorted(luck.sample(range(1, 280), 24)):
        site, paved = luck.choice(plots), Tile(luck.randrange(10), 2)
        ways = Clear(paved, paved), *[LayNetwork("road", Tile(0, 2), Tile(9, 2))] * 2
        works = (
            Bulldoze(site, site),
            Build("landfill", site),
            RepairUnit(plots[9]),
            Adjust("housingtax", luck.randrange(25)),
        )
        orders.append(StampedOrder(tick, luck.choice((*ways, *works, Connect("pole", Tile(0, 4), site)))))
    return start(made), orders, 280


def _board_game(seed):
    luck = random.Random(seed)
    house = HouseRules(luck.random() < 0.5, luck.random() < 0.5, luck.choice((None, None, 2, 4)))
    return _at_random(
        match(luck.choice(("makers-valley", "old-harbour")), house, luck.getrandbits(128)), luck
    )


def _makers_game(seed):
    luck = random.Random(seed)
    setup = match("old-harbour", PRESETS["makers"], luck.getrandbits(128), players=2 + seed % 3)
    return _at_random(setup, luck)


def _at_random(setup, luck):
    session = start_match(setup)
    while not is_over(session.world):
        session.execute(luck.choice(offered(session.world)))
        session.step()
    return start_match(setup), session.orders, session.tick


# By mode: from a seed to a fresh session, orders for it, and how many ticks it lasts.
SCRIPTED_GAMES = {
    "power": _power_game,
    "town": _town_game,
    "grid": _grid_game,
    "city": _city_game,
    "board": _board_game,
    "makers": _makers_game,
}


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(data, member, old, new, seal=True):
    """A save or a replay as a forger would leave it; with no seal, as a ZIP tool would."""
    members = members_of(data)
    assert old.encode() in members[member]
    packed = pack(members | {member: members[member].replace(old.encode(), new.encode(), 1)})
    return packed if seal else packed[:-66] + bytes(2)
