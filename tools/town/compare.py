"""Seeded comparisons that show whether a town pushes back. docs/town.md has the figures.

    python -m tools.town.compare [SEEDS]

It takes about three minutes a seed, and exits 1 if one of them fails.
"""

import dataclasses
import sys

import click

from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import find_level
from mmv_arcade.content.town_sandbox import TownSandbox
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Order
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.town.budget import TownLog
from tools.town.mayor import Mayor
from tools.town.planner import Plan, Planner
from tools.town.plans import PLANS
from tools.town.services import NEEDS

CLIMATES = ("chicago", "miami", "port-angeles", "tucson", "aurora", "sand-point")
CAPPED_BY = 80  # days


def long_street(seed: int, roads: tuple[Order, ...], days: int) -> Mayor:
    """That level's town, left alone once these roads are laid."""
    level = dataclasses.replace(load_level(find_level("long-street")), seed=seed, goal=None)
    mayor = Mayor(session := start(level))
    session.step()
    for order in roads:
        mayor.order(order)
    for _ in range(days * TICKS_PER_DAY):
        session.step()
    return mayor


def compare_roads(seed: int) -> bool:
    towns = [long_street(seed, roads, 10) for roads in ((), PLANS["long-street"].opening)]
    for name, town in zip(("one street", "a network"), towns, strict=True):
        figures = ", ".join(f"{one} {town.figure(one):,}" for one in ("Population", "Happiness", "Late"))
        click.echo(f"  {name}: {figures}, income ${town.world.resource(TownLog).days[-1].income:,}")
    return towns[0].figure("Happiness") + 20 < towns[1].figure("Happiness")


def planner_for(seed: int, *ignored: str) -> Planner:
    return Planner(
        start(TownSandbox.of(str(seed), CLIMATES[seed % len(CLIMATES)]).level), Plan(ignored=ignored)
    )


def compare_services(seed: int, well_run: Planner) -> bool:
    well_run.play(CAPPED_BY)
    people, capped = well_run.mayor.figure("Population"), True
    click.echo(f"  with every service: {people:,} people on day {CAPPED_BY}")
    for service in NEEDS:
        (planner := planner_for(seed, service)).play(CAPPED_BY)
        most = planner.mayor.figure("MostPeople")
        planner.play(CAPPED_BY // 2)
        later = planner.mayor.figure("MostPeople")
        click.echo(f"  without {service}: at most {most:,}, and {later:,} by day {CAPPED_BY * 3 // 2}")
        capped &= later * 2 < people
    return capped


def compare_money(well_run: Planner) -> bool:
    well_run.play(200 - CAPPED_BY)
    mayor = well_run.mayor
    days = mayor.cash / mayor.world.resource(TownLog).days[-1].spending
    unbuilt = [kind.id for kind in mayor.rules.script.family("landmark") if not mayor.cells_of(kind.id).size]
    click.echo(
        f"  day {mayor.session.tick // TICKS_PER_DAY}: {mayor.figure('Population'):,} people, "
        f"{days:.1f} days' spending in hand, saving for: {', '.join(unbuilt) or 'nothing'}"
    )
    return days < 20 or bool(unbuilt)


@click.command()
@click.argument("seeds", default=3)
def main(seeds: int) -> None:
    holds = True
    for seed in range(seeds):
        click.echo(f"seed {seed}, {CLIMATES[seed % len(CLIMATES)]}")
        well_run = planner_for(seed)
        holds &= compare_roads(seed) & compare_services(seed, well_run) & compare_money(well_run)
    sys.exit(not holds)


if __name__ == "__main__":
    main()
