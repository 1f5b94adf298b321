"""Have the bot play generator 2's seeds: with every plant on sale, and then with each kind alone.

python -m tools.survey_grid_seeds [--seeds 100] [--family survey]
"""

import time
from collections import Counter
from dataclasses import replace
from statistics import median
from typing import NamedTuple

import click

from mmv_arcade.bots.grid import solve_race
from mmv_arcade.challenge.pars import par_run
from mmv_arcade.challenge.seeds import GRID_GENERATOR, Challenge
from mmv_arcade.challenge.splits import game_milliseconds, stopwatch
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.grid.compiling import prepare
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.scenario.goal import Outcome
from tools.survey_seeds import Measurement

SHORTEST_PAR, LONGEST_PAR = 4 * 60_000, 8 * 60_000  # milliseconds at 1x
PERCENT_OF_PAR = 140  # a plan of one kind that wins within this makes its seed too simple
LEAST_SHARE_NEEDING_A_MIX = 0.8


class GridSeedResult(NamedTuple):
    par: int | None  # milliseconds at 1x
    alone: dict[str, str]  # for each kind on sale: "close" to par, "slow" or "lost"
    solving: float  # CPU seconds, for par

    @property
    def needs_a_mix(self) -> bool:
        return self.par is not None and "close" not in self.alone.values()


def with_only(level: Level, kind_id: str) -> Level:
    """The level with every other kind of plant or store banned. Its first plant and all lines stay."""
    plants = {id: kind.with_settings({"buildable": id == kind_id}) for id, kind in level.rules.plants.items()}
    return replace(level, rules=replace(level.rules, plants=plants))


def play(level: Level) -> GridSeedResult:
    began = time.process_time()
    par = par_run(start(level)).world.resource(Outcome).won_at
    solving = time.process_time() - began
    if par is None:
        return GridSeedResult(None, {}, solving)
    alone = {
        kind.id: _verdict(solve_race(start(with_only(level, kind.id)), until=par * PERCENT_OF_PAR // 100))
        for kind in level.rules.plants.values()
        if kind.buildable
    }
    return GridSeedResult(game_milliseconds(par, level), alone, solving)


def _verdict(session: Session) -> str:
    outcome = session.world.resource(Outcome)
    return "close" if outcome.won_at is not None else "lost" if outcome.lost else "slow"


def measurements(runs: list[GridSeedResult]) -> list[Measurement]:
    pars, mixed = [run.par for run in runs if run.par is not None], sum(run.needs_a_mix for run in runs)
    fair = sum(SHORTEST_PAR <= par <= LONGEST_PAR for par in pars)
    low, middle, high = (stopwatch(int(of(pars or [0]))) for of in (min, median, max))
    return [
        Measurement(f"wins: {len(pars)} of {len(runs)}", len(pars) == len(runs)),
        Measurement(
            f"pars of 4 to 8 minutes: {fair} (min {low}, median {middle}, max {high})", fair == len(runs)
        ),
        Measurement(
            f"seeds on which no one kind wins within {PERCENT_OF_PAR}% of par: {mixed}",
            mixed >= LEAST_SHARE_NEEDING_A_MIX * len(runs),
        ),
    ]


@click.command(help=__doc__.splitlines()[0])
@click.option("--seeds", type=click.IntRange(1), default=100, show_default=True, help="How many to play.")
@click.option("--family", default="survey", show_default=True, help="The seeds are FAMILY-0, FAMILY-1...")
def main(seeds: int, family: str) -> None:
    prepare()
    runs = []
    for seed in (f"{family}-{number}" for number in range(seeds)):
        runs.append(run := play(Challenge(seed, GRID_GENERATOR).level))
        alone = ", ".join(f"{kind} {verdict}" for kind, verdict in run.alone.items())
        click.echo(f"{seed}: {f'par {stopwatch(run.par)}; {alone}' if run.par else 'no win'}", err=True)
    report, solves = measurements(runs), [run.solving for run in runs]
    for measurement in report:
        click.echo(f"{'ok' if measurement.on_target else 'MISSED':<7}{measurement.words}")
    verdicts = Counter(verdict for run in runs for verdict in run.alone.values())
    click.echo(f"{'':<7}plans of one kind: {', '.join(f'{n} {name}' for name, n in verdicts.most_common())}")
    click.echo(f"{'':<7}CPU time for par: median {median(solves):.2f} s, worst {max(solves):.2f} s")
    raise SystemExit(0 if all(measurement.on_target for measurement in report) else 1)


if __name__ == "__main__":
    main()
