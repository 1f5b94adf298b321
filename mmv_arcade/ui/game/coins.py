"""The coins that rise from paying cities, each labelled with a day's income."""

from mmv_arcade.ui.common import wording
from mmv_arcade.ui.game.scene import PowerScene
from mmv_arcade.ui.render.props import tile_random
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import fade
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box

PERIOD = 12.0  # seconds: a day at 1x, and no faster at 8x
SECONDS = 1.8
MAX_PAYING = 48  # with more cities than this only some show coins, which would otherwise hide them


def coins(ui: UiContext, world_view: PowerScene) -> bool:
    """Draw the coins. Returns whether one has just appeared."""
    fresh, paying = False, [view for view in world_view.visible_buildings if view.income]
    for view in paying[:: len(paying) // MAX_PAYING + 1] if world_view.animated else ():
        age = (world_view.work_time + tile_random(view.at, 30) * PERIOD) % PERIOD / SECONDS
        if age >= 1 or not ui.screen.contains(at := world_view.camera.to_screen(view.top)):
            continue
        alpha, text = min(age * 8, (1 - age) * 3, 1), wording.dollars(view.income, signed=True)
        box = Box.around(at[0], at[1] - 12 - 22 * age, ui.measure(text, theme.SMALL) + 34, 22)
        ui.box(box, fade(theme.PANEL, alpha), 11)
        ui.sprite("coin", Box(box.x, box.y, 22, 22), alpha=alpha)
        ui.text(text, box.right - 9, box.centre[1], theme.SMALL, fade(theme.GOOD, alpha), "right")
        fresh |= age < 0.1
    return fresh
