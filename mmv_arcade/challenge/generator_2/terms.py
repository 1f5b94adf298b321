"""A seed's terms: its prices and bans, its twist, its starting money and its goal."""

from typing import NamedTuple

from mmv_arcade.challenge.generator_2.base_rules import GENERAL, TABLES, Table
from mmv_arcade.challenge.generator_2.scenarios import BACKUP, Scenario
from mmv_arcade.challenge.generator_2.settlement import Town
from mmv_arcade.engine.random_stream import RandomStream

MONEY_PER_MW = 10_000
NEW_TOWNS = 2  # that the goal waits for
TRUST = 75

TWISTS: dict[str, dict[str, Table]] = {
    "Pylons are banned.": {"line.pylon": {"buildable": False}},
    "Poles are banned.": {"line.pole": {"buildable": False}},
    "Cables are cheap.": {"line.cable": {"cost": 4000}},
    "Lines lose three times as much.": {
        "line.pole": {"toll_cents": 180},
        "line.pylon": {"toll_cents": 60},
        "line.cable": {"toll_cents": 60},
    },
    "The bank takes 2% a day.": {"": {"interest": 20}},
    "The towns grow by 3.5% a day.": {"": {"growth": 35}},
    "The new towns are large.": {"": {"town_demand": 7}},
    "Demand shifting is cheap.": {"tech.demand_shifting": {"cost": 25_000}},
}


class Terms(NamedTuple):
    description: str
    climate: str
    rules: dict[str, Table]  # by the table's name below [rules], which is "" for its own keys
    first_plant: str
    money: int
    goal: dict[str, int]


def draw_terms(rng: RandomStream, scenario: Scenario, climate: str, towns: list[Town]) -> Terms:
    rules = {name: dict(table) for name, table in {"": GENERAL, **TABLES}.items()}
    twist, on_sale = rng.pick(list(TWISTS)), [rng.pick(group) for group in scenario.on_sale]
    for name, changes in (*scenario.changes.items(), *TWISTS[twist].items()):
        rules[name] |= changes
    for kind in on_sale:
        plant = rules[f"plant.{kind}"]
        plant |= {"buildable": True, "cost": _varied(rng, plant["cost"], 15, 1000)}
    for fuel in ("coal", "gas", "oil", "uranium"):
        rules[f"fuel.{fuel}"]["price"] = _varied(rng, rules[f"fuel.{fuel}"]["price"], 3, 10)

    demand = sum(town.demand for town in towns)
    goal = {
        "cities_powered": len(towns) + NEW_TOWNS,
        "trust": TRUST,
        "money": demand * scenario.earnings[climate] // 20_000 * 20_000,
    }
    place = climate.replace("-", " ").title()
    description = (
        f"{scenario.setting} On sale: {', '.join(on_sale)}. {twist} "
        f"The weather is {place}'s, and a town or a contract comes every 3 days."
    )
    first_plant = next(kind for kind in on_sale if kind in BACKUP)
    return Terms(description, climate, rules, first_plant, demand * MONEY_PER_MW, goal)


def _varied(rng: RandomStream, price: object, percent: int, step: int) -> int:
    """A price that is up to so many percent off, as a multiple of `step`."""
    assert isinstance(price, int)
    return price * rng.between(100 - percent, 100 + percent) // (100 * step) * step
