"""The banner and confetti for a new level."""

import math
import random
from typing import NamedTuple

from mmv_arcade.ui import theme
from mmv_arcade.ui.paint.colour import WHITE, fade
from mmv_arcade.ui.paint.pen import Pen

SECONDS = 3.5
COLOURS = (theme.YELLOW, theme.RED, theme.BLUE, theme.GREEN, theme.PURPLE, WHITE)


class Celebration(NamedTuple):
    headline: str
    words: str
    began: float

    def draw(self, pen: Pen, time: float, confetti: bool) -> None:
        age, middle = time - self.began, pen.screen.centre[0]
        if age > SECONDS:
            return
        if confetti:
            throw_confetti(pen, (middle, 140), age)
        with pen.panel(middle - 160, 104, 320, 76, solid=False):
            pen.disc(middle - 120, 142, 26, theme.PURPLE)
            pen.icon("star", middle - 120, 141, 32, theme.YELLOW)
            pen.text(self.headline, middle - 82, 130, theme.TITLE)
            pen.text(self.words, middle - 81, 158, theme.BODY, theme.FAINT, within=230)


def throw_confetti(pen: Pen, origin: tuple[float, float], age: float) -> None:
    luck = random.Random(1)
    for index in range(80 if age < SECONDS else 0):
        heading, speed, spin = luck.uniform(0, math.tau), luck.uniform(160, 520), luck.uniform(-7, 7)
        flown = speed * (1 - math.exp(-2.5 * age))
        x = origin[0] + math.cos(heading) * flown
        y = origin[1] + math.sin(heading) * flown * 0.4 + age * (20 + age * 16)
        dx, dy = 4 * math.cos(spin * age + heading), 4 * math.sin(spin * age + heading)
        pen.line(
            (x - dx, y - dy), (x + dx, y + dy), 5, fade(COLOURS[index % len(COLOURS)], min(SECONDS - age, 1))
        )
