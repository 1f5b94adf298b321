"""The tags over the map. Each state has its own icon and words, so colour is never the only sign."""

from collections import Counter

from mmv_arcade.core.grid import Tile
from mmv_arcade.core.world import World
from mmv_arcade.game.preview import Preview
from mmv_arcade.power.buildings import City, building_at
from mmv_arcade.power.supply import Supply
from mmv_arcade.ui import theme, words
from mmv_arcade.ui.desk import Desk
from mmv_arcade.ui.paint.colour import WHITE, Colour
from mmv_arcade.ui.paint.layout import Box, Point
from mmv_arcade.ui.paint.pen import Pen
from mmv_arcade.ui.scene.camera import above
from mmv_arcade.ui.scene.figures import BAKED_TIERS, Figure, State
from mmv_arcade.ui.scene.lines import Line
from mmv_arcade.ui.valley import Valley
from mmv_arcade.ui.widgets.controls import tag

ALARMS = {
    State.DARK: ("No power", theme.SLATE, "bolt-off"),
    State.DRY: ("No fuel", theme.RED, "drop"),
    State.OFF: ("Off", theme.SLATE, "power"),
}
MOST_TAGS = 120


class Tags:
    """Where tags would crowd, a later one moves up a little, or else keeps only its icon."""

    def __init__(self, pen: Pen, valley: Valley) -> None:
        self._pen, self._camera = pen, valley.camera
        self._taken: list[Box] = []

    def add(self, at: Point, text: str, tint: Colour, icon: str) -> None:
        x, y = self._camera.to_screen(at)
        if len(self._taken) < MOST_TAGS and self._pen.screen.holds((x, y - 15)):
            width = self._pen.measure(text, theme.SMALL) + 30
            free = (at for at in (y, y - 14, y - 28) if not self._crowded(Box.around(x, at - 17, width, 22)))
            lifted = next(free, None)
            self._taken.append(tag(self._pen, (x, lifted or y), text if lifted else "", tint, icon))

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
                    self._pen.box(box, theme.YELLOW, 9)
                    self._pen.icon("bolt", box.x + 9, y, 12, theme.INK)
                    self._pen.text(text, box.right - 6, y, 12, align="right")


def map_tags(pen: Pen, desk: Desk, planned: list[Line]) -> None:
    valley, found = desk.valley, desk.preview()
    tags, told = Tags(pen, valley), set()
    if isinstance(found, Preview):
        for tiles, text, tint, icon in (
            (found.darkened, "Goes dark", theme.BAD, "bolt-off"),
            (found.lit, "Lights up", theme.GOOD, "bolt"),
        ):
            for tile in tiles:
                tags.add(
                    valley.figures[tile].top if tile in valley.figures else above(tile, 0.9),
                    text,
                    tint,
                    icon,
                )
                told.add(tile)
        tags.losses(planned)

    figures = [figure for figure in valley.figures.values() if figure.at not in told]
    figures.sort(key=lambda figure: -figure.top[1])  # the lowest first, so that the others can make way
    if desk.overlay == "supply":
        delivered = desk.finding("delivered", _delivered)
        for figure in figures:
            _supply(tags, desk.game.grid, figure, delivered)
    else:
        for figure in figures:
            if figure.state in ALARMS:
                text, tint, icon = ALARMS[figure.state]
                tags.add(figure.top, text, tint, icon)
    tags.losses(sorted(valley.lines, key=lambda line: desk.selected not in (line.link.plant, line.link.city)))
    for figure in figures:
        if figure.tier > BAKED_TIERS and pen.screen.holds(
            at := valley.camera.to_screen(above(figure.at, -0.2))
        ):
            pen.disc(*at, 12, WHITE)
            pen.disc(*at, 10.5, theme.PURPLE)
            pen.text(str(figure.tier), *at, theme.SMALL, WHITE, "centre", 19)


def _delivered(world: World) -> Counter[Tile]:
    delivered: Counter[Tile] = Counter()
    for link in world.the(Supply).links:
        delivered[link.plant] += link.given
    return delivered


def _supply(tags: Tags, world: World, figure: Figure, delivered: Counter[Tile]) -> None:
    building = building_at(world, figure.at)
    if isinstance(building, City):
        text = f"{words.power(building.consumer.received)}/{words.power(building.need)}"
        tint, icon = (theme.GOOD, "check") if building.consumer.powered else (theme.BAD, "bolt-off")
        tags.add(figure.top, text, tint, icon)
    elif building:
        text = f"{words.power(delivered[figure.at])}/{words.power(building.generator.output)}"
        _, tint, icon = ALARMS.get(figure.state, ("", theme.BLUE, "plant"))
        tags.add(figure.top, text, tint, icon)
