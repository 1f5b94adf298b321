"""The banner and confetti for a new rank."""

import math
import random
from typing import NamedTuple

from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, fade
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box

SECONDS = 3.5
COLOURS = (theme.YELLOW, theme.RED, theme.BLUE, theme.GREEN, theme.PURPLE, WHITE)


class RankUpBanner(NamedTuple):
    headline: str
    text: str
    began: float

    def draw(self, ui: UiContext, time: float, confetti: bool) -> None:
        age, middle = time - self.began, ui.screen.centre[0]
        if age > SECONDS:
            return
        box = Box(middle - 160, 104, 320, 76)
        for panel in sorted(ui.draw_list.panels, key=lambda panel: panel.y):
            if panel.intersects(box):
                box = box._replace(y=panel.bottom + 8)
        if confetti:
            throw_confetti(ui, box.centre, age)
        with ui.panel(*box, solid=False):
            ui.disc(box.x + 40, box.y + 38, 26, theme.PURPLE)
            ui.icon("star", box.x + 40, box.y + 37, 32, theme.YELLOW)
            ui.text(self.headline, box.x + 78, box.y + 26, theme.TITLE, max_width=230)
            ui.text(self.text, box.x + 79, box.y + 54, theme.BODY, theme.FAINT, max_width=230)


def throw_confetti(ui: UiContext, origin: tuple[float, float], age: float) -> None:
    rng = random.Random(1)
    for index in range(80 if age < SECONDS else 0):
        heading, speed, spin = rng.uniform(0, math.tau), rng.uniform(160, 520), rng.uniform(-7, 7)
        flown = speed * (1 - math.exp(-2.5 * age))
        x = origin[0] + math.cos(heading) * flown
        y = origin[1] + math.sin(heading) * flown * 0.4 + age * (20 + age * 16)
        dx, dy = 4 * math.cos(spin * age + heading), 4 * math.sin(spin * age + heading)
        ui.line(
            (x - dx, y - dy), (x + dx, y + dy), 5, fade(COLOURS[index % len(COLOURS)], min(SECONDS - age, 1))
        )
