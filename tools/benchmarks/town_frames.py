"""Benchmark: the showcase city's frames in its rush hours, at each zoom, against an empty window.

It needs a display; under Xvfb it measures software rendering.
"""

import time
from collections.abc import Iterator
from functools import partial

import numpy as np

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.session import Session
from mmv_arcade.formats.paths import LEVELS
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Save, read_save
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.traffic.queues import Traffic
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.ui.app.window import GameWindow
from mmv_arcade.ui.power.game_screen import GameScreen
from mmv_arcade.ui.render.camera import FARTHEST, NEAREST, project
from mmv_arcade.ui.render.town.queued_traffic import LAMPS_ZOOM, VEHICLES_ZOOM
from tools.benchmarks.frames import SIZE, in_turns, play
from tools.benchmarks.memory import peak_megabytes
from tools.benchmarks.timing import Row

SHOWCASE = LEVELS / "town" / "metropolis.save"
RUSH_HOURS = {"morning": 15, "evening": 135}  # the ticks of the day at 07:30 and 19:30
TURNS = 6  # an hour of the game
ZOOMS = FARTHEST, VEHICLES_ZOOM, 0.5, LAMPS_ZOOM, 1, NEAREST  # a detail costs most where it begins
TARGET = 15


def at_tick_of_day(session: Session, tick: int) -> Session:
    session = session.fork()
    while session.tick % TICKS_PER_DAY != tick:
        session.step()
    return session


def watch(window: GameWindow, session: Session, zoom: float) -> GameScreen:
    """Show the middle of the city, running at 1x."""
    window.resume(Save(session.fork()))
    window.on_update(0)  # frees the last screen, as the game's loop would
    screen, world = window.current_screen, session.world
    assert isinstance(screen, GameScreen)
    screen.refresh_ui()
    screen.dismiss()
    y, x = np.divmod(world.resource(UnitTable).cells, world.resource(Layers).grid.width)
    camera = screen.world_view.camera
    camera.centre, camera.zoom = project(float(np.median(x)), float(np.median(y))), zoom
    screen.world_view.scene.light.follow(session.tick, 1, 60)
    screen.game.paused = False
    for _ in range(15):
        play(screen)
    return screen


def pan(screen: GameScreen) -> None:
    way = 1 if screen.world_view.time % 1 < 0.5 else -1
    screen.world_view.camera.pan(3 * way, way)
    play(screen)


def clocks() -> np.ndarray:
    """The wall clock and the process's CPU time. A busy machine flatters a ratio of the first."""
    return np.array([time.perf_counter(), time.process_time()])


def rows() -> Iterator[Row]:
    window, city = GameWindow(*SIZE), read_save(Archive(SHOWCASE)).session
    window.set_vsync(False)
    rushes = {name: at_tick_of_day(city, tick) for name, tick in RUSH_HOURS.items()}
    for zoom, frame in [*((zoom, play) for zoom in ZOOMS), (0.5, pan)]:
        figures, ratios = [], []
        for name, session in rushes.items():
            screen = watch(window, session, zoom)
            every = in_turns(window, clocks, window.clear, partial(frame, screen), turns=TURNS)
            (empty, busy), (_, slow) = np.mean(every, axis=1), np.percentile(every, 99, axis=1)
            assert screen.game.session.tick >= session.tick + 10, "the game stopped"
            vehicles = screen.game.world.resource(Traffic).count
            times = ", ".join(
                f"{clock} {mean:.1f} ms (99th percentile {worst:.0f}) against {baseline:.1f}"
                for clock, mean, worst, baseline in zip(("wall", "CPU"), busy, slow, empty, strict=True)
            )
            figures.append(f"{name}, {vehicles:,} vehicles: {times}")
            ratios.append((busy / empty).max())
        work = f"The showcase city's frame at zoom {zoom:g}{', panning' if frame is pan else ''}"
        yield Row(work, "; ".join(figures), max(ratios), TARGET, at_most=True)
    yield Row(
        "Memory, that city in the window", "its peak, over 14 loads", peak_megabytes(), 800, True, " MB"
    )
    window.close()
