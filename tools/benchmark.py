"""Measure the game's speed, some rows beside a peer. docs/performance.md has the figures.

    python -m tools.benchmark [PART...]

It needs the `benchmark` extra, and a display for the parts that open the window; under Xvfb those measure
software rendering. It exits 1 if a target is missed.
"""

import importlib
import os
import subprocess
import sys
import tempfile

from mmv_arcade.ui.app.launch import configure_pyglet

PARTS = (
    "routing",
    "dispatch",
    "grid",
    "gym",
    "ticks",
    "rules",
    "agents",
    "towns",
    "town_orders",
    "traffic",
    "trips",
    "replays",
    "frames",
    "stalls",
    "town_frames",
    "editor",
    "launch",
    "memory",
    "retries",
)


def measure(part: str) -> int:
    if part in ("frames", "stalls", "town_frames", "town_orders"):
        configure_pyglet()  # as the game's own launch does
    rows = []
    for row in importlib.import_module(f"tools.benchmarks.{part}").rows():
        print(row, flush=True)
        rows.append(row)
    return int(not all(row.holds for row in rows))


def main(parts: list[str]) -> int:
    if strange := [part for part in parts if part not in PARTS]:
        print(f"There is no part called {strange[0]}. Choose from {', '.join(PARTS)}.", file=sys.stderr)
        return 2
    if len(parts) == 1:
        return measure(parts[0])
    # A process for each, so that one part's heap and caches cannot slow the next.
    return max(subprocess.call([sys.executable, "-m", "tools.benchmark", part]) for part in parts or PARTS)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["MMV_ARCADE_HOME"]:
        status = main(sys.argv[1:])
    sys.exit(status)
