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
    """Where tags would crowd, a later one drops its words, or else is left out."""

    def __init__(self, pen: Pen, valley: Valley) -> None:
        self._pen, self._camera = pen, valley.camera
        self._taken: list[Box] = []

    def add(
        self, at: Point, text: str, tint: Colour, ink: Colour = WHITE, icon: str = "", brief: bool = False
    ) -> None:
        x, y = self._camera.to_screen(at)
        if len(self._taken) >= MOST_TAGS or not self._pen.screen.holds((x, y - 15)):
            return
        for shown in (text, "") if brief else (text,):
            box = Box.around(x, y - 17, self._pen.measure(shown, theme.SMALL) + 22, 18)
            if (brief and not shown) or not any(box.meets(other) for other in self._taken):
                self._taken.append(tag(self._pen, (x, y), shown, tint, ink, icon))
                return

    def losses(self, lines: list[Line]) -> None:
        for line in lines:
            if line.link.loss:
                self.add(line.middle, f"−{words.power(line.link.loss)}", theme.YELLOW, theme.INK, "bolt")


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
                    icon=icon,
                    brief=True,
                )
                told.add(tile)
        tags.losses(planned)

    figures = [figure for figure in valley.figures.values() if figure.at not in told]
    if desk.overlay == "supply":
        delivered = desk.finding("delivered", _delivered)
        for figure in figures:
            _supply(tags, desk.game.grid, figure, delivered)
    else:
        for figure in figures:
            if figure.state in ALARMS:
                text, tint, icon = ALARMS[figure.state]
                tags.add(figure.top, text, tint, icon=icon, brief=True)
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
        tags.add(figure.top, text, tint, icon=icon, brief=True)
    elif building:
        text = f"{words.power(delivered[figure.at])}/{words.power(building.generator.output)}"
        _, tint, icon = ALARMS.get(figure.state, ("", theme.BLUE, "plant"))
        tags.add(figure.top, text, tint, icon=icon, brief=True)
