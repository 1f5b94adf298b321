"""Benchmark: 10,000 trips on a grid of streets, against UXsim's C++ engine and SUMO's mesoscopic model.

All three get the same streets, speed, origins, destinations and times of leaving, and find their own ways.
Only sending, routing and moving are timed: not imports, loading the network, results, or our game's economy.
"""

import itertools
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import sumo
import uxsim

from mmv_arcade.content.levels import read_level
from mmv_arcade.engine.feature import Features
from mmv_arcade.sim.glassbox.scheduler import RunRules
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.traffic.driving import MoveTraffic
from mmv_arcade.sim.glassbox.traffic.queues import Traffic
from mmv_arcade.sim.power_mode import start
from tools.benchmarks.timing import Row

SIDE = 20  # crossings
TILES, METRES, SPEED = 2, 100, 10  # from one to the next, and metres a second
TICK = METRES / SPEED / TILES  # seconds
CAPACITY = 25  # in ten ticks: one lane's 1,800 an hour
PLATOON, GAP = 5, 10  # trips from each origin to each destination, and ticks between destinations

_CROSSINGS = np.random.default_rng(1).permutation(list(np.ndindex(SIDE - 1, SIDE - 1))).tolist()
ORIGINS, DESTINATIONS = _CROSSINGS[:100], _CROSSINGS[100:120]
TRIPS = len(ORIGINS) * len(DESTINATIONS) * PLATOON
DEPARTURES = [(GAP * (n + 1) * TICK, origin, end) for n, end in enumerate(DESTINATIONS) for origin in ORIGINS]
STREETS = [
    (one, other)
    for one, other in itertools.permutations(np.ndindex(SIDE, SIDE), 2)
    if abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1
]


class Run(NamedTuple):
    cpu_ms: float
    arrived: int
    mean_trip: float  # seconds
    last_arrival: float = 0


def ours() -> Run:
    numbers, last = range(len(DESTINATIONS)), (SIDE - 1) * TILES
    script = [
        f"network Road capacity {CAPACITY}",
        "agent Car",
        "unit Origin",
        "bin People capacity 1000 start 100",
    ]
    script += ["rules " + " ".join(f"send{n}" for n in numbers), "end"]
    for n in numbers:
        script += [f"unit End{n}", f"bin People capacity {TRIPS}", f"sink To{n} People", "end"]
        script += [f"unitRule send{n}", f"timeTrigger Day {(7 + n) % 24}:00", f"applyCount {PLATOON}"]
        script += [f"options -sendTo To{n} -via Car -using Road", "People in 1", "agent People out 1", "end"]
    parts = ['name = "Trips"', 'script = """', *script, '"""', 'map.terrain = """']
    parts += [*["." * (last + 1)] * (last + 1), '"""']
    for kind, (x, y) in [
        *(("Origin", at) for at in ORIGINS),
        *((f"End{n}", DESTINATIONS[n]) for n in numbers),
    ]:
        parts.append(f'[[unit]]\nkind = "{kind}"\nat = [{x * TILES + 1}, {y * TILES + 1}]')
    for line in range(0, last + 1, TILES):
        for ends in ((0, line, last, line), (line, 0, line, last)):
            parts.append('[[paint]]\nnetwork = "Road"\nfrom = [{}, {}]\nto = [{}, {}]'.format(*ends))

    world = start(read_level("\n".join(parts), "trips")).world
    systems = [system for feature in world.resource(Features) for system in feature.systems]
    traffic, agent_ticks, seconds = world.resource(Traffic), 0, 0.0
    assert world.resource(Script).daily_schedule  # part of loading
    while traffic.trips < TRIPS:
        for system in systems:
            started = time.process_time()
            system.process(world)
            if isinstance(system, RunRules | MoveTraffic):
                seconds += time.process_time() - started
        agent_ticks += traffic.count
    return Run(seconds * 1000, traffic.trips, agent_ticks * TICK / TRIPS)


def with_uxsim(duration: float) -> Run:
    """In its own default platoons of five, with no log. It runs for no longer than its last trip needs."""
    quiet = {"print_mode": 0, "save_mode": 0, "vehicle_logging_timestep_interval": -1}
    world = uxsim.World(cpp=True, deltan=PLATOON, tmax=duration, random_seed=1, **quiet)
    for x, y in np.ndindex(SIDE, SIDE):
        world.addNode(_name((x, y)), x * METRES, y * METRES)
    for one, other in STREETS:
        world.addLink(_name(one + other), _name(one), _name(other), length=METRES, free_flow_speed=SPEED)
    for leaves, origin, end in DEPARTURES:
        world.addVehicle(_name(origin), _name(end), leaves)
    world.finalize_scenario()
    started = time.process_time()
    world._cpp_world.main_loop(-1.0, duration)  # `exec_simulation` would add its analysis, in Python
    cpu_ms = (time.process_time() - started) * 1000
    world._sync_from_cpp()
    trips = [car.travel_time for car in world.VEHICLES.values()]
    ends = [leaves + trip for (leaves, _, _), trip in zip(DEPARTURES, trips, strict=True) if trip > 0]
    return Run(cpu_ms, len(ends) * PLATOON, statistics.mean(trips), max(ends))


def with_sumo(folder: Path) -> Run:
    """With A*, steps as long as our tick, and no output. A run with no trips is taken off its time."""
    command = ["sumo", "-n", "net.xml", "--mesosim", "--routing-algorithm", "astar", "--junction-taz"]
    command += ["--step-length", str(TICK), "--no-step-log", "--no-warnings", "--xml-validation", "never"]
    loading, _ = _sumo_tool(folder, *command, "--end", "0")
    whole, log = _sumo_tool(folder, *command, "-r", "trips.xml", "--duration-log.statistics")
    arrived, *times = (
        re.findall(pattern, log)[-1]
        for pattern in (r"avg of (\d+)", r" Duration: ([\d.]+)", r"DepartDelay: ([\d.]+)")
    )
    return Run(whole - loading, int(arrived), sum(map(float, times)))


def write_sumo_files(folder: Path) -> None:
    nodes = (
        f'<node id="{_name((x, y))}" x="{x * METRES}" y="{y * METRES}"/>' for x, y in np.ndindex(SIDE, SIDE)
    )
    edges = (
        f'<edge id="{_name(one + other)}" from="{_name(one)}" to="{_name(other)}" speed="{SPEED}"/>'
        for one, other in STREETS
    )
    trips = (
        f'<trip id="{n}" depart="{leaves}" fromJunction="{_name(origin)}" toJunction="{_name(end)}"/>'
        for n, (leaves, origin, end) in enumerate(one for one in DEPARTURES for _ in range(PLATOON))
    )
    for name, tag, lines in (
        ("nodes", "nodes", nodes),
        ("edges", "edges", edges),
        ("trips", "routes", trips),
    ):
        (folder / f"{name}.xml").write_text(f"<{tag}>{''.join(lines)}</{tag}>")
    _sumo_tool(
        folder, "netconvert", "-n", "nodes.xml", "-e", "edges.xml", "--no-internal-links", "-o", "net.xml"
    )


def _sumo_tool(folder: Path, name: str, *arguments: str) -> tuple[float, str]:
    """Its CPU milliseconds, and its output."""
    before, program = os.times(), Path(sumo.SUMO_HOME, "bin", name)
    log = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True, check=True).stdout
    after = os.times()
    return (sum(after[2:4]) - sum(before[2:4])) * 1000, log


def _name(numbers: tuple[int, ...] | list[int]) -> str:
    return "_".join(map(str, numbers))


def rows() -> Iterator[Row]:
    ours()  # loads the kernels
    duration = with_uxsim(7200.0).last_arrival + 4 * TICK
    with tempfile.TemporaryDirectory() as folder:
        write_sumo_files(Path(folder))
        rounds = [(ours(), with_uxsim(duration), with_sumo(Path(folder))) for _ in range(9)]
    # The least of each, since a busy host slows the three by different amounts.
    times = [min(run.cpu_ms for run in runs) for runs in zip(*rounds, strict=True)]
    assert all(run.arrived == TRIPS for run in rounds[0]), rounds[0]
    figures = "; ".join(
        f"{name} {ms:,.0f} ms, and its mean trip is {run.mean_trip:.0f} s"
        for name, ms, run in zip(("ours", "UXsim", "SUMO"), times, rounds[0], strict=True)
    )
    yield Row(
        f"{TRIPS:,} trips on a {SIDE}x{SIDE} grid, against the faster peer",
        figures,
        min(times[1:]) / times[0],
        3,
    )
