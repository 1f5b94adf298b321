"""Long stories, the win box and the replay's bar."""

import json
from dataclasses import replace

import pytest

from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.recording import record
from mmv_arcade.saves.recordings import Replay
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.ui.toolkit.pages import paragraphs
from tests.making import city, game, level, plant
from tests.ui.seeing import MEADOW
from tests.ui.test_layout import check

LENGTHS = (30, 400, 3, 90, 150)
PARAGRAPHS = [" ".join(f"p{part}w{word}" for word in range(words)) for part, words in enumerate(LENGTHS)]
STORY = "\n\n".join(part.replace(" ", "\n", 1) for part in PARAGRAPHS)  # one line break is only a space
LIT = plant("wind", 4, 4), city(5, 4)


def watch(player, session):
    player.window.watch(Replay(record(session), None, checksum_ok=True))


def read_the_story(player):
    """Every word must be there, in order, and each paragraph must start a line."""
    lines = []
    while True:
        check(player)
        lines += [text for text in player.read() if text[:1] == "p" and text[1].isdigit()]
        if "Next page" not in player.read():
            break
        player.click("Next page")
    assert " ".join(lines) == " ".join(PARAGRAPHS)
    assert sum(line.split()[0].endswith("w0") for line in lines) == len(PARAGRAPHS)


@pytest.mark.parametrize("size", [(1280, 720), (1024, 640)])
def test_a_long_story_is_shown_whole_in_the_briefing_the_news_and_the_menu(player, size):
    player.resize(*size)
    event = f"[[event]]\nmessage = {json.dumps(STORY)}\nmoney = 5"
    player.window.play(level(MEADOW, "[goal]\ncities_powered = 4", event, description=STORY))
    assert player.sees("Power 4 cities.") and player.sees("Page 1 of")
    read_the_story(player)
    player.click("Previous page", "Start")
    player.wait(0.1)
    read_the_story(player)
    assert player.sees("You get $5.")
    player.click("Carry on", "Menu")
    read_the_story(player)
    watch(player, player.screen.game.session)
    player.wait(0.1)
    read_the_story(player)


@pytest.mark.parametrize("story", ["word " * 100_000, "x" * 500_000], ids=["words", "no spaces"])
def test_a_huge_story_is_paged_as_it_is_read(player, story):
    player.window.play(replace(level(MEADOW, "[goal]\ncities_powered = 4"), description=story))
    player.click(*["Next page"] * 22)
    assert "Page 23" in player.read()
    check(player)


def test_a_line_break_ends_a_paragraph_only_after_a_sentence():
    assert paragraphs("The well is\ndry.\nDig another\n \n\nSoon\n") == "The well is dry.\nDig another\nSoon"


def test_the_win_box_charts_the_game_to_its_last_tick(player, play):
    player.resize(1024, 640)
    play(MEADOW, "[start]\nmoney = 0\n[goal]\nmoney = 23", *LIT)
    player.click("Start")
    player.wait(4)
    assert player.sees("You won!") and player.sees("Supply against need") and not player.sees("Next level")
    assert player.read().count("$23") == 2  # the HUD's, and the chart's
    check(player)


@pytest.mark.parametrize(("group", "place"), [("valley", 0), ("valley", 2), ("campaign", 0), ("valley", -1)])
def test_the_win_box_leads_to_the_next_level_where_there_is_one(player, group, place):
    levels = shipped_levels(group)
    player.window.play(load_level(levels[place].path))
    player.screen._on_game_over(won=True)
    check(player)
    if place < 0:
        assert not player.sees("Next level")
    else:
        player.click("Next level")
        assert player.screen.game.level.name == load_level(levels[place + 1].path).name


def test_the_replays_bar_has_days_orders_events_and_the_win(player):
    player.resize(1024, 640)
    parts = "[goal]\ncities_powered = 1\nhold_days = 3", '[[event]]\nday = 2\nmessage = "Frost."'
    session = game(MEADOW, *parts, *LIT, ticks=2 * TICKS_PER_DAY)
    session.execute(Donate(10))
    for _ in range(2 * TICKS_PER_DAY):
        session.step()
    watch(player, session)
    player.wait(0.1)
    check(player)
    assert player.sees("1 2 3 4 5") and player.screen._orders == (0.5,)
    assert player.find("Day 2: Frost.") < player.find("Seek") < player.find("Day 4: won")
    player.click("Day 2: Frost.")
    player.wait(0.2)
    assert "Frost." in player.read()
