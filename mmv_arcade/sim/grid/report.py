"""The live grid's part of the report, and the hour's record that `run --hours` writes."""

from collections.abc import Iterator
from typing import Any

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.feature import measure
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import given_name
from mmv_arcade.sim.economy.fuel import FuelUser, stock
from mmv_arcade.sim.grid.causes import outage_cause
from mmv_arcade.sim.grid.components import GridCity
from mmv_arcade.sim.grid.hour import Hour
from mmv_arcade.sim.grid.hourly import GridTotals
from mmv_arcade.sim.grid.plant_figures import carbon_price
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.rules import MILLI, Rules

_IN_CENTS = {"offer", "bid", "value", "price", "toll"}


def report(world: World) -> dict[str, Any]:
    """It has every key of a classic report too."""
    totals, hour, cities = world.resource(GridTotals), world.resource(GridLog).latest, world.query(GridCity)
    served = dict(zip(hour.cities.entity.tolist(), hour.cities.served.tolist(), strict=True)) if hour else {}
    return {
        "income": measure(world, "income"),
        "penalty": measure(world, "max_penalty"),
        "cities_powered": totals.cities_lit,
        "powered_tiers": sum(city.tier for city in cities if city.load.lit),
        "output": measure(world, "output") / MILLI,
        "served": totals.served / MILLI,
        "unserved": totals.dark / MILLI,
        "carbon": totals.grams // 1000 / 1000,
        "carbon_price": carbon_price(world),
        "cities": [
            {
                "at": list(city.at),
                "tier": city.tier,
                "received": served.get(city.entity, 0) / MILLI,
                "powered": city.load.lit,
                **given_name(city),
                "trust": city.trust.per_mille / 10,
                "mean_demand": city.load.mean / MILLI,
                "line_by": city.load.line_by,
            }
            for city in cities
        ],
        "plants": [
            {
                "at": list(plant.at),
                "kind": plant.kind.id,
                "tier": plant.tier,
                "active": plant.switch.active,
                "fuel": {f: round(stock(world, plant, f) / TICKS_PER_DAY, 4) for f in plant.burner.fuels},
            }
            for plant in world.query(FuelUser)
        ],
        "grid": hour_record(world),
    }


def hour_record(world: World) -> dict[str, Any] | None:
    """Of the latest hour; None before the first."""
    if not (hour := world.resource(GridLog).latest):
        return None
    kinds, plants, stores, lines = list(world.resource(Rules).plants), hour.plants, hour.stores, hour.lines
    tiles = [list(tile) for tile in zip(hour.nodes.x.tolist(), hour.nodes.y.tolist(), strict=True)]

    def buildings(table: Any, *keys: str) -> list[dict[str, Any]]:
        named = (
            [{"kind": kinds[kind]} for kind in table.kind]
            if hasattr(table, "kind")
            else [{}] * len(table.node)
        )
        return [
            {"at": [*tiles[node]], **name, **figures}
            for node, name, figures in zip(table.node, named, _figures(table, keys), strict=True)
        ]

    return {
        "hour": hour.number,
        "sun": hour.sun / 10,
        "wind": hour.wind / 10,
        "temperature": hour.temperature / 10,
        "plants": buildings(plants, "floor", "available", "offer", "output"),
        "stores": buildings(
            stores, "can_charge", "can_release", "bid", "offer", "charge", "release", "stored"
        ),
        "cities": buildings(hour.cities, "demand", "value", "served", "price"),
        "lines": [
            {"from": [*tiles[start]], "to": [*tiles[end]], "steps": int(steps), **figures}
            for start, end, steps, figures in zip(
                lines.start,
                lines.end,
                lines.steps,
                _figures(lines, ("capacity", "toll", "flow")),
                strict=True,
            )
        ],
        "cause": _cause(hour),
    }


def _figures(table: Any, keys: tuple[str, ...]) -> Iterator[dict[str, float]]:
    columns = [(getattr(table, key) / (100 if key in _IN_CENTS else MILLI)).tolist() for key in keys]
    return (dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=True))


def _cause(hour: Hour) -> str | None:
    lacking = hour.cities.demand - hour.cities.served
    return outage_cause(hour, int(lacking.argmax())).shortage.value if lacking.any() else None
