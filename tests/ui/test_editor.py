"""The editor and `play --watch`, through the window."""

import json
import random
import time
from pathlib import Path

import arcade
import numpy as np
import pytest
from arcade import key

from mmv_arcade.api import save_of
from mmv_arcade.cli.game_files import open_game
from mmv_arcade.content.boards import load_board
from mmv_arcade.content.file_watcher import FileWatcher
from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import find_level, shipped_levels
from mmv_arcade.content.starter import starter_text
from mmv_arcade.engine.tiles import Terrain, Tile
from mmv_arcade.profile.own_levels import own_levels
from mmv_arcade.profile.save_slots import saves
from mmv_arcade.runtime.draft import Draft
from mmv_arcade.ui.app import launch
from mmv_arcade.ui.render.scenery import Scenery
from tests.making import city, level_text
from tests.ui.test_layout import check, tour


@pytest.fixture
def edit(player, tmp_path):
    """Open a file with this text, and return its path."""

    def edit(text=None):
        (path := tmp_path / "level.toml").write_text(text or starter_text(), encoding="utf-8")
        player.window.edit(Draft.open(path))
        return path

    return edit


def stroke(player, start, end):
    player.drag(player.where(start), player.where(end))


def fill_in(player, name, text):
    player.click(name)
    player.type(text)
    player.press(key.ENTER)


def wait_for_the_bot(player):
    while player.sees("The bot is playing it"):
        time.sleep(0.05)


def test_a_level_is_built_saved_checked_and_won_by_the_bot(player, cli, home):
    player.click("Editor", "New level", "Classic")
    fill_in(player, "Name", "Twin Lakes")
    player.click("Start money up", "Resize", "Grow the far left edge", "Height down", "Fill", "Sand", (10, 2))
    player.click("Brush", "Water", "Size up")
    stroke(player, (4, 7), (5, 7))
    player.click("Erase", (14, 5), "Cities", (12, 6), "Tier up", (7, 4), "Plants", "Coal", (12, 7))
    player.click("Goal", "Cities lit up", "Bans", "Gas/Oil plant", "Select")
    stroke(player, (5, 6), (5, 5))
    player.click("Can it be won?")
    wait_for_the_bot(player)
    (verdict,) = (text for text in player.read() if text.startswith("Yes: the bot won"))
    player.click("Set them", "Watch", "Back to the editor", "Save")

    made = load_level(path := home / "levels" / "twin-lakes.toml")
    standing = [(building.kind, building.at, building.tier) for building in made.buildings]
    assert standing == [("city", (5, 5), 1), ("city", (12, 6), 1), ("city", (7, 4), 2), ("coal", (12, 7), 1)]
    assert (
        made.ground.terrain.shape == (11, 17)
        and made.money == 2500
        and not made.rules.plants["gas"].buildable
    )
    assert (made.ground.at(Tile(10, 6)), made.ground.at(Tile(6, 8))) == (Terrain.SAND, Terrain.WATER)
    assert path.read_text().count("#") == starter_text().count("#")
    assert cli("level", "check", path).stderr == f"No mistakes in {path}.\n"
    report = json.loads(cli("solve", path, "--json").stdout)
    assert report["cities_powered"] == 3 and report["won_at"] <= min(made.medals.values())
    assert f"{report['won_at'] // 20 % 60:02}" in verdict

    player.click("Menu", "Title screen", "Free play", "Your levels", "Twin Lakes", "Start")
    assert player.sees("$2,500")


def test_opening_and_saving_a_shipped_level_changes_no_byte(player, tmp_path):
    for shipped in shipped_levels():
        (path := tmp_path / shipped.path.name).write_bytes(shipped.path.read_bytes())
        player.window.edit(Draft.open(path))
        player.screen.command("quick_save")
        assert player.sees("Saved as") and path.read_bytes() == shipped.path.read_bytes()


def test_a_shipped_level_opens_as_a_copy(player, home):
    player.click("Editor", "River Valley", "Start money down", "Save")
    assert load_level(home / "levels" / "river-valley.toml").money == 9500
    assert load_level(shipped_levels("landscape")[0].path).money == 10000


def test_a_boards_land_is_reshaped_under_its_ring(player, edit):
    path = edit(find_level("makers-valley").read_text(encoding="utf-8"))
    tour(player, ["Resize", "Grow the far left edge", "Brush", (13, 12)])
    assert player.sees("Tile 0 stands on water") and player.look()
    player.click("Undo", (2, 6), "Play", "Save and leave")
    board = load_board(path)
    assert (board.stops[0].at, board.stops[3].facility.lot) == ((13, 12), (7, 10))
    assert board.ground.at(Tile(2, 6)) is Terrain.WATER and not player.sees("Brush")


def test_a_town_is_laid_out_and_partly_erased(player, edit):
    path = edit()
    player.click("Roads", "Use the Living Valley's rules", "Road")
    stroke(player, (1, 5), (7, 7))
    player.click("Zones", "Housing")
    stroke(player, (5, 3), (7, 4))
    player.click(
        "Coal", "Amount down", (6, 9), "Units", "Sawmill", (12, 7), "Erase", (3, 5), "Select", (12, 7)
    )
    player.click("Planks up", "Save")
    made = load_level(path)
    assert [(paint.name, paint.start, paint.end, paint.value) for paint in made.paints] == [
        ("road", (1, 5), (2, 5), 0),
        ("road", (4, 5), (7, 5), 0),
        ("road", (7, 5), (7, 7), 0),
        ("housing", (5, 3), (7, 4), 0),
        ("coal", (6, 9), (6, 9), made.rules.script.maps["coal"].capacity * 9 // 10),
    ]
    assert (made.buildings[-1].kind, made.buildings[-1].stocks) == ("sawmill", {"planks": 1})


def test_a_stroke_shows_at_once_its_mistake_is_told_and_undo_and_redo_take_it_whole(player, edit):
    edit()

    def is_blue():
        red, _, blue = player.look().getpixel(tuple(map(int, player.where((6, 6)))))
        return blue > red + 40

    player.click("Brush")
    assert not is_blue()
    player.send("on_mouse_press", player.where((7, 6)), arcade.MOUSE_BUTTON_LEFT, 0)
    player.send("on_mouse_drag", player.where((4, 6)), 0, 0, arcade.MOUSE_BUTTON_LEFT, 0)
    assert is_blue()
    player.send("on_mouse_release", player.where((4, 6)), arcade.MOUSE_BUTTON_LEFT, 0)
    assert player.sees("The city at [4, 6] cannot stand there")
    player.press(key.P)
    assert player.sees("Mend the mistakes first")
    player.press(key.Z)
    assert (
        not is_blue() and player.sees("No mistakes") and player.screen.document.draft.text == starter_text()
    )
    player.click("Redo")
    assert is_blue() and player.sees("cannot stand there")


def test_a_refused_building_or_number_says_why_and_changes_nothing(player, edit):
    edit()
    player.click("Plants", "Hydro", (5, 8))
    assert player.sees("must stand beside water")
    fill_in(player, "Start money", "1.5k")
    assert (
        player.sees('whole number from 0 to 1,000,000,000, not "1.5k"')
        and not player.screen.document.draft.unsaved
    )
    player.click("Start money")
    player.type("12,000")
    player.click("Goal", "Cities lit down", "Cities lit down", "Days to hold down")
    assert (player.screen.document.level.money, player.screen.document.level.goal) == (12000, None)


def test_a_file_with_mistakes_is_opened_and_mended(player, edit):
    path = edit(level_text(".... ..x.", city(0), "[start]\nmonee = 5", "[goal\nlevel = 2"))
    player.resize(1024, 640)
    player.click("Brush", (0, 0))
    assert player.sees("not valid TOML")
    tour(player, ["Line 12"])
    player.type("]")
    tour(player, ["Apply", "Line 11", 'Make it "money"', "Sand", (2, 1), "Save"])
    assert load_level(path).money == 5
    assert player.sees("No mistakes") and load_level(path).ground.at(Tile(2, 1)) is Terrain.SAND


def test_the_picture_after_a_stroke_is_the_one_that_the_saved_file_gives(player, edit):
    path = edit(level_text(" ".join(["." * 30 + "TT" + "." * 38] * 4)))
    player.look()
    player.click("Brush", "Rock", (32, 1), "Save")
    kept = player.screen.world_view.scene.scenery
    fresh = Scenery(player.window.gpu.sprites, load_level(path).ground, 0)
    for chunk in (Tile(x, 0) for x in (0, 32, 64)):
        assert np.array_equal(kept.rows(chunk, set()).bodies, fresh.rows(chunk, set()).bodies)


def test_one_key_tries_the_draft_and_comes_back_and_no_way_out_loses_it(player, edit):
    path, editor = edit(), player.screen
    player.click("Start money up")
    player.press(key.P)
    player.buy("Wind", (5, 6))
    player.wait(0.5)
    assert player.screen.game.session.report()["cities_powered"] == 1
    player.press(key.P)
    assert player.screen is editor and not saves()
    player.click("Play")
    player.window.on_close()
    assert player.screen is editor and player.sees("Save before leaving?")
    player.click("Stay", "Menu", "Title screen", "Save and leave")
    assert player.sees("Free play") and load_level(path).money == 2500


def test_a_change_made_outside_is_taken_up_or_asked_about(player, edit):
    path = edit()
    path.write_text(starter_text().replace("New Valley", "Theirs"))
    player.wait(1)
    assert player.sees("Theirs")
    player.click("Start money up")
    path.write_text(theirs := starter_text().replace("New Valley", "Theirs again"))
    player.click("Save")
    assert player.sees("The file has changed") and path.read_text() == theirs
    player.click("Take theirs")
    assert player.screen.document.draft.text == theirs
    player.click("Undo", "Save")
    assert (load_level(path).name, load_level(path).money) == ("Theirs", 2500)


def test_unsaved_work_survives_an_unexpected_error(player, edit, monkeypatch):
    path = edit()
    player.click("Start money up", "Play")
    monkeypatch.setattr("mmv_arcade.ui.app.window.GameWindow", lambda: player.window)
    monkeypatch.setattr(player.window, "run", lambda: 1 / 0)
    with pytest.raises(launch.Crashed, match="level-rescued"):
        launch.launch(lambda window: None)
    assert (load_level(path).money, load_level(path.with_name("level-rescued.toml")).money) == (2000, 2500)


def test_one_broken_file_does_not_hide_the_players_other_levels(player, home):
    (folder := home / "levels" / "pack").mkdir(parents=True)
    (folder / "good.toml").write_text(level_text("..", city(0)))
    (folder / "broken.toml").write_text(level_text(".x"))
    (folder / "binary.toml").write_bytes(b"\xff\0")
    (folder / "._good.toml").write_bytes(b"\0")
    tour(player, ["Free play", "Your levels", "broken.toml"], whole_words=False)
    assert player.sees('broken.toml:4:2: unknown terrain "x"') and len(own_levels()) == 3
    player.click("Test")
    assert player.screen.game.level.name == "Test"


def test_a_watched_level_reloads_and_a_half_written_one_keeps_the_last_good(player, tmp_path):
    path, script = tmp_path / "l.toml", tmp_path / "a.rules"
    script.write_text("global Logs")
    path.write_text(text := 'scripts = ["a.rules"]\n' + level_text("..", "[start]\nmoney = 111"))

    def load():
        return save_of(open_game(str(path)))

    player.window.play_watched(load(), FileWatcher(path), load)
    for file, written, seen in (
        (path, text[:-4], ("$111", "Not reloaded", "not valid TOML")),
        (path, text.replace("111", "2222"), ("$2,222", "Reloaded l.toml")),
        (script, "globl Logs", ("$2,222", "a.rules:1:1: unknown")),
        (script, "global Planks", ("Reloaded",)),
    ):
        file.write_text(written)
        player.wait(1)
        assert [words for words in seen if not player.sees(words)] == []
    assert not player.sees("Not reloaded") and list(player.screen.game.level.rules.script.globals) == [
        "planks"
    ]


def test_what_the_commands_refuse(cli):
    Path("future").write_text("format = 2")
    assert cli("play", "--watch").exit_code == 2
    assert "newer than the game" in cli("level", "edit", "future").stderr


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
def test_every_panel_fits(player, edit, size):
    player.resize(*size)
    edit()
    check(player)
    tour(
        player,
        ["Brush", "Fill", "Resize", "Cities", "Plants", "Erase", "Goal", "Bans", "Check", "Select", (4, 6)],
    )
    tour(
        player,
        ["Units", "Use the Living Valley's rules", "Roads", "Zones", "Coal", "More", "Goal", "Next page"],
    )
    tour(
        player,
        ["Units", "Home", (6, 7), "Select", (6, 7), "Menu", "Title screen", "Stay", "Menu", "New or open"],
    )


def test_the_title_has_room_for_the_editor_and_continue(player, play):
    player.resize(1024, 640)
    play("....")
    player.buy("Wind", (1, 0))
    tour(player, ["Menu", "Title screen"])
    assert player.find("Continue") and player.find("Editor")


def test_random_editing_raises_nothing_and_can_all_be_undone(player, edit):
    luck, _, editor = random.Random(4), edit(), player.screen
    shunned = {"Menu", "Play", "Can it be won?", "Save"}
    for step in range(150):
        editor.refresh_ui()
        hit_regions = [hit for hit in editor.draw_list.hit_regions if hit.action and hit.name not in shunned]
        ends = [player.where((luck.randint(-1, 15), luck.randint(-1, 12))) for _ in "ab"]
        if (roll := luck.random()) < 0.5:
            player.click_point(luck.choice(hit_regions).box.centre)
        elif roll < 0.9 and not any(map(editor.draw_list.hit_test, ends)):
            player.drag(ends[0], luck.choice(ends))
        else:
            player.type(luck.choice(("7", '"\\', "渓")))
            player.press(luck.choice((key.ENTER, key.DELETE, key.Z, key.Y, key.KEY_2, key.KEY_5)))
        editor.marks()
        if step % 50 == 0:
            player.look()
    draft = editor.document.draft
    assert len({step.what for step in draft.undos}) > 5
    while draft.undos:
        draft.undo()
    assert draft.text == starter_text()
