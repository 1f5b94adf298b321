"""The editor on a large level: what it shows at once is held equal to a whole reading and a new picture."""

import math
import random
import time
from dataclasses import replace

import numpy as np
import pytest
from arcade import key

from mmv_arcade.content.checking import check
from mmv_arcade.content.editing.area import Area
from mmv_arcade.content.editing.edits import LevelText
from mmv_arcade.content.levels import read_level
from mmv_arcade.content.shipped import find_level
from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.tiles import Ground, Terrain, Tile
from mmv_arcade.runtime.draft import Draft
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.power_mode import start
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.editor.large.reading import check_site_in_text
from mmv_arcade.ui.editor.large.scene import ChunkContents, PatchedScene
from mmv_arcade.ui.editor.large.view import LargeLevelView
from mmv_arcade.ui.render.camera import above
from mmv_arcade.ui.render.rows import NO_ROWS
from mmv_arcade.ui.render.terrain_fields import field_pixels
from tests.making import city, level_text
from tools.benchmarks.maps import busy_level

OVERFLOWING = '''name = "Overflow"
city = [{ at = [0, 0] }]
plant = [{ kind = "wind", at = [1, 0], tier = 3 }]
rules.city.income = 1000000000
goal = { cities_powered = 1, hold_days = 3 }
map.terrain = "...."
script = """
globalRule mint
applyCount 1 1000000000
Money out 1000000000
end
"""
'''


@pytest.fixture(scope="module")
def large():
    return busy_level(70, 150).text


def wait_for_the_check(player):
    bench, end = player.screen.document, time.monotonic() + 120
    while bench.is_waiting and not bench.check_failed and time.monotonic() < end:
        player.wait(0.05)
        time.sleep(0.02)


def finished_picture(player):
    player.look()
    while not player.screen.world_view.scene.is_drawn:
        player.window.dispatch_event("on_draw")
    return np.asarray(player.look(), dtype=int)


def random_edit(luck, bench):
    at = [luck.randrange(28, 37), luck.randrange(28, 37)]
    tiles = np.zeros((70, 70), dtype=bool)
    tiles[at[1] : at[1] + 2, at[0] : at[0] + 3] = True
    terrain, number = luck.choice(list(Terrain)), luck.randrange(1, 4)
    return luck.choice(
        [
            lambda text: text.with_entries("city", {"at": at, "tier": number}),
            lambda text: text.with_entries("plant", {"kind": "Hydro", "at": at}),
            lambda text: text.cleared(Area(*at, at[0] + 2, at[1] + 2)),
            lambda text: text.painted(tiles, terrain),
            lambda text: text.painted(tiles, terrain),
            lambda text: text.with_key(("start", "money"), number),
            lambda text: text.with_key(("rules", "plant", "wind", "buildable"), number == 1),
        ]
    )


def test_the_level_that_is_known_at_once_is_that_of_a_whole_reading(large):
    luck, bench = random.Random(1), EditorDocument(Draft(large), print)
    for step in range(40):
        if step == 30:
            bench.set("", ("ruleset",), "valley")
        elif luck.random() < 0.25:
            luck.choice((bench.undo, bench.redo))()
        else:
            bench.edit("", random_edit(luck, bench))
        whole, quick = check(bench.file, bench.draft.text).valid_part, bench.level
        assert bench.text.text == bench.draft.text and not bench.checked
        assert np.array_equal(quick.ground.terrain, whole.ground.terrain)
        assert quick.rules.script.texts == whole.rules.script.texts
        rules = replace(whole.rules, script=quick.rules.script)  # scripts compare by identity
        assert replace(whole, buildings=(), ground=quick.ground, text=quick.text, rules=rules) == quick


@pytest.mark.parametrize("name", ["four-lakes", "cinder-hollow"])
def test_siting_from_the_text_is_the_games_own(name):
    text = LevelText(find_level(name).read_text(encoding="utf-8"))
    level = read_level(text.text, name)
    kinds = [level.rules.kind(kind) for kind in ("hydro", "nuclear", "city")]
    tiles = [Tile(x, y) for x in range(-1, level.ground.width) for y in range(level.ground.height)]
    for kind in kinds[:2]:
        world = start(read_level(text.text, name)).world
        at = next(tile for tile in tiles if not check_site(world, kind, tile))
        text = text.with_entries("plant", {"kind": kind.id, "at": list(at)})
    world = start(level := read_level(text.text, name)).world
    for kind in kinds:
        for tile in tiles:
            assert check_site_in_text(level, text, kind, tile) == check_site(world, kind, tile)


def test_the_patched_picture_is_the_one_that_is_drawn_anew(player, large):
    def opened(draft):
        player.window.edit(draft)
        player.look()
        player.screen.world_view.camera.zoom = 0.4
        player.screen.world_view.camera.look_at(above(Tile(32, 32)))
        return finished_picture(player)

    first, luck, bench = opened(Draft(large)), random.Random(2), player.screen.document
    for _ in range(25):
        bench.edit("", random_edit(luck, bench))
        player.window.dispatch_event("on_draw")
    bench.edit("", lambda text: text.painted(np.eye(70, dtype=bool), Terrain.WATER))
    finished_picture(player)
    bench.edit("", lambda text: text.with_entries("plant", {"kind": "nuclear", "at": [30, 27], "tier": 3}))
    patched = np.asarray(player.look(), dtype=int)  # in the very next frame
    anew = opened(bench.draft)
    assert (
        (abs(patched - anew).max(axis=2) > 24).sum() < 60 < 9000 < (abs(first - anew).max(axis=2) > 24).sum()
    )


@pytest.mark.parametrize("side", [40, 70, 260], ids="a side of {}".format)
def test_the_patched_ground_texture_is_that_of_the_whole_terrain(player, side):
    """The three sizes have different numbers of pixels to a tile."""
    luck = np.random.default_rng(side)
    terrain = np.kron(luck.integers(0, len(Terrain), (side // 10,) * 2), np.ones((10, 10))).astype(np.uint8)
    scene = PatchedScene(player.window.gpu, Ground(terrain), 0, None)
    for x, y, width, height in luck.integers(0, (40, 40, 4, 4), (40, 4)).tolist():
        area, terrain = Area(x, y, min(x + width, 39), min(y + height, 39)), terrain.copy()
        terrain[area.slices] = luck.integers(len(Terrain))
        scene.reshape(Ground(terrain), area)
    fields = scene._ground_mesh.fields
    assert fields.read() == field_pixels(terrain, fields.width // side).tobytes()


def test_the_check_runs_behind_the_clicks_and_no_old_finding_is_shown(player, large):
    player.window.settings.less_motion = True
    player.window.edit(Draft(large))
    bench = player.screen.document
    assert isinstance(player.screen.world_view, LargeLevelView)
    player.click("Check")
    assert player.sees("Checking…") and not player.sees("No mistakes")
    at = min((one.at for one in read_level(large, "").buildings), key=lambda at: math.dist(at, (35, 35)))
    player.click("Brush", "Water", at)
    bare = finished_picture(player)
    wait_for_the_check(player)
    assert bench.diagnostics == check(bench.file, bench.draft.text).diagnostics != []
    assert player.sees("cannot stand there") and not player.sees("not up to date")
    assert (finished_picture(player) != bare).any(axis=2)[200:500, 150:900].sum() > 5000  # the cables
    player.press(key.Z)
    assert player.sees("Checking…") and not player.sees("cannot stand there")

    player.wait(0.05)
    bench._checker._process.kill()
    wait_for_the_check(player)
    assert player.sees("The check has failed") and not player.sees("No mistakes")
    player.click("Try again", "Play")
    assert len(player.screen.game.level.buildings) == 150


def test_a_large_level_with_a_mistake_is_not_played_before_its_check_ends(player, large):
    player.window.edit(Draft(large + "\n" + city(99)))
    player.click("Play")
    assert player.sees("Mend the mistakes first") and player.sees("off the map")


def test_a_level_that_the_simulation_stops_is_edited_played_and_tried(player):
    player.window.edit(Draft(OVERFLOWING))
    player.click("Cities", (3, 0), "Can it be won?")
    while player.sees("The bot is playing it"):
        time.sleep(0.05)
    assert player.sees("the most that the game can count")
    player.click("Play")
    player.wait(3)
    assert player.look() and player.sees("the most that the game can count")


def test_a_stop_in_the_first_tick_is_a_warning(monkeypatch):
    def stop(_):
        raise AmountOverflow("too much")

    monkeypatch.setattr("mmv_arcade.engine.session.Session.step", stop)
    bench = EditorDocument(Draft(level_text("....")), print)
    assert bench.warnings[0].cause == "the game stops in its first tick: too much"


def test_scenery_is_made_again_where_the_land_changed_though_nothing_else_did(window):
    meadow, chunk = Ground(np.full((8, 8), Terrain.GRASS.value, dtype=np.uint8)), Tile(0, 0)
    wooded = Ground(meadow.terrain.copy())
    wooded.terrain[3, 3] = Terrain.FOREST.value
    contents = ChunkContents(frozenset(), NO_ROWS, NO_ROWS, NO_ROWS)
    changed, fresh = (PatchedScene(window.gpu, land, 1, lambda _: contents) for land in (meadow, wooded))
    before = changed.scenery.rows(chunk, frozenset()).bodies
    changed.reshape(wooded, Area(3, 3, 3, 3))
    after, wanted = (scene.scenery.rows(chunk, frozenset()).bodies for scene in (changed, fresh))
    assert sorted(after.tolist()) == sorted(wanted.tolist()) != sorted(before.tolist())
