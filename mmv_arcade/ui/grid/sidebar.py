"""The live grid's sidebar: the outage card, the alerts, and the overlay's legend."""

from collections.abc import Mapping
from functools import partial

from mmv_arcade.engine.world import World
from mmv_arcade.sim.grid.hour import Limit
from mmv_arcade.sim.grid.model import grid_model
from mmv_arcade.sim.grid.perks import offered_perks
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.grid.towns import Arrivals
from mmv_arcade.sim.grid.trust import trust_out_of_reach
from mmv_arcade.sim.grid.warnings import Notice, warnings
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, current_hour
from mmv_arcade.ui.common import stats, wording
from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.grid import wording as grid_wording
from mmv_arcade.ui.grid.graphs import heaviest_cost
from mmv_arcade.ui.grid.layout import forecast_box
from mmv_arcade.ui.grid.shortages import next_outage, outage_card
from mmv_arcade.ui.grid.state import GridUiState
from mmv_arcade.ui.grid.symbols import CARBON, CONTRACT, FAULT, OVERDUE, STORM, WAITING
from mmv_arcade.ui.power.alerts import Alert
from mmv_arcade.ui.power.sidebar import Fill, draw_sidebar
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action, UiContext

WARNINGS = {
    "storm": ("Storm", STORM),
    "heat": ("Heat", TintedIcon("thermometer", theme.RED)),
    "cold": ("Bitter cold", TintedIcon("snow", theme.BLUE)),
    "drought": ("Drought", TintedIcon("sun", theme.ORANGE)),
    "fuel": ("Fuel shock", TintedIcon("drop", theme.ORANGE)),
    "carbon": ("Carbon price", CARBON),
}
LEGENDS = {
    "prices": (
        "Prices",
        "What one more MWh would cost, over the next 48 hours. A plant pays best where it is dear.",
    ),
    "sun": ("Sun by site", "Against open grass. Sand is better; woods and rock cast shade."),
    "wind": (
        "Wind by site",
        "Against open grass. Shores are better; woods, rock and other turbines are worse.",
    ),
    "failures": (
        "If a line fails",
        "The power that cities would lose without each line, at the coming peak.",
    ),
}
FIRST_STEPS = (
    "Getting started",
    "Drag from a lit building to a dark city to give it a line. Watch the forecast for red.",
)


def sidebar(
    ui: UiContext, state: GridUiState, commands: Mapping[str, Action], panel: Fill | None = None
) -> None:
    """`panel` takes the place of the outage card."""
    game, outage = state.game, next_outage(state)
    is_new = not (game.session.orders or game.level.steps or game.level.goal or game.is_replay)
    alerts = [alert._replace(action=commands.get(alert.id)) for alert in state.hourly("alerts", grid_alerts)]
    legend = LEGENDS.get(state.overlay or "", FIRST_STEPS if is_new and alerts else None)
    card = partial(outage_card, state=state, outage=outage) if outage and not state.hint else None
    draw_sidebar(ui, state, panel or card, alerts, legend, forecast_box(ui, game.is_replay).y - 6)


def grid_alerts(world: World) -> list[Alert]:
    model, hour, found = grid_model(world), world.resource(GridLog).latest, []
    now = current_hour(world)
    if trust := trust_out_of_reach(world):
        found.append(
            Alert("menu", "Too late", f"Too late for {trust}% trust", TintedIcon("heart", theme.RED), [])
        )
    if cost := heaviest_cost(world):
        found.append(
            Alert("graphs", "Losing money", f"Losing money: {cost}", TintedIcon("dollar", theme.RED), [])
        )
    if offered_perks(world):
        found.append(Alert("perk", "Perk", "Choose a perk", TintedIcon("star", theme.PURPLE), []))
    if offer := world.resource(Arrivals).offer:
        found.append(Alert("contract", "Contract", "A contract is on offer", CONTRACT, [offer.at]))
    waiting = sorted((~model.connected).nonzero()[0], key=lambda city: model.cities.line_by[city])
    tiles, left = (
        [model.cities.rows[city].at for city in waiting],
        int(model.cities.line_by[waiting[0]]) - now if waiting else 0,
    )
    symbol = WAITING if left > HOURS_PER_DAY else OVERDUE
    lists = [("no_line", "No line", "city has no line", "cities have no line", symbol, tiles)]
    if hour:
        failed, dry = (
            [*map(hour.tile, hour.plants.node[hour.plants.limit == own])] for own in (Limit.FAULT, Limit.FUEL)
        )
        lists += [
            (
                "line_down",
                "Line down",
                "line is down",
                "lines are down",
                STORM,
                [*map(hour.tile, hour.lines.start[hour.lines.down > 0])],
            ),
            ("fault", "Fault", "plant has broken down", "plants have broken down", FAULT, failed),
            ("out_of_fuel", "Out of fuel", "plant out of fuel", "plants out of fuel", stats.DRY, dry),
        ]
    found += [
        Alert(id, name, wording.count(len(tiles), one, many), symbol, tiles)
        for id, name, one, many, symbol, tiles in lists
        if tiles
    ]
    burned = {"", *(fuel for plant in model.plants.rows for fuel in plant.burner.fuels)}
    return [*found, *(_warning(notice, now) for notice in warnings(world) if notice.fuel in burned)]


def _warning(notice: Notice, now: int) -> Alert:
    name, symbol = WARNINGS[notice.kind]
    what = {
        "fuel": f"{wording.fuel_name(notice.fuel)} +{notice.amount}%",
        "carbon": f"Carbon ${notice.amount:,}",
    }
    when = "now" if notice.hour <= now else f"in {grid_wording.duration(notice.hour - now)}"
    return Alert(notice.kind, name, f"{what.get(notice.kind, name)} {when}", symbol, [])
