"""Every rule that bears on a race, before the seed changes any.

A level writes them all out, so that a later change to the `grid` ruleset cannot change a seed's game.
"""

Value = bool | int | str | list[str]
Table = dict[str, Value]

GENERAL: Table = {
    "max_tier": 3,
    "tank_days": 2,
    "blocks": ["rock"],
    "tariff": 250,
    "carbon_price": 0,
    "carbon_rise": 0,
    "growth": 20,
    "incidents": True,
    "patience_days": 3,
    "town_days": 3,
    "town_demand": 4,
    "least_trust": 50,
    "countdown_hours": 72,
    "credit": 40_000,
    "interest": 5,
    "refund": 0,  # or every run would end by scrapping all its plants
    "perks": True,
}


def _building(output: int, cost: int, upkeep: int, build_days: int, site: str) -> Table:
    priced: Table = {"output": output, "base_cost": 0, "cost": cost, "trade_in": True, "upkeep": upkeep}
    return {"buildable": False, "rank": 1, **priced, "build_days": build_days, "site": site}


def _fuelled(building: Table, fuel: str, burn: int, carbon: int, ramp: int, outage: int) -> Table:
    burning: Table = {"fuels": [fuel], "burn": burn}
    return building | burning | {"running_cost": 0, "carbon": carbon, "ramp": ramp, "outage": outage}


def _renewable(building: Table, follows: str) -> Table:
    return building | {"follows": follows, "running_cost": 0, "carbon": 0, "ramp": 100, "outage": 0}


def _store(building: Table, hours: int, efficiency: int, inflow: int) -> Table:
    return building | {"store_hours": hours, "efficiency": efficiency, "inflow": inflow}


def _line(capacity: int, cost: int, water_cost: int, upkeep: int, toll_cents: int, fragility: int) -> Table:
    priced: Table = {"cost": cost, "water_cost": water_cost, "upkeep": upkeep, "toll_cents": toll_cents}
    return {"buildable": True, "capacity": capacity, **priced, "fragility": fragility}


# A MWh costs $22 from coal, $220 from gas and $235 from oil, so the last two barely pay at the tariff.
TABLES: dict[str, Table] = {
    "city": {"buildable": False, "cost": 60_000, "demand": 5},
    "fuel.coal": {"price": 1056},
    "fuel.gas": {"price": 7920},
    "fuel.oil": {"price": 5640},
    "fuel.uranium": {"price": 1000},
    "plant.nuclear": _fuelled(_building(20, 160_000, 66_000, 1, "away_from_cities"), "uranium", 4, 0, 5, 1),
    "plant.coal": _fuelled(_building(20, 120_000, 58_000, 1, "any"), "coal", 10, 1000, 10, 6),
    "plant.gas": _fuelled(_building(15, 70_000, 1950, 0, "any"), "gas", 10, 400, 60, 3),
    "plant.peaker": _fuelled(_building(10, 35_000, 700, 0, "any"), "oil", 10, 600, 100, 2),
    "plant.hydro": _store(_building(10, 150_000, 2400, 1, "shore"), 48, 100, 30),
    "plant.wind": _renewable(_building(10, 50_000, 1500, 0, "any"), "wind"),
    "plant.solar": _renewable(_building(15, 48_000, 1000, 0, "any"), "sun"),
    "plant.battery": _store(_building(10, 35_000, 600, 0, "any"), 4, 85, 0),
    "plant.pumped": _store(_building(20, 110_000, 1600, 1, "shore"), 12, 75, 0),
    "line.pole": _line(20, 2000, 10_000, 20, 60, 3),
    "line.pylon": _line(120, 6000, 12_000, 50, 20, 1),
    "line.cable": _line(60, 9000, 0, 30, 20, 0),
    "tech.carbon_capture": {"cost": 200_000, "steps": 2, "percent": 5},
    "tech.energy_storage": {"cost": 25_000, "steps": 10, "percent": 10},
    "tech.demand_shifting": {"cost": 100_000, "steps": 3, "percent": 8},
}
