"""The card that says why the lights are out, or are going to be, and what would help."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from mmv_arcade.engine.world import World
from mmv_arcade.i18n import _, ngettext
from mmv_arcade.sim.buildings.orders import check_offer
from mmv_arcade.sim.grid.causes import OutageCause, Shortage
from mmv_arcade.sim.grid.components import Dispatchable, Rating, Store
from mmv_arcade.sim.grid.plant_figures import offer_of
from mmv_arcade.sim.grid.summary import GridLog, HourSummary
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, current_hour
from mmv_arcade.sim.weather.weather import FORECAST_HOURS
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.game.state import BuildChoice
from mmv_arcade.ui.grid import wording as grid_wording
from mmv_arcade.ui.grid.state import GridUiState
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, button
from mmv_arcade.ui.toolkit.layout import Column

QUICK_DAYS = 2  # a plant that takes longer to build is no answer to a shortage
BRIEF_HOURS = 12  # of the next 48: more shortage than this needs a plant that is cheap to run


class Outage(NamedTuple):
    is_now: bool
    cause: OutageCause
    headline: str
    size: str
    why: str
    advice: str
    kind: BuildingKind | None  # the one to buy


def next_outage(state: GridUiState) -> Outage | None:
    """The one that is under way, or else the first in the forecast."""

    def find(world: World) -> Outage | None:
        now = current_hour(world)
        hours = [
            *world.resource(GridLog).summaries[-1:],
            *(s for __, s in state.forecasts.hours if s.number > now),
        ]
        first = next((index for index, hour in enumerate(hours) if hour.causes), None)
        if first is None:
            return None
        run = list(takewhile(lambda hour: hour.causes, hours[first:]))
        cause, is_now = run[0].causes[0], run[0].number == now
        headline = (
            _("Lights out in {city}", city=grid_wording.name_at(world, cause.city))
            if is_now
            else _("Short on {time}", time=grid_wording.when(run[0].number))
        )
        size = _(
            "Up to {power} short, for {time}",
            power=grid_wording.mw(max(h.dark for h in run)),
            time=grid_wording.duration(len(run)),
        )
        advice, kind = _remedy(world, cause, hours)
        if kind and (days := kind[Rating].build_days) and days * HOURS_PER_DAY >= run[0].number - now:
            # It will come too late for the first of these hours.
            wait = ngettext(
                "A {building} takes {n} day to build.",
                "A {building} takes {n} days to build.",
                days,
                building=wording.title(kind).lower(),
            )
            advice = wording.sentences(advice, wait)
        return Outage(is_now, cause, headline, size, grid_wording.cause(world, cause), advice, kind)

    return state.hourly("outage", find)


def outage_card(ui: UiContext, column: Column, state: GridUiState, outage: Outage) -> None:
    row, tint = column.row(26, 2), theme.RED if outage.is_now else theme.AMBER
    badge(ui, (row.x + 12, row.centre[1]), "bolt-off" if outage.is_now else "warning", tint, radius=12)
    ui.label(outage.headline, row._replace(x=row.x + 31, w=row.w - 31), 15)
    ui.paragraph(column, outage.size, theme.SMALL, theme.BAD, max_lines=2)
    ui.paragraph(column, outage.why, theme.SMALL, max_lines=3)
    if state.game.is_replay:
        return
    ui.paragraph(column, outage.advice, theme.SMALL, theme.FAINT, max_lines=4)
    column.y += 6
    if kind := outage.kind:
        label, action = (
            _("Build a {building}", building=wording.title(kind).lower()),
            partial(state.start_placing, BuildChoice(kind.id, 1)),
        )
    else:
        label, action = _("Show me"), partial(show_cause, state, outage.cause)
    button(ui, column.row(32), "remedy", label, action, theme.GREEN, size=theme.BODY)


def show_cause(state: GridUiState, cause: OutageCause) -> None:
    state.jump_to(cause.at)
    if cause.at != cause.to:
        state.selected, state.selected_line = None, (cause.at, cause.to)


def _remedy(
    world: World, cause: OutageCause, hours: Sequence[HourSummary]
) -> tuple[str, BuildingKind | None]:
    """A rule of thumb. The preview then says what it would really do."""
    if advice := {
        Shortage.FULL_LINE: _("Replace it with a thicker line, or build a plant on the dark side of it."),
        Shortage.FALLEN_LINE: _("It will be mended. A second line, or a cable, would keep the lights on."),
        Shortage.NO_FUEL: _("Buy it fuel, or turn its auto-buy on."),
        Shortage.SWITCHED_OFF: _("Switch it on again."),
        Shortage.SLOW_PLANT: _("Click it and raise Keep warm, or add something quicker."),
    }.get(cause.shortage):
        return advice, None
    on_sale = [
        kind
        for kind in world.resource(Rules).plants.values()
        if not check_offer(world, kind, 1) and kind[Rating].output
    ]
    firm = [kind for kind in on_sale if (unit := kind.get(Dispatchable)) and not unit.follows]
    stores = [kind for kind in on_sale if (store := kind.get(Store)) and not store.inflow]
    dark_hours = sum(hour.dark > 0 for hour in hours)
    is_brief, is_constant = dark_hours <= BRIEF_HOURS, dark_hours >= FORECAST_HOURS - BRIEF_HOURS
    if cause.shortage is Shortage.FAULT or cause.shortage is Shortage.UNFINISHED:
        advice, kinds = _("A spare plant that starts at once covers for it."), firm
    elif not firm and (cause.shortage is Shortage.EMPTY_STORE or is_constant):
        advice = _("There is too little to fill a store. Add plants that make power.")
        kinds = [kind for kind in on_sale if kind not in stores]
    elif stores and ((is_brief and cause.shortage is not Shortage.EMPTY_STORE) or not firm):
        advice, kinds = _("A store fills up in the quiet hours, and gives it back in these."), stores
    else:
        advice = _("You need another plant that runs in any weather.")
        quick = [kind for kind in firm if kind[Rating].build_days <= QUICK_DAYS] or firm
        offers = {kind: sum(offer_of(world, kind)) for kind in quick}
        kinds = [kind for kind in quick if offers[kind] < world.resource(Rules).tariff * 80]
        if quick and not kinds:
            advice = _("Burning fuel hardly pays, but it keeps the lights on.")
            if on_sale != firm:
                advice = wording.sentences(advice, _("Clean power or a store earns more."))
            kinds = [min(quick, key=offers.__getitem__)]
    best = min(kinds, key=lambda kind: (kind[Rating].build_days, kind.price(1)), default=None)
    return (advice, best) if best else (_("More plants are needed, in more kinds of weather."), None)
