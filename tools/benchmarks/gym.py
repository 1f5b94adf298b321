"""Benchmark: steps of the Gymnasium environment, beside Grid2Op with LightSim at 14 buses.

Theirs solves AC power flow, and ours a minimum-cost flow with no voltages. Both wait, and return an
observation; ours also returns its action mask. Resets are not timed.
"""

import copy
import os
import statistics
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import grid2op
import gymnasium
from grid2op.Chronics import GridStateFromFile, MultifolderWithCache
from grid2op.Parameters import Parameters
from grid2op.Reward import ConstantReward
from grid2op.Rules import AlwaysLegal
from lightsim2grid import LightSimBackend

from mmv_arcade.gym import Town
from mmv_arcade.sim.weather.calendar import TICKS_PER_HOUR
from tools.benchmarks.timing import Row, milliseconds

STEPS, TURNS = 144, 21
PURCHASES = "gas", "wind", "peaker", "solar", "battery", "gas", "wind"
BUILDINGS = 14  # as the timing starts; a town or two arrive during it


def our_valley() -> Any:
    """Seed 7, played until it has its towns joined and a mix of plants."""
    env: Any = gymnasium.make("mmv_arcade.gym:MakersValley/Grid-v0", difficulty="easy")
    (seen, info), action, purchases = env.reset(seed=7), env.unwrapped.action, list(PURCHASES)
    while True:
        towns = seen["towns"]
        waiting = (towns[:, Town.EXISTS] > towns[:, Town.CONNECTED]).nonzero()[0]
        if not (len(waiting) or purchases) and buildings(env) >= BUILDINGS:
            return env
        wish = action("wait")
        if len(waiting):
            wish = action("join", waiting[0], "pole")
        elif purchases and info["action_mask"][build := action("build", len(purchases) % 3, purchases[0])]:
            wish, purchases = build, purchases[1:]
        seen, *_, info = env.step(wish)


def buildings(env: Any) -> int:
    report = env.unwrapped.game.report()
    return len(report["cities"]) + len(report["plants"])


def their_grid() -> Any:
    """Its bundled 14-bus case, with the data in memory, and no forecasts, rules or reward to work out."""
    parameters = Parameters()
    parameters.NO_OVERFLOW_DISCONNECTION = True
    with warnings.catch_warnings(action="ignore"):  # that the bundled data is only for tests
        env = grid2op.make(
            "l2rpn_case14_sandbox",
            test=True,
            backend=LightSimBackend(),
            param=parameters,
            chronics_class=MultifolderWithCache,
            data_feeding_kwargs={"gridvalueClass": GridStateFromFile},
            gamerules_class=AlwaysLegal,
            reward_class=ConstantReward,
        )
    env.chronics_handler.real_data.set_filter(lambda _: True)
    env.chronics_handler.real_data.reset()
    env.deactivate_forecast()
    return env


def step(env: Any, action: object) -> None:
    assert not env.step(action)[2], "an episode ended while it was timed"


def rows() -> Iterator[Row]:
    valley, theirs = our_valley(), their_grid()
    wait, nothing, turns = valley.unwrapped.action("wait"), theirs.action_space({}), []
    for _ in range(TURNS):  # in turns, so that a slow spell slows them all
        ours, bare = copy.deepcopy(valley), valley.unwrapped.game.fork()
        theirs.reset()
        works = (
            partial(step, ours, wait),
            partial(step, theirs, nothing),
            partial(bare.step, TICKS_PER_HOUR),
        )
        for work in works:
            work()  # the first fills the caches
        turns.append([milliseconds(work, STEPS) for work in works])
    our_time, their_time, simulation = map(statistics.median, zip(*turns, strict=True))
    load = f"; load average {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    yield Row(
        f"Gymnasium steps, with {buildings(valley)} to {buildings(ours)} buildings",
        f"{1000 / our_time:,.0f} a CPU second ({our_time:.2f} ms, of which the simulation is "
        f"{simulation:.2f}); Grid2Op {grid2op.__version__} with LightSim at {theirs.n_sub} buses: "
        f"{1000 / their_time:,.0f} ({their_time:.2f} ms). Theirs solves AC flow, and ours does not{load}",
        their_time / our_time,
        2,
    )
