"""Down the right side: the goal, the alerts, and the overlay's legend."""

from functools import partial
from typing import NamedTuple

from mmv_arcade.core.clock import TICKS_PER_DAY
from mmv_arcade.core.grid import Tile
from mmv_arcade.core.world import World
from mmv_arcade.power.buildings import Plant, cities, plants
from mmv_arcade.power.fuel import stock
from mmv_arcade.power.goal import Goal, Outcome
from mmv_arcade.ui import theme, words
from mmv_arcade.ui.desk import Desk
from mmv_arcade.ui.paint.colour import Colour
from mmv_arcade.ui.paint.layout import Column
from mmv_arcade.ui.paint.pen import Pen
from mmv_arcade.ui.widgets import hud
from mmv_arcade.ui.widgets.controls import badge, fact

WIDTH = hud.LEVEL_WIDTH


class Alert(NamedTuple):
    name: str
    text: str
    icon: str
    tint: Colour
    tiles: list[Tile]


def alerts(world: World) -> list[Alert]:
    """They are read from the game as it stands, so none can outlive its cause."""
    dark = [city.at for city in cities(world) if not city.consumer.powered]
    dry = [plant.at for plant in plants(world) if plant.dry]
    low = [plant.at for plant in plants(world) if _runs_low(world, plant)]
    found = (
        Alert(
            "Blackout",
            f"{words.count(len(dark), 'city is', 'cities are')} dark",
            "bolt-off",
            theme.SLATE,
            dark,
        ),
        Alert("Out of fuel", f"{words.count(len(dry), 'plant')} out of fuel", "drop", theme.RED, dry),
        Alert("Low on fuel", f"{words.count(len(low), 'plant')} low on fuel", "warning", theme.AMBER, low),
    )
    return [alert for alert in found if alert.tiles]


def _runs_low(world: World, plant: Plant) -> bool:
    running = plant.generator.active and not plant.generator.auto_buy
    return running and stock(world, plant) < plant.burn * TICKS_PER_DAY


def sidebar(pen: Pen, desk: Desk) -> None:
    x, y = pen.screen.w - theme.MARGIN - WIDTH, hud.BOTTOM + 10.0
    if goal := desk.game.level.goal:
        with pen.panel(x, y, WIDTH, pad=12) as column:
            _goal(pen, column, desk, goal)
        y = column.y + 20
    for alert in desk.finding("alerts", alerts):
        with pen.panel(x, y, WIDTH, 38):
            hovered = pen.spot(Column(x, y, WIDTH).row(38), alert.name, partial(_visit, desk, alert.tiles))
            badge(pen, (x + 20, y + 19), alert.icon, alert.tint, radius=13)
            pen.text(alert.text, x + 41, y + 19, within=WIDTH - 72)
            pen.icon("next", x + WIDTH - 18, y + 19, 14, theme.BLUE if hovered else theme.FAINT)
        y += 44
    if advice := _advice(desk):
        with pen.panel(x, y, WIDTH, pad=12) as column:
            pen.paragraph(column, advice[0])
            pen.paragraph(column, advice[1], theme.SMALL, theme.FAINT)


def _visit(desk: Desk, tiles: list[Tile]) -> None:
    """Each click goes on to the next."""
    desk.jump_to(tiles[(tiles.index(desk.selected) + 1) % len(tiles) if desk.selected in tiles else 0])


def _advice(desk: Desk) -> tuple[str, str] | None:
    if desk.overlay == "supply":
        return (
            "Supply",
            "Cities: power received, of what they need. Plants: power delivered, of what they make.",
        )
    if desk.overlay == "reach":
        whose = "this plant's full power" if desk.plant_in_view() else "any one plant's spare power"
        return (
            "Reach",
            f"How much of {whose} would arrive on each tile. A line loses 1 for each tile between its ends.",
        )
    if not plants(desk.game.grid) and not desk.game.level.goal:
        return "Getting started", "Open the Shop. Build a city, and a power plant right beside it."
    return None


def _goal(pen: Pen, column: Column, desk: Desk, goal: Goal) -> None:
    world, outcome = desk.game.world, desk.game.world.the(Outcome)
    won, row = outcome.won_at is not None, column.row(24)
    pen.icon("flag", row.x + 9, row.centre[1], 18, theme.PURPLE)
    pen.text(
        "Goal reached" if won else "Goal missed" if outcome.lost else "Goal", row.x + 26, row.centre[1], 16
    )
    if won or outcome.lost:
        return
    for condition in goal.conditions:
        icon, ink = ("check", theme.GOOD) if condition.holds(world) else ("minus", theme.FAINT)
        fact(pen, column.row(21), icon, ink, *words.condition(world, condition), ink)
    if goal.hold_days:
        fact(
            pen,
            column.row(21),
            "clock",
            theme.BLUE,
            f"Hold for {words.count(goal.hold_days, 'day')}",
            words.days(outcome.held),
        )
    if goal.deadline_days:
        left = goal.deadline_days * TICKS_PER_DAY - desk.game.session.tick
        fact(
            pen,
            column.row(21),
            "clock",
            theme.RED,
            "Time left",
            words.days(left),
            theme.BAD if left < TICKS_PER_DAY else theme.INK,
        )
