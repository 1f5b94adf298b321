"""Have the bot play many challenge seeds, and report whether they are winnable, varied and of a fair length.

python -m tools.survey_seeds [--seeds 120] [--family survey]
"""

import sys
import time
from collections import Counter
from statistics import median
from typing import NamedTuple

import click

from mmv_arcade.bots.power import solve
from mmv_arcade.challenge.generator_1 import generate
from mmv_arcade.content.levels import read_level
from mmv_arcade.content.rulesets import load_ruleset
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.routing.components import plants

LEAST_SHARE_OF_A_PLANT = 0.08
SHORTEST_PAR, LONGEST_PAR = 15, 50  # days
LEAST_SHARE_IN_RANGE = 0.9
LONGEST_MEDIAN_SOLVE = 5  # seconds, like the next
LONGEST_GENERATION = 1


class SeedResult(NamedTuple):
    par: float | None  # days
    main_plant: str | None
    generating: float  # seconds
    solving: float


class Measurement(NamedTuple):
    words: str
    on_target: bool


def play(seed: str) -> SeedResult:
    began = time.perf_counter()
    text = generate(seed)
    generating = time.perf_counter() - began
    session = start(read_level(text, seed))

    began = time.perf_counter()
    solution = solve(session)
    solving = time.perf_counter() - began
    if solution.won_at is None:
        return SeedResult(None, None, generating, solving)
    return SeedResult(solution.won_at / TICKS_PER_DAY, main_plant(solution.session), generating, solving)


def main_plant(session: Session) -> str:
    """The kind that delivers the most power."""
    delivered: Counter[str] = Counter()
    for plant in plants(session.world):
        delivered[plant.kind.id] += plant.generator.delivered
    return delivered.most_common(1)[0][0]


def measurements(runs: list[SeedResult]) -> list[Measurement]:
    pars = [run.par for run in runs if run.par is not None]
    found = [Measurement(f"wins: {len(pars)} of {len(runs)}", len(pars) == len(runs))]

    for kind in load_ruleset("classic").rules.plants:
        share = sum(run.main_plant == kind for run in runs) / len(runs)
        found.append(Measurement(f"{kind} is the main plant in {share:.1%}", share >= LEAST_SHARE_OF_A_PLANT))

    share = sum(SHORTEST_PAR <= par <= LONGEST_PAR for par in pars) / len(runs)
    spread = f" (min {min(pars):.1f}, median {median(pars):.1f}, max {max(pars):.1f})" if pars else ""
    words = f"pars of {SHORTEST_PAR} to {LONGEST_PAR} days: {share:.1%}{spread}"
    found.append(Measurement(words, share >= LEAST_SHARE_IN_RANGE))

    solves = [run.solving for run in runs]
    words = f"solving: median {median(solves):.2f} s, worst {max(solves):.2f} s"
    found.append(Measurement(words, median(solves) <= LONGEST_MEDIAN_SOLVE))

    worst = max(run.generating for run in runs)
    return [*found, Measurement(f"generating: worst {worst:.3f} s", worst < LONGEST_GENERATION)]


@click.command(help=__doc__.splitlines()[0])
@click.option("--seeds", type=click.IntRange(1), default=120, show_default=True, help="How many to play.")
@click.option("--family", default="survey", show_default=True, help="The seeds are FAMILY-0, FAMILY-1...")
def main(seeds: int, family: str) -> None:
    with click.progressbar(range(seeds), file=sys.stderr) as numbers:
        report = measurements([play(f"{family}-{number}") for number in numbers])
    for measurement in report:
        click.echo(f"{'ok' if measurement.on_target else 'MISSED':<7}{measurement.words}")
    raise SystemExit(0 if all(measurement.on_target for measurement in report) else 1)


if __name__ == "__main__":
    main()
