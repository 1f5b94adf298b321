"""Measure the endless game's balance: the bot against plans that need no thought. See docs/endless.md.

    python -m tools.balance [--seeds N] [--first N] [--jobs N] [--difficulty D] [PLAYER ...]

A player is `bot`, `nothing`, `week` (the bot for seven days, and then nothing) or a kind of plant. With none
named, all play. It exits 1 if a target is missed.
"""

import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import click

from mmv_arcade.bots import grid as bot
from mmv_arcade.bots.grid.network import join_islands
from mmv_arcade.bots.grid.plans import Style, financed
from mmv_arcade.bots.grid.siting import site_for
from mmv_arcade.content.endless import DIFFICULTIES, Endless
from mmv_arcade.content.rulesets import load_ruleset
from mmv_arcade.content.valleys import CLIMATES
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.grid.compiling import prepare
from mmv_arcade.sim.grid.perks import ChoosePerk, offered_perks
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.grid.trust import dangers, score
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY
from tools.benchmarks.timing import Row

YEAR, YEARS = 28, 6
RULES = load_ruleset("grid").rules


class Result(NamedTuple):
    days: float
    lost_by: str
    score: int
    built: set[str]
    energy: dict[str, int]
    seconds: float  # of CPU, in the first four years


def one_kind_day(session: Session, kind: str) -> None:
    """Join every town, take any perk, and put a plant beside each town that was short yesterday."""
    world, style = session.world, Style(credit_share=0.95)
    plans = join_islands(world, style)
    for order in (order for plan in plans for order in plan.orders):
        session.execute(order)
    for perk in offered_perks(world)[:1]:
        session.execute(ChoosePerk(perk))
    for city in {
        cause.city: 0 for hour in world.resource(GridLog).summaries[-HOURS_PER_DAY:] for cause in hour.causes
    }:
        site = site_for(world, world.resource(Rules).plants[kind], 1, city)
        plan = site and financed(world, style, site.orders, "")
        for order in plan.orders if plan else ():
            session.execute(order)


def play(endless: Endless, player: str) -> Result:
    prepare()
    session, energy, started, seconds = start(endless.level), Counter(), time.process_time(), 0.0
    outcome = session.world.resource(Outcome)
    for day in range(YEAR * YEARS):
        if player == "bot" or (player == "week" and day < 7):
            bot.play(session, (day + 1) * TICKS_PER_DAY)
        elif player in RULES.plants:
            one_kind_day(session, player)
        while session.tick < (day + 1) * TICKS_PER_DAY and not outcome.lost:
            session.step()
        seconds = time.process_time() - started if day < 4 * YEAR else seconds
        if outcome.lost:
            break
        for hour in session.world.resource(GridLog).summaries[-HOURS_PER_DAY:]:
            energy.update(dict(zip(RULES.plants, hour.made, strict=True)))
    built = {order.kind for _, order, _ in session.orders if order.verb in ("build", "connect")}
    lost_by = " and ".join(dangers(session.world)) if outcome.lost else ""
    return Result(session.tick / TICKS_PER_DAY, lost_by, score(session.world), built, energy, seconds)


def describe(results: list[Result]) -> str:
    days, causes = [result.days for result in results], Counter(r.lost_by or "not lost" for r in results)
    return (
        f"lasted {min(days):.0f} to {max(days):.0f} days, with a median of {statistics.median(days):.0f}; "
        f"mean score {statistics.mean(result.score for result in results):,.0f}; {dict(causes)}"
    )


def rows(results: dict[str, list[Result]]) -> list[Row]:
    found = []
    for player, work, years in (("nothing", "Doing nothing", 2), ("week", "No change after day 7", 4)):
        if own := results.get(player):
            found.append(
                Row(
                    f"{work}, the longest game",
                    describe(own),
                    max(r.days for r in own) / YEAR,
                    years,
                    True,
                    " years",
                )
            )
    if not (bots := results.get("bot")):
        return found
    for kind in (kind for kind in RULES.plants if kind in results):
        shares = [own.score / best.score for own, best in zip(results[kind], bots, strict=True)]
        figures = f"{describe(results[kind])}; above half on {sum(share > 0.5 for share in shares)} seeds"
        share = sum(own.score for own in results[kind]) / sum(best.score for best in bots)
        found.append(Row(f"Only {kind}, against the bot's score", figures, share * 100, 50, True, "%"))

    def shares_of(counts: Counter[str], kinds: list[str]) -> tuple[str, list[float]]:
        percents = [counts[kind] * 100 / len(bots) for kind in kinds]
        return ", ".join(f"{kind} {own:.0f}%" for kind, own in zip(kinds, percents, strict=True)), percents

    built = shares_of(
        Counter(kind for result in bots for kind in result.built), [*RULES.plants, *RULES.lines]
    )
    leads = shares_of(
        Counter(max(result.energy, key=result.energy.get) for result in bots), list(RULES.plants)
    )
    lasted, seconds = sum(r.days >= 4 * YEAR for r in bots) * 100 / len(bots), [r.seconds for r in bots]
    return [
        *found,
        Row("The kind that the bot builds on the fewest seeds", built[0], min(built[1]), 10, False, "%"),
        Row("The kind that makes the most energy on the most seeds", leads[0], max(leads[1]), 50, True, "%"),
        Row("Seeds on which the bot lasts four years", describe(bots), lasted, 90, False, "%"),
        Row(
            "The bot's CPU for four years, at most",
            f"the median is {statistics.median(seconds):.1f} s",
            max(seconds),
            60,
            True,
            " s",
        ),
    ]


@click.command()
@click.argument("players", nargs=-1, type=click.Choice(["bot", "nothing", "week", *RULES.plants]))
@click.option("--seeds", default=60, show_default=True, help="They take the climates in turn.")
@click.option("--first", default=0, show_default=True, help="The first seed.")
@click.option("--jobs", type=int, help="Processes; one for each core if left out.")
@click.option("--difficulty", type=click.Choice(list(DIFFICULTIES)), default="normal")
def main(players: tuple[str, ...], seeds: int, first: int, jobs: int | None, difficulty: str) -> None:
    players = players or ("bot", "nothing", "week", *RULES.plants)
    games = [
        Endless(str(seed), list(CLIMATES)[seed % len(CLIMATES)], difficulty)
        for seed in range(first, first + seeds)
    ]
    with ProcessPoolExecutor(jobs) as pool:
        futures = {player: [pool.submit(play, game, player) for game in games] for player in players}
        found = rows({player: [future.result() for future in own] for player, own in futures.items()})
    click.echo("\n".join(map(str, found)))
    sys.exit(not all(row.holds for row in found))


if __name__ == "__main__":
    main()
