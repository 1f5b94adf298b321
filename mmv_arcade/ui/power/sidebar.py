"""Down the right side: the goal, the alerts, and the overlay's legend."""

from collections.abc import Callable
from functools import partial

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.components import plants
from mmv_arcade.sim.medals import best_medal
from mmv_arcade.sim.scenario.goal import Goal, Outcome
from mmv_arcade.ui.challenge.panels import MEDAL_TINTS
from mmv_arcade.ui.common import facts, wording
from mmv_arcade.ui.common.facts import Facts, Sign
from mmv_arcade.ui.power import build_bar, hud, toolbar
from mmv_arcade.ui.power.alerts import alerts, raised
from mmv_arcade.ui.power.state import Desk
from mmv_arcade.ui.power.tags import is_crowded
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Pen
from mmv_arcade.ui.toolkit.controls import badge, bare_button, button
from mmv_arcade.ui.toolkit.layout import Box, Column

WIDTH = hud.LEVEL_WIDTH
LEGEND_HEIGHT = 112
SUPPLY = "Cities: power received, of what they need. Plants: power delivered, of what they make."
BY_DISTRICT = (
    "Power that its cities receive, of what they need. Zoom in, or point at a building, for its own."
)
REACH = "How much of {} would arrive on each tile. A line loses 1 for each tile between its ends."


def sidebar(pen: Pen, desk: Desk, more: Callable[[Pen, Column], None] | None = None) -> None:
    """`more` fills a panel under the goal."""
    x, y = pen.screen.w - theme.MARGIN - WIDTH, hud.BOTTOM + 10.0
    if goal := desk.game.level.goal:
        with pen.panel(x, y, WIDTH, pad=12) as column:
            _goal(pen, column, desk, goal)
        y = column.y + 20
    fills: list[Callable[[Pen, Column], None]] = [partial(_hint, desk=desk)] if desk.advice else []
    for fill in [more, *fills] if more else fills:
        with pen.panel(x, y, WIDTH, pad=12) as column:
            fill(pen, column)
        y = column.y + 20
    floor = pen.screen.h - theme.MARGIN - toolbar.HEIGHT - 6
    floor -= 0 if desk.game.watched else build_bar.HEIGHT + 8
    standing = [*alerts(desk), *desk.finding("raised", lambda _: raised(desk))]
    for alert in standing[: max(0, int((floor - y + 6) // 44))]:
        with pen.panel(x, y, WIDTH, 38):
            hovered = pen.spot(Box(x, y, WIDTH, 38), alert.name, partial(_visit, desk, alert.tiles))
            badge(pen, (x + 20, y + 19), *alert.sign, radius=13)
            pen.text(alert.text, x + 41, y + 19, within=WIDTH - 72)
            pen.icon("next", x + WIDTH - 18, y + 19, 14, theme.BLUE if hovered else theme.FAINT)
        y += 44
    if (advice := _advice(desk)) and y + LEGEND_HEIGHT <= floor:
        with pen.panel(x, y, WIDTH, pad=12) as column:
            pen.paragraph(column, advice[0])
            pen.paragraph(column, advice[1], theme.SMALL, theme.FAINT)


def next_alert(pen: Pen) -> Box:
    """Where one more alert would stand, under the sidebar on this page."""
    box = Box(pen.screen.w - theme.MARGIN - WIDTH, hud.BOTTOM + 10, WIDTH, 38)
    for panel in sorted(pen.page.panels, key=lambda panel: panel.y):
        if panel.meets(box):
            box = box._replace(y=panel.bottom + 6)
    return box if box.bottom < pen.screen.h else box._replace(y=hud.BOTTOM)


def _hint(pen: Pen, column: Column, desk: Desk) -> None:
    assert desk.advice
    row, order = column.row(24, 2), desk.advice.order
    pen.icon("bulb", row.x + 9, row.centre[1], 18, theme.AMBER)
    pen.text("Hint", row.x + 26, row.centre[1], 16)
    bare_button(pen, (row.right - 10, row.centre[1]), "Close the hint", "close", desk.drop_advice)
    pen.paragraph(column, desk.advice.spoken(desk.game.session), most=4)
    if order:
        column.y += 8
        ready = isinstance(order.check(desk.game.world), int)
        button(
            pen, column.row(34), "Do it", partial(desk.order, [order], "the hint"), theme.GREEN, dim=not ready
        )


def _visit(desk: Desk, tiles: list[Tile]) -> None:
    """Each click goes on to the next."""
    if tiles:
        desk.jump_to(tiles[(tiles.index(desk.selected) + 1) % len(tiles) if desk.selected in tiles else 0])


def _advice(desk: Desk) -> tuple[str, str] | None:
    if desk.overlay == "supply" and is_crowded(desk.valley):
        return "Supply, by district", BY_DISTRICT
    if desk.overlay == "supply":
        return "Supply", SUPPLY
    if desk.overlay == "reach":
        whose = "this plant's full power" if desk.plant_in_view() else "any one plant's spare power"
        return "Reach", REACH.format(whose)
    if not (plants(desk.game.grid) or desk.game.level.goal or desk.valley.town or desk.game.watched):
        return "Getting started", "Pick a city from the bar below, and build a power plant right beside it."
    return None


def _goal(pen: Pen, column: Column, desk: Desk, goal: Goal) -> None:
    world, outcome = desk.game.grid, desk.game.world.the(Outcome)
    won, row = outcome.won_at is not None, column.row(24)
    title = "Goal reached" if won else "Goal missed" if outcome.lost else "Goal"
    pen.icon("flag", row.x + 9, row.centre[1], 18, theme.PURPLE)
    pen.text(title, row.x + 26, row.centre[1], 16)
    if won or outcome.lost:
        return

    rows = Facts(pen, column, 21)
    for condition in goal.conditions:
        sign = facts.MET if condition.holds(world) else facts.UNMET
        rows.add(
            sign,
            wording.asked(condition, desk.game.level.rules.script),
            wording.measured(world, condition),
            sign.tint,
        )
    if goal.no_blackouts:
        rows.add(facts.MET, "No city goes dark", "")
    if goal.hold_days:
        rows.add(facts.TIME, f"Hold for {wording.count(goal.hold_days, 'day')}", wording.days(outcome.held))
    times, tick = desk.game.level.medals, desk.game.session.tick
    if medal := best_medal(tick, times):
        rows.add(
            Sign("medal", MEDAL_TINTS[medal]), f"{medal} for", f"{wording.days(times[medal] - tick)} more"
        )
    if goal.deadline_days:
        left = goal.deadline_days * TICKS_PER_DAY - desk.game.session.tick
        rows.add(
            facts.TIME, "Time left", wording.days(left), theme.BAD if left < TICKS_PER_DAY else theme.INK
        )
