"""Benchmark: memory in the window over repeated retries, quick loads and orders."""

from collections.abc import Callable, Iterator

from arcade import key

from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.content.levels import load_level, read_level
from mmv_arcade.content.shipped import find_level
from mmv_arcade.engine.memory import UNDO_BYTES
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.limits import MEGABYTE
from mmv_arcade.runtime.live_game import LiveGame
from mmv_arcade.runtime.undo import MAX_STEPS
from mmv_arcade.saves.recordings import Save
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.town.painting import LayNetwork
from mmv_arcade.ui.app.window import GameWindow
from tools.benchmarks.memory import peak_megabytes
from tools.benchmarks.timing import Row
from tools.player import Player

TIMES, SETTLING = 500, 50
FLAT = 1.05  # allows for allocator and driver noise


def repeated(player: Player, name: str, act: Callable[[], object]) -> Row:
    """Repeat an action. Each round has an order, a tick and two frames, so there is a game to free."""
    early = 0.0
    for count in range(1, TIMES + 1):
        player.screen.game.order([Donate(1)], "giving")
        player.screen.game.paused = False
        for step in (act, lambda: None):
            player.wait(0.05)
            player.window.draw(0)
            step()
        early = peak_megabytes() if count == SETTLING else early
    late = peak_megabytes()
    figures = f"the process's peak went from {early:.0f} to {late:.0f} MB"
    return Row(f"Memory after {TIMES} {name}, against {SETTLING}", figures, late / early, FLAT, at_most=True)


def undo_row() -> Row:
    terrain = f"{'.' * 512}\n" * 512
    text = f'name = "Wide"\nruleset = "valley"\nstart.money = 1000000\nmap.terrain = """\n{terrain}"""'
    game = LiveGame(Save(start(read_level(text, "wide"))))
    game.order([LayNetwork("road", Tile(0, 0), Tile(3, 0))], "a road")
    before = peak_megabytes()
    for row in range(1, MAX_STEPS + 1):
        game.order([LayNetwork("road", Tile(0, row), Tile(3, row))], "a road")
    grown = (peak_megabytes() - before) * 1e6 / MEGABYTE
    figures = f"growth of the peak from the first order; {len(game.undo_stack)} steps are kept"
    work = f"Undo, {MAX_STEPS} orders on an empty 512x512 town"
    return Row(work, figures, grown, UNDO_BYTES // MEGABYTE, at_most=True, unit=" MB")


def rows() -> Iterator[Row]:
    player = Player(window := GameWindow())
    window.race(Challenge("hello"))
    yield repeated(player, "retries", lambda: player.press(key.T))

    window.play(load_level(find_level("river-valley")))
    player.press(key.F5)
    yield repeated(player, "quick loads", lambda: player.press(key.F9))
    yield undo_row()
    window.close()
