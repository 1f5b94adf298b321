"""Play each mode through the window, and take the manual's pictures.

    python -m tools.showcase

It needs a display of at least 1600x900.
"""

import os
import tempfile
from pathlib import Path

from mmv_arcade.bots import grid as grid_bot
from mmv_arcade.bots.grid.network import join_islands
from mmv_arcade.content.boards import load_board
from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import find_level
from mmv_arcade.engine.clock import TICKS_PER_DAY, TICKS_PER_SECOND
from mmv_arcade.engine.playback import play_orders
from mmv_arcade.formats.paths import LEVELS
from mmv_arcade.runtime.seekable_replay import SeekableReplay
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Save, read_replay
from mmv_arcade.sim.board.mode import start_match
from mmv_arcade.sim.board.orders import Move
from mmv_arcade.sim.board.rules import PRESETS, Match, Seat
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.treasury import money
from mmv_arcade.sim.weather.calendar import season_of, time_of_day
from mmv_arcade.ui.app.window import GameWindow
from mmv_arcade.ui.power.game_screen import GameScreen
from tools.player import Player

DOCS = Path(__file__).resolve().parents[1] / "docs"

# A name in the shop, its tile and its tier, in the order of building.
PLAN = (
    ("Hydro", (10, 7), 1),
    ("City", (9, 6), 1),
    ("City", (11, 5), 1),
    ("Wind", (16, 2), 2),
    ("City", (15, 5), 2),
    ("Coal", (4, 9), 3),
    ("City", (6, 8), 1),
    ("Nuclear", (17, 10), 2),
    ("City", (15, 10), 3),
    ("City", (16, 8), 3),
    ("Solar", (8, 11), 3),
    ("City", (10, 10), 3),
    ("Solar", (8, 12), 2),
    ("City", (11, 13), 2),
    ("Wind", (18, 3), 3),
    ("City", (17, 4), 3),
    ("Gas/Oil", (8, 16), 3),
    ("City", (8, 14), 2),
    ("Hydro", (20, 8), 2),
    ("City", (19, 10), 2),
    ("City", (22, 7), 3),
    ("Wind", (2, 15), 1),
    ("City", (4, 16), 1),
    ("Nuclear", (16, 21), 2),
    ("City", (17, 19), 3),
    ("City", (18, 22), 2),
    ("Coal", (22, 15), 2),
    ("City", (22, 13), 1),
    ("Wind", (5, 22), 2),
    ("City", (6, 19), 2),
    ("Gas/Oil", (17, 14), 2),
    ("City", (18, 13), 1),
)


def busy_landscape(player: Player) -> GameScreen:
    """From the title screen, by the mouse alone, waiting for the money as a player must."""
    player.window.show_title()
    player.click("Settings", "Auto-buy for new plants", "Done", "Free play", "River Valley", "8x")
    screen = player.screen
    assert isinstance(screen, GameScreen)
    rules = screen.game.level.rules
    kinds = {kind.name: kind for kind in (rules.city, *rules.plants.values())}
    for name, tile, tier in PLAN:
        while money(screen.game.world) < kinds[name].price(tier) + 300:
            player.wait(1)
        player.buy(name, tile, tier)
        player.wait(0.1)
    player.click("1x")
    player.wait(12)
    return screen


def wait_until(player: Player, screen: GameScreen, hour: float) -> None:
    tick = round((hour - 6) * TICKS_PER_DAY / 24)
    player.wait((tick - screen.game.session.tick) % TICKS_PER_DAY / TICKS_PER_SECOND)


def board_game(player: Player) -> None:
    """Until much of the district is repaired, and there are dice to choose from."""
    seats = (Seat("Red"), Seat("Blue", "smart"), Seat("Amber", "always"), Seat("Violet", "always"))
    match = Match(load_board(find_level("makers-valley")), seats, PRESETS["makers"], seed=11)
    player.window.settings.board_tips = False
    player.window.resume(Save(start_match(match)))
    table = player.screen.presenter
    while not (isinstance(table.answers[0], Move) and table.shown.recovery >= 0.4):
        player.screen.reply(table.answers[0])
        player.click("Skip")
    player.wait(2)


def town(player: Player) -> None:
    """Willow Bend's own replay, in the morning rush of its last day but one."""
    replay = SeekableReplay(read_replay(Archive(str(LEVELS / "valley" / "willow-bend.replay"))).recording)
    for _ in range((replay.recording.ticks // TICKS_PER_DAY - 1) * TICKS_PER_DAY + 20):
        replay.advance()
    player.window.resume(Save(replay.session))
    player.look()
    player.scroll(player.screen.world_view.camera.screen.centre, 3)
    player.wait(1)


def metropolis(player: Player) -> None:
    """The showcase city in its morning rush, with a tower's inspector open."""
    player.window.show_towns()
    player.click("visit.metropolis", "play", "group.services")
    player.wait(5)
    table, state = player.screen.game.world.resource(UnitTable), player.screen.state
    towers = table.cells[table.of_family("tower")]
    tile = state.game.world.resource(Layers).grid.tile(int(towers[len(towers) // 2]))
    state.select(tile)
    state.camera_controller.go_to(tile)
    player.wait(1)
    player.look()
    player.scroll(player.screen.world_view.camera.screen.centre, 2)
    player.wait(0.5)


def winter_evening(player: Player) -> None:
    """Lakeshore as the bot leaves it in its second autumn, on a winter evening when that falls short."""
    session = start(load_level(find_level("lakeshore")))
    grid_bot.play(session, 47 * TICKS_PER_DAY)
    play_orders(session, [], 3 * TICKS_PER_DAY + 60)  # until the snow has settled
    log = session.world.resource(GridLog)
    while not (
        (hour := log.summaries[-1]).dark
        and season_of(hour.number) == 3
        and time_of_day(hour.number) in (18, 19)
    ):
        if session.tick % TICKS_PER_DAY == 0:  # new towns still get their lines
            for order in (
                order for plan in join_islands(session.world, grid_bot.Style()) for order in plan.orders
            ):
                session.execute(order)
        session.step()
    player.window.resume(Save(session))
    player.look()
    player.wait(3)
    player.scroll(player.where((9, 9)), 1.4)
    player.wait(1)


def editor(player: Player) -> None:
    """A new level, with a lake painted over one of its villages."""
    player.window.show_title()
    player.click(
        "Editor", "New level", "Classic", "Plants", "Wind", "Tier up", (13, 6), "Brush", "Size up", "Goal"
    )
    player.drag(player.where((4, 6)), player.where((6, 9)))
    player.wait(3)


def take(player: Player, name: str) -> None:
    player.window.dispatch_event("on_mouse_leave", 0, 0)
    player.look().save(DOCS / f"{name}.png", optimize=True)


def main() -> None:
    player = Player(GameWindow(1600, 900))
    screen = busy_landscape(player)
    # Leave one plant to run dry, so that the pictures show trouble too.
    player.click((8, 16), "Fuel", "Auto-buy", (4, 9), "Fuel", "Buy 5 days", "Back")
    player.wait(13)
    player.scroll(player.where((10, 10)), 2.6)
    player.drag(player.where((10, 10)), (screen.world_view.camera.screen.w * 0.52, 505))
    wait_until(player, screen, 10.3)
    take(player, "day")
    for name, play in (
        ("grid", winter_evening),
        ("board", board_game),
        ("town", town),
        ("town-screen", metropolis),
        ("editor", editor),
    ):
        play(player)
        take(player, name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["MMV_ARCADE_HOME"]:
        main()
