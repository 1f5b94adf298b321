"""The tags over the map. Each state has its own icon and words, so colour is never the only sign."""

import math

from mmv_arcade.core.grid import Tile
from mmv_arcade.core.world import World
from mmv_arcade.game.preview import Preview
from mmv_arcade.power.buildings import City, Plant, Plots, building_at
from mmv_arcade.ui import theme, words
from mmv_arcade.ui.desk import Desk
from mmv_arcade.ui.paint.colour import WHITE
from mmv_arcade.ui.paint.layout import Box, Point
from mmv_arcade.ui.paint.pen import Pen
from mmv_arcade.ui.paint.tracings import traced
from mmv_arcade.ui.scene.camera import above
from mmv_arcade.ui.scene.figures import BAKED_TIERS, Figure, State
from mmv_arcade.ui.scene.lines import Line
from mmv_arcade.ui.valley import Valley
from mmv_arcade.ui.widgets import facts
from mmv_arcade.ui.widgets.controls import badge, tag
from mmv_arcade.ui.widgets.facts import Sign

ALARMS = {
    State.DARK: ("No power", facts.DARK),
    State.DRY: ("No fuel", facts.DRY),
    State.OFF: ("Off", facts.OFF),
}
MOST_SIGNS = 250
MOST_TAGS = 80  # with words


class Tags:
    """A building gets its words where they have room, and otherwise just its sign, on itself."""

    def __init__(self, pen: Pen, valley: Valley) -> None:
        self._pen, self._valley, self._camera = pen, valley, valley.camera
        self.ghost: Tile | None = None  # where a building is about to stand
        self._taken: list[Box] = []
        self._said: list[tuple[str, Point]] = []
        self.targets: list[tuple[Box, Tile]] = []  # a click on a tag is a click on its building

    def add(self, tile: Tile, text: str, sign: Sign) -> None:
        if len(self.targets) >= MOST_SIGNS:
            return
        figure = self._valley.figures.get(tile)
        x, y = self._camera.to_screen(
            figure.top if figure else above(tile, 0.9 if tile == self.ghost else 0.1)
        )
        if not self._pen.screen.holds((x, y)):
            return
        if lifted := text and self._room_for(text, x, y):
            box = tag(self._pen, (x, lifted), text, sign.tint, sign.icon)
            self._taken.append(box)
            self._said.append((text, (x, y)))
        else:
            box = Box.around(*self._camera.to_screen(above(tile, 0.15)), 17, 17)
            if len(self._taken) < MOST_TAGS and self._crowded(box):  # under another's words
                box = box._replace(y=max(other.bottom for other in self._taken if other.meets(box)))
            badge(self._pen, box.centre, *sign, radius=8.5)
        self.targets.append((box, tile))

    def _room_for(self, text: str, x: float, y: float) -> float | None:
        """Words that a neighbour already has are not said again, though figures are."""
        if len(self._taken) >= MOST_TAGS:
            return None
        if text[0].isalpha() and any(said == text and math.dist(at, (x, y)) < 110 for said, at in self._said):
            return None
        width = self._pen.measure(text, theme.SMALL) + 34
        return next(
            (at for at in (y, y - 14, y - 28) if not self._crowded(Box.around(x, at - 17, width, 24))), None
        )

    def _crowded(self, box: Box) -> bool:
        return any(map(box.meets, self._taken))

    def losses(self, lines: list[Line]) -> None:
        """Small, and on the cable itself, since a busy map has many."""
        for line in lines:
            if line.link.loss and len(self._taken) < MOST_TAGS:
                text, (x, y) = f"−{words.power(line.link.loss)}", self._camera.to_screen(line.middle)
                box = Box.around(x, y, self._pen.measure(text, 12) + 22, 18)
                if box.meets(self._pen.screen) and not self._crowded(box):
                    self._taken.append(box)
                    _loss_tag(self._pen, box, text)


@traced
def _loss_tag(pen: Pen, box: Box, text: str) -> None:
    y = box.centre[1]
    pen.box(box, theme.YELLOW, 9)
    pen.icon("bolt", box.x + 9, y, 12, theme.INK)
    pen.text(text, box.right - 6, y, 12, align="right")


def map_tags(pen: Pen, desk: Desk, planned: list[Line]) -> None:
    valley, found = desk.valley, desk.preview()
    tags, told = Tags(pen, valley), set()
    pointed_at = valley.camera.tile_under(pen.pointer) if pen.pointer else None
    tags.ghost = desk.considered.at if desk.considered else None
    if isinstance(found, Preview):
        told = {*found.darkened, *found.lit}
        for tile in (*found.darkened, *found.lit):
            tags.add(
                tile, *(("Lights up", facts.LIGHTS) if tile in found.lit else ("Goes dark", facts.DARKENS))
            )
        tags.losses(planned)

    if desk.guided_to:
        tags.add(desk.guided_to, "Here", facts.HINT)
        told.add(desk.guided_to)
    for tile in sorted(desk.game.world.the(Plots).promised):  # words would hide the plant that is to feed it
        tags.add(tile, "City to come" if tile == pointed_at else "", facts.SITE)
    if desk.advice and desk.advice.tile:
        tags.add(desk.advice.tile, "Hint: here", facts.HINT)
    figures = [
        figure
        for figure in valley.figures_on_screen
        if (figure.state is not State.WORKING or figure.tier > BAKED_TIERS or desk.overlay == "supply")
        and figure.at not in told
    ]
    figures.sort(key=lambda figure: -figure.top[1])  # the lowest first, so that the others can make way
    if desk.overlay == "supply":
        for figure in figures:
            _supply(tags, desk.game.grid, figure)
    else:
        for figure in figures:
            if figure.state in ALARMS:
                tags.add(figure.at, *ALARMS[figure.state])
    desk.tags = [(box, tile) for box, tile in tags.targets if tile in valley.figures]
    lines = [line for line in valley.lines_on_screen if not valley.town or desk.selected in line.link[:2]]
    tags.losses(sorted(lines, key=lambda line: desk.selected not in (line.link.plant, line.link.city)))
    for figure in (figure for figure in figures if figure.tier > BAKED_TIERS):
        (x, y), zoom = valley.camera.to_screen(figure.top), valley.camera.zoom
        if pen.screen.holds(
            at := (x + 8 + 16 * zoom, y + 12 + 14 * zoom)
        ):  # by the roof, which is seldom hidden
            pen.disc(*at, 12, WHITE)
            pen.disc(*at, 10.5, theme.PURPLE)
            pen.text(str(figure.tier), *at, theme.SMALL, WHITE, "centre", 19)


def _supply(tags: Tags, world: World, figure: Figure) -> None:
    building = building_at(world, figure.at)
    if isinstance(building, City):
        text = f"{words.power(building.consumer.received)}/{words.power(building.need)}"
        tags.add(figure.at, text, facts.MET if building.consumer.powered else facts.DARKENS)
    elif isinstance(building, Plant):
        text = f"{words.power(building.generator.delivered)}/{words.power(building.generator.output)}"
        tags.add(figure.at, text, ALARMS[figure.state][1] if figure.state in ALARMS else facts.PLANT)
