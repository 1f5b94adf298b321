"""The town's first level, played as its steps say."""

from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import find_level
from tests.ui.test_town_screen import run

# How far along the road each step's drag goes, and how far across it. The others are one click.
DRAGS = {"network.road": (20, 0), "zone.housing": (3, 2), "zone.commerce": (1, 2), "zone.industry": (1, 2)}


def test_each_step_ends_when_its_buttons_and_its_tile_are_used(player):
    player.window.play(level := load_level(find_level("mill-meadow")))
    player.click("start")
    for number, step in enumerate(level.steps[:7], 1):
        assert player.sees(f"Step {number} of")
        group, tool = map(str.lower, step.buttons)
        player.click(*[group] * (player.screen.state.group != group.partition(".")[2]), tool)
        if tool in DRAGS:
            player.stroke(step.at, (step.at.x + DRAGS[tool][0], step.at.y + DRAGS[tool][1]))
        else:
            player.click(step.at)
        run(player, 80 if tool.startswith("zone") else 1)
    assert player.sees("Step 8 of")
