"""The editor on the live grid, through the window."""

import difflib
import random

import pytest
from arcade import key

from mmv_arcade.content.checking import check as check_text
from mmv_arcade.content.editing.edits import LevelText
from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import find_level
from mmv_arcade.content.starter import starter_text
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.runtime.draft import Draft
from mmv_arcade.ui.editor import bot_trial
from mmv_arcade.ui.editor.first_tick import first_tick
from mmv_arcade.ui.editor.large.details import details_of
from mmv_arcade.ui.editor.large.view import LargeLevelView
from tests.ui.test_editor import fill_in
from tests.ui.test_layout import tour
from tools.benchmarks.grid_levels import grid_level


def edit(player, text=None):
    player.window.edit(Draft(text or starter_text("grid")))
    return player.screen.document


def lines(document):
    return [
        (line["kind"], *map(tuple, (line["from"], line["to"]))) for line in document.text.get("line") or ()
    ]


def click_line(player, index):
    """Click it where no building is in the way."""
    screen = player.screen
    spans = screen.document.routes.of_entry(("line", index)).spans
    points = (screen.world_view.camera.to_screen(span.end) for span in spans)
    player.click_point(next(at for at in points if not screen.document.text.is_built(screen._tile_for(at))))


def test_a_grid_level_is_started_built_saved_and_played(player, home):
    player.resize(1024, 640)
    tour(player, ["Editor", "New level", "Live grid", "Lines", "Pylon", (4, 6), (12, 7), "Pole"])
    assert not player.sees("Roads") and not player.sees("Zones")
    player.stroke((12, 7), (13, 5))
    tour(player, ["Cities", "Flat", "Mean MW down", (14, 8), "Plants", "Battery", (12, 7)])
    tour(player, ["Select", (12, 7), "Stored MWh up", "Sets its own prices"])
    fill_in(player, "Charge below", "120")
    tour(player, [(4, 6), "Works", "High"])
    fill_in(player, "Mean MW", "2.5")
    tour(player, ["Grid", "Tucson", "Tariff up", "Carbon price up", "Growth down", "Incidents", "Goal"])
    tour(player, ["Bans", "Cable line", "City", "City", "Next page", "Gas plant", "Save"])

    made = load_level(path := home / "levels" / "new-grid.toml")
    assert made.lines[1:] == (("pylon", (4, 6), (12, 7)), ("pole", (12, 7), (13, 5)))
    state = {building.at: building.state for building in made.buildings}
    assert state[4, 6] == {"mean": 2500, "profile": "works", "priority": "high"}
    assert state[14, 8] == {"mean": 4000, "profile": "flat"}
    assert state[12, 7] == {"stored": 5000, "charge_below": 120, "release_above": 121}
    rules = made.rules
    assert (rules.tariff, rules.carbon_price, rules.growth, rules.incidents) == (105, 5, 11, False)
    assert not any(kind.buildable for kind in (rules.lines["cable"], rules.plants["gas"], rules.city))
    assert made.weather.name.startswith("Tucson")
    assert path.read_text().count("#") == starter_text("grid").count("#")

    player.click("Play")
    player.wait(0.3)
    assert player.screen.game.session.report()["cities_powered"] == 2 and player.sees("Back to the editor")


def test_lines_follow_their_buildings_and_only_their_own_text_changes(player):
    document = edit(player, text := find_level("lakeshore").read_text(encoding="utf-8"))
    player.stroke((12, 9), (11, 10))
    player.click("Plants", "Battery", (10, 5), "Select", (10, 5), *["Sets its own prices"] * 2)
    player.click("Erase", (12, 15))
    click_line(player, 1)
    player.click("Lines", "Cable", (14, 12), (11, 10))
    changed = difflib.ndiff(text.splitlines(), document.draft.text.splitlines())
    assert [line[2:] for line in changed if line[0] == "+"] == [
        '    { at = [11, 10], tier = 3, demand = 9, profile = "mixed" },',
        '    { kind = "battery", at = [10, 5] },',
        '    { kind = "pylon", from = [8, 8], to = [11, 10] },',
        '    { kind = "cable", from = [11, 10], to = [14, 12] },',
    ]
    assert len(lines(document)) == 2
    player.click("Resize", "Grow the far left edge")
    fill_in(player, "Height", "12")
    assert lines(document) == [("pylon", (9, 8), (12, 10))]


def test_a_substation_is_moved_and_removed_and_a_move_doubles_no_line(player):
    document = edit(player)
    player.click("Lines", (4, 6), (5, 3), (7, 9), (5, 3), "Select")
    player.stroke((5, 3), (6, 3))
    assert player.sees("Substation") and [line[2] for line in lines(document)] == [(4, 6), (6, 3), (6, 3)]
    player.stroke((4, 6), (6, 3))
    assert lines(document) == [("pole", (7, 9), (6, 3))] and not document.mistakes
    player.click("Undo", (6, 3))
    player.press(key.DELETE)
    assert document.draft.text == starter_text("grid")


def test_a_line_is_refused_with_its_cause_and_a_wrong_one_is_marked_and_erased(player):
    document = edit(player, starter_text("grid") + '[[line]]\nkind = "rope"\nfrom = [13, 5]\nto = [13, 9]\n')
    player.click("Lines", (4, 6), (9, 6))
    assert player.sees("Nothing can be built on water") and player.sees('Unknown line "rope"')
    player.click((4, 6), (7, 9))
    assert player.sees("joins those two already") and not document.draft.unsaved
    player.click((4, 6))
    player.press(key.ESCAPE)
    player.click((5, 3), "Erase")
    marked = len(player.screen.marks()[1])
    assert not document.draft.unsaved
    click_line(player, 1)
    assert len(lines(document)) == 1 and not document.mistakes and len(player.screen.marks()[1]) < marked / 4


def test_the_tools_and_tabs_follow_the_ruleset_and_a_climate_replaces_a_weather_file(player):
    document = edit(player, starter_text() + '[weather]\nfile = "home.epw"\n')
    player.press(key.L)
    assert not player.sees("Lines")
    player.click("Level", "Roads", "ruleset.grid", "tab.grid")
    assert player.sees("Weather file: home.epw") and not player.sees("Roads")
    player.press(key.L)
    player.click("Miami")
    assert document.text.get("weather") == {"climate": "miami"} and player.sees("An empty end")
    player.click("Undo", "Undo")
    assert player.sees("Roads") and player.sees("Start money") and player.look()


def test_a_large_grid_is_edited_and_its_details_are_drawn(player):
    level = grid_level(120, 150)
    document = edit(player, level.text)
    document.update = lambda: None  # the check is made here, in place of a process
    player.look()
    assert isinstance(player.screen.world_view, LargeLevelView)
    one, other, free = [at for x in range(12, 26) if not document.text.is_built(at := Tile(x, 19))][::3][:3]
    player.click("Lines")
    player.stroke(one, other)
    player.click("Cities", one, "Select")
    player.stroke(one, free)
    assert lines(document)[150:] == [("pole", free, other)] and len(player.screen.world_view._new_lines)
    bare = player.look()
    whole, mistakes, _ = check_text(document.file, document.draft.text)
    document.details = details_of(whole, first_tick(whole, document.file)[0], lambda: False)
    assert not mistakes and player.look() != bare and not player.screen.world_view._new_lines
    player.click("Erase")
    click_line(player, 150)
    assert len(lines(document)) == 150


def test_random_editing_of_a_grid_raises_nothing(player):
    luck, document, editor = random.Random(5), edit(player), player.screen
    shunned = {"Menu", "Play", "Can it be won?", "Save", "Undo", "Classic", "Valley"}
    for _ in range(60):
        ends = [
            player.where(luck.choice([(4, 6), (7, 9), (luck.randint(-1, 15), luck.randint(-1, 12))]))
            for _ in "ab"
        ]
        if luck.random() < 0.5 or editor.modal:
            player.click_point(
                luck.choice(
                    [hit for hit in editor.draw_list.hit_regions if hit.action and hit.name not in shunned]
                ).box.centre
            )
        elif not any(map(editor.draw_list.hit_test, ends)):
            player.drag(ends[0], luck.choice(ends))
        editor.marks()
    assert len(document.draft.undos) > 3 and LevelText(document.draft.text).get() == document.text.get()


class AtOnce:
    """In place of a BackgroundJob, whose process would take seconds to start."""

    def __init__(self, function, session):
        self.result, self.is_done, self.cancel = function(session, None), lambda: True, lambda: None


@pytest.mark.parametrize(
    ("error", "words"),
    [(ValueError("it has no rules for this"), "It has no rules for this"), (KeyError(1), "could not play")],
)
def test_a_refusal_or_a_failure_of_the_bot_is_a_message(player, monkeypatch, error, words):
    def solve(*_):
        raise error

    monkeypatch.setattr(bot_trial, "BackgroundJob", AtOnce)
    monkeypatch.setattr(bot_trial.grid_bot, "solve", solve)
    edit(player)
    player.click("Can it be won?")
    assert player.sees(words)


def test_the_bot_wins_the_grid_starter_and_its_run_is_shown(player, monkeypatch):
    monkeypatch.setattr(bot_trial, "BackgroundJob", AtOnce)
    edit(player)
    player.click("Can it be won?")
    assert player.sees("Yes: the bot won")
    player.click("Watch", "Back to the editor")
