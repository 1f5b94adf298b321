"""Benchmark: the latency of a click in the editor, and the frames that follow it.

It needs a display; under Xvfb it measures software rendering.
"""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from arcade import key

from mmv_arcade.engine.tiles import OPEN_LAND, Tile
from mmv_arcade.runtime.draft import Draft
from mmv_arcade.ui.app.window import GameWindow
from mmv_arcade.ui.editor.screen import EditorScreen
from tools.benchmarks.maps import busy_level
from tools.benchmarks.timing import Row, Work, frame_time
from tools.player import Player

LEVELS = (64, 300), (200, 3000), (512, 20_000)  # tiles along a side, and buildings
TURNS = 5
TARGET = 50  # milliseconds


def frame(window: GameWindow, first: Work = lambda: None) -> float:
    """In all threads, including the software driver's."""
    return frame_time(window, first, time.process_time)


def frames_until_checked(window: GameWindow, editor: EditorScreen) -> list[float]:
    frames = []
    while editor.document.is_waiting and not editor.document.check_failed:
        frames.append(frame(window))
        time.sleep(0.05)
    return frames + [frame(window) for _ in range(30)]  # in which the details are drawn


def free_tiles(editor: EditorScreen) -> Iterator[Tile]:
    """Empty tiles near the middle of the screen."""
    bench, camera = editor.document, editor.world_view.camera
    middle = camera.tile_under(camera.screen.centre)
    tiles = (Tile(middle.x + n % 7 - 4, middle.y + n // 7 - 2) for n in range(49))
    return (at for at in tiles if bench.level.ground.at(at) in OPEN_LAND and not bench.text.building_at(at))


def clicks(player: Player, editor: EditorScreen) -> dict[str, list[float]]:
    times, free = defaultdict(list), free_tiles(editor)

    def timed(name: str, work: Work) -> None:
        frame(player.window)
        before = editor.document.draft.text
        times[name].append(frame(player.window, work))
        assert editor.document.draft.text != before, name

    for _ in range(TURNS):
        one, other = player.where(next(free)), player.where(next(free))
        player.click("Cities")
        timed("place", partial(player.click_point, one))
        player.click("Select")
        timed("move", partial(player.drag, one, other))
        timed("tier", partial(player.click_point, player.where("Tier up")))
        timed("remove", partial(player.click_point, player.where("Remove")))
        timed("undo", partial(player.press, key.Z))
        timed("redo", partial(player.press, key.Y))
        player.click("Brush", "Water")
        timed("terrain", partial(player.drag, one, other))
    return times


def rows() -> Iterator[Row]:
    window = GameWindow(1280, 720)
    window.set_vsync(False)
    player = Player(window)
    for side, buildings in LEVELS:
        window.edit(Draft(busy_level(side, buildings).text))
        editor = window.current_screen
        assert isinstance(editor, EditorScreen)
        frames_until_checked(window, editor)
        still = statistics.median(frame(window) for _ in range(9))
        times = clicks(player, editor)
        medians = {name: statistics.median(own) for name, own in times.items()}
        figures = ", ".join(f"{name} {median:.0f}" for name, median in medians.items())
        figures += f" ms; the worst one {max(map(max, times.values())):.0f} ms; a frame alone {still:.0f} ms"
        work = f"The slowest kind of click, {buildings:,} buildings"
        yield Row(work, figures, max(medians.values()), TARGET, at_most=True, unit=" ms")

        started, frames = time.perf_counter(), frames_until_checked(window, editor)
        figures = f"the check and its picture took {time.perf_counter() - started:.1f} s by the clock"
        work = f"The longest frame during the check, {buildings:,} buildings"
        yield Row(work, figures, max(frames), 2 * TARGET, at_most=True, unit=" ms")
    window.close()
