"""From the title screen to the recommended level, the campaign map and the endless game."""

import re

import pytest

from mmv_arcade.content.endless import DIFFICULTIES, Endless, endless_of
from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.content.valleys import CLIMATES
from mmv_arcade.content.weather.climates import load_climate
from mmv_arcade.profile import progress
from mmv_arcade.profile.high_scores import best_score, note_score
from mmv_arcade.sim.power_mode import start
from mmv_arcade.ui.menus.endless_picker import CLIMATE_LINES, EndlessPicker
from tests.ui.test_layout import check, tour

CLASSIC, GRID = shipped_levels(progress.CLASSIC), shipped_levels(progress.GRID)


def mark_won(player, levels):
    """Empty files, which shows that the title reads none of them."""
    for shipped in levels:
        path = progress.best_replay(shipped)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    player.window.show_title()


def is_playing(player, shipped):
    return player.screen.game.level.text == load_level(shipped.path).text


def win(player, shipped):
    player.resize(1024, 640)
    player.window.play(load_level(shipped.path))
    player.screen._on_game_over(won=True)
    check(player)


@pytest.mark.parametrize(
    ("won", "said", "recommended"),
    [
        ([], "Start here", CLASSIC[0]),
        ([CLASSIC[0], CLASSIC[5]], "Classic, level 2", CLASSIC[1]),
        (CLASSIC[:3], "The grid, level 1 of 12", GRID[0]),
        (GRID[:1], "The grid, level 2 of 12", GRID[1]),
    ],
)
def test_the_first_button_starts_the_recommended_level_and_the_map_opens_on_it(
    player, won, said, recommended
):
    mark_won(player, won)
    assert player.sees(said)
    player.click("play_recommended")
    assert is_playing(player, recommended)

    player.window.show_campaign()
    assert player.find(f"level.{recommended.id}")


def test_the_first_button_starts_an_endless_game_once_the_grids_chapter_is_won(player):
    mark_won(player, GRID)
    player.click("Play Endless")
    assert endless_of(player.screen.game.level).difficulty == "normal"


def test_the_title_with_continue_and_both_chapters_fit_the_smallest_window(player):
    player.resize(1024, 640)
    player.click("Start here", "Start")
    player.screen.command("quick_save")
    player.window.show_title()
    assert player.find("Continue")
    check(player)
    tour(player, ["Campaign", "The grid", *(f"level.{shipped.id}" for shipped in GRID[1:])])
    player.click("Classic", "Deep Woods", "Play")
    assert is_playing(player, CLASSIC[1])


@pytest.mark.parametrize(
    ("won", "choice", "following"),
    [
        (CLASSIC[2], "Next: the grid", GRID[0]),
        (CLASSIC[2], "Next classic level", CLASSIC[3]),
        (CLASSIC[3], "Next level", CLASSIC[4]),
        (CLASSIC[-1], "Next: the grid", GRID[0]),
    ],
)
def test_a_win_leads_on(player, won, choice, following):
    win(player, won)
    player.click(choice)
    assert is_playing(player, following)


def test_the_last_grid_level_leads_to_the_endless_picker(player):
    win(player, GRID[-1])
    player.click("Play Endless")
    assert isinstance(player.screen.modal, EndlessPicker)


def test_the_endless_picker_plays_what_was_chosen_even_straight_after_typing(player):
    player.resize(1024, 640)
    tour(player, ["Endless", "Random", *(f"difficulty.{name}" for name in DIFFICULTIES), "Tucson"])
    player.type("my  valley")
    player.click("Play")
    assert endless_of(player.screen.game.level) == Endless("my valley", "tucson", "hard")


def test_the_endless_picker_shows_the_best_score_of_the_chosen_climate_and_difficulty(player):
    endless = Endless("1", "miami", "easy")
    session = start(endless.level)
    for _ in range(60):
        session.step()
    note_score(endless, session)
    player.click("Endless", "Miami", "Easy")
    assert player.sees(f"Your best in Miami on easy: {best_score('miami', 'easy'):,} MWh")
    player.click("Hard")
    assert player.sees("No score yet in Miami on hard")


@pytest.mark.parametrize("name", CLIMATES)
def test_a_climates_line_gives_its_capacity_factors(name):
    climate, said = load_climate(name), [int(percent) for percent in re.findall(r"\d+", CLIMATE_LINES[name])]
    assert said == pytest.approx([climate.sun.mean() / 10, climate.wind.mean() / 10], abs=0.55)
