"""Launch to the title screen, against a bare Arcade window. It needs a display.

Each launch is a fresh process, timed from before it is spawned until its first frame has been flipped and the
driver has finished it. Ours is the `mmv-arcade` command itself, so that frame is the whole title, with its
valley and its menu, in the event loop that answers the mouse. Both find their bytecode already compiled, as
an installed program does.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from mmv_arcade.content.packs.files import write_files
from mmv_arcade.content.starter import starter_pack
from tools.benchmarks.timing import Row

TURNS, PACKS = 9, 50

# Put before each program. It imports nothing, and only listens for the first frame.
STOPWATCH = """
import os, sys

def stop_at_first_frame(window_class):
    flip = window_class.flip

    def flip_and_stop(window):
        flip(window)
        window.ctx.finish()
        print(sum(os.times()[:4]), flush=True)
        os._exit(0)

    window_class.flip = flip_and_stop
"""
BARE = """
import arcade

stop_at_first_frame(arcade.Window)
window = arcade.Window(1280, 720, resizable=True, antialiasing=False, vsync=True)
window.on_draw = window.clear
window.run()
"""
OURS = """
import mmv_arcade.ui.app.launch as launching
from mmv_arcade.cli import main

def launch(begin, launch=launching.launch):
    launch(lambda window: (stop_at_first_frame(type(window)), begin(window)))

launching.launch = launch
main([])
"""


def first_frame(program: str, folder: str, home: str = "home") -> tuple[float, float]:
    """The wall and CPU milliseconds until a program's first frame."""
    env = os.environ | {"MMV_ARCADE_HOME": str(Path(folder, home)), "PYTHONPYCACHEPREFIX": folder}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", STOPWATCH + program], env=env, stdout=subprocess.PIPE
    ) as run:
        assert run.stdout
        cpu = float(run.stdout.readline())
        return (time.perf_counter() - started) * 1000, cpu * 1000


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for name in (f"pack-{number}" for number in range(PACKS)):
            write_files(starter_pack(name), Path(folder, "with packs", "packs", name))
        launches = (OURS, folder), (BARE, folder), (OURS, folder, "with packs")
        turns = [[ms for launch in launches for ms in first_frame(*launch)] for _ in range(TURNS + 1)]
    compiled = turns[1:]
    ours, our_cpu, bare, bare_cpu, packed, packed_cpu = map(statistics.median, zip(*compiled, strict=True))
    figures = f"{ours:.0f} ms; a bare window {bare:.0f} ms (of CPU, {our_cpu:.0f} ms and {bare_cpu:.0f} ms)"
    yield Row("Launch to the title screen", figures, ours / bare, 2, at_most=True)
    figures = f"{packed:.0f} ms; with none {ours:.0f} ms (of CPU, {packed_cpu:.0f} ms and {our_cpu:.0f} ms)"
    yield Row(f"Launch with {PACKS} packs installed", figures, packed / ours, 1.1, at_most=True)
