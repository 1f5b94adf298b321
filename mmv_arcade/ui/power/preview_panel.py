"""What the order under the pointer would do, in words."""

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.sim.buildings.components import City, Unit, building_at, consumers, plants
from mmv_arcade.sim.buildings.orders import Build, Scrap, Upgrade
from mmv_arcade.sim.glassbox.forecast import Forecast, forecast
from mmv_arcade.sim.glassbox.rule_context import Reader
from mmv_arcade.sim.glassbox.script import UnitKind
from mmv_arcade.sim.preview import Preview
from mmv_arcade.sim.routing.outage_causes import causes
from mmv_arcade.sim.town.host import PowerHost
from mmv_arcade.ui.common import facts, keys, wording
from mmv_arcade.ui.common.facts import Facts
from mmv_arcade.ui.power import hud
from mmv_arcade.ui.power.state import Desk
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Pen
from mmv_arcade.ui.toolkit.controls import button, rule, tag
from mmv_arcade.ui.toolkit.layout import Box, Column, Point

HEADINGS = {Build: "If you build here", Upgrade: "If you upgrade it", Scrap: "If you scrap it"}
MOST_WARNINGS = 3


def outcome(pen: Pen, column: Column, desk: Desk) -> bool:
    """Returns whether there was anything to tell."""
    plan, found = desk.considered, desk.preview()
    if plan is None or found is None:
        return False
    if isinstance(found, Refusal):
        pen.paragraph(column, found.words, tint=theme.BAD, most=4)
        return True

    pen.paragraph(column, HEADINGS[type(plan)] + (" and fuel it" if found.once_fuelled else ""), most=1)
    rows, what = Facts(pen, column, 21), ("city", "cities")
    if any(isinstance(building, Unit) for building in consumers(found.after)):
        what = "building", ""
    unit = _forecast(desk, found)
    # A script's unit is not counted among those that it lights up or darkens.
    lit, dark = (len(set(tiles) - {unit and plan.at}) for tiles in (found.lit, found.darkened))
    if lit or not (dark or unit):
        rows.add(facts.CITIES, "Lights up", wording.count(lit, *what), theme.of_gain(lit))
    if dark:
        rows.add(facts.DARKENS, "Darkens", wording.count(dark, *what), theme.BAD)
    if lost := sum(link.loss for link in found.formed):
        rows.add(facts.POWER, "New lines lose", wording.power(lost))
    change = _net_change(desk, found)
    only_upkeep = unit and isinstance(plan, Build) and change < 0 and not found.net_change
    rows.add(facts.MONEY, "Upkeep" if only_upkeep else "Money", wording.daily(change), theme.of_gain(change))
    if unit and unit.trades:
        pen.paragraph(column, "That leaves out what its work earns or costs.", theme.SMALL, theme.FAINT)
    for warning in _warnings(desk, found)[:MOST_WARNINGS]:
        pen.paragraph(column, f"{warning}.", theme.BODY, theme.BAD, most=2)

    if any(plant.kind.daylight for plant in plants(found.after)):
        hour, other = ("day", "night") if found.after.the(Clock).daylight else ("night", "day")
        pen.paragraph(
            column,
            f"That is by {hour}. Some plants work only by day, so by {other} it may differ.",
            theme.SMALL,
            theme.FAINT,
        )
    city = building_at(found.after, plan.at)
    if isinstance(city, City | Unit) and not city.consumer.powered:
        cause = desk.finding("would be dark", lambda _: causes(found.after, city)[0], about=plan)
        column.y += 4
        pen.paragraph(column, f"It would be dark. {wording.cause(cause)}", theme.SMALL, theme.BAD, most=4)
    return True


def _forecast(desk: Desk, found: Preview) -> Forecast | None:
    """Of the script's unit that would be built or scrapped; None for a city or a plant."""
    plan = desk.considered
    world = found.after if isinstance(plan, Build) else desk.game.grid
    if plan is None or not isinstance(unit := building_at(world, plan.at), Unit):
        return None
    return desk.finding(
        "forecast", lambda _: forecast(Reader(world, PowerHost()), unit.kind, unit.entity), about=plan
    )


def _net_change(desk: Desk, found: Preview) -> int:
    daily = unit.daily if (unit := _forecast(desk, found)) else 0
    return found.net_change + (daily if isinstance(desk.considered, Build) else -daily)


def _warnings(desk: Desk, found: Preview) -> list[str]:
    if not isinstance(desk.considered, Build) or not (unit := _forecast(desk, found)):
        return []
    script = desk.game.level.rules.script
    lacking = (f"Needs {wording.spaced(script.spelt(name)).lower()} here" for name in unit.lacking)
    return [*map(wording.spaced, unit.alerts), *lacking]


def placing_panel(pen: Pen, desk: Desk) -> None:
    """Its lower part lets the pointer through, since it comes and goes as the pointer moves."""
    assert desk.placing
    kind, tier = desk.game.level.rules.kind(desk.placing.kind), desk.placing.tier
    grade = "" if isinstance(kind, UnitKind) else f", tier {tier}"
    head = Box(theme.MARGIN, hud.BOTTOM + 10, 332, 64)
    with pen.panel(head.x, head.y, head.w, pad=12, solid=False) as column:
        pen.spot(head)
        row = column.row(40)
        pen.text(
            f"{wording.title(kind)}{grade}: {wording.dollars(kind.price(tier))}",
            row.x + 2,
            row.y + 10,
            16,
            within=row.w - 88,
        )
        advice = f"Hold {keys.spelled(desk.settings, 'keep_placing')} to place many"
        pen.text(advice, row.x + 2, row.y + 31, theme.SMALL, theme.FAINT, within=row.w - 88)
        button(pen, Box(row.right - 78, row.y, 78, 40), "Cancel", desk.put_away, size=theme.BODY)
        if isinstance(desk.preview(), Preview):
            rule(pen, column)
            outcome(pen, column, desk)


def ghost_tag(pen: Pen, desk: Desk, pointer: Point) -> None:
    """Under the ghost: why the tile is refused or unfit, or else what building there would bring."""
    found = desk.preview()
    if isinstance(found, Refusal):
        text, tint, icon = found.words, theme.BAD, "warning"
    elif found and (warnings := _warnings(desk, found)):
        text, tint, icon = warnings[0], theme.BAD, "warning"
    elif found:
        change = _net_change(desk, found)
        text, tint, icon = wording.daily(change), theme.of_gain(change), ""
    else:
        return
    half = min(pen.measure(text, theme.SMALL), 900) / 2 + 24
    x, y = min(max(pointer[0], half), pen.screen.w - half), pointer[1] + 52 + 32 * desk.valley.camera.zoom
    tag(pen, (x, min(y, pen.screen.h)), text, tint, icon=icon, pointing=False)
