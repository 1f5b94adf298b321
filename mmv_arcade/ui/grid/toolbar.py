"""The live grid's toolbar, and the build bar above it."""

from collections.abc import Callable, Mapping
from functools import partial

from mmv_arcade.i18n import _, listed
from mmv_arcade.sim.grid.components import Dispatchable, Rating, Store
from mmv_arcade.sim.grid.plant_figures import offer_of
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.rules import LineKind
from mmv_arcade.ui.common import keys, wording
from mmv_arcade.ui.common.toolbar import ToolButton
from mmv_arcade.ui.grid import wording as grid_wording
from mmv_arcade.ui.grid.layout import build_bar_box
from mmv_arcade.ui.grid.state import GridUiState
from mmv_arcade.ui.power.build_bar import (
    GAP,
    MORE,
    NAME_SIZE,
    NARROWEST,
    PAD,
    TIERS,
    WIDEST,
    kind_card,
    tier_buttons,
)
from mmv_arcade.ui.power.toolbar import assist_tools, with_speeds
from mmv_arcade.ui.render.grid_lines import line_style
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, mix
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import button
from mmv_arcade.ui.toolkit.draw_cache import cached_drawing
from mmv_arcade.ui.toolkit.layout import Box

CARDS = 12  # on one page


def toolbar(ui: UiContext, state: GridUiState, commands: Mapping[str, Action]) -> float:
    """Returns the x at which it ends."""
    tools = [
        ToolButton(
            _("Prices"),
            "prices",
            "price",
            _("Prices: where a plant or a line would pay"),
            state.overlay == "prices",
        ),
        ToolButton(
            _("Sites"),
            "sites",
            "wind" if state.overlay == "wind" else "sun",
            _("The sun by site, and then the wind"),
            state.overlay in ("sun", "wind"),
        ),
        ToolButton(
            _("Failures"),
            "failures",
            "shield",
            _("What goes dark if a line fails"),
            state.overlay == "failures",
        ),
        ToolButton(
            _("Graphs"), "graphs", "chart-stack", _("Graphs and the ledger"), state.window == "graphs"
        ),
    ]
    if not state.game.is_replay:
        research = ToolButton(
            _("Research"), "shop", "flask", _("Research and donations"), state.window == "shop"
        )
        tools = [*assist_tools(state), *tools, research, ToolButton(_("Menu"), "menu", "menu", _("Menu"))]
    return with_speeds(ui, state, commands, tools)


def build_bar(ui: UiContext, state: GridUiState) -> Box:
    """It has what was on sale at the start or is now, so that a later ban does not move the cards."""
    box, rules, initial = build_bar_box(ui), state.game.level.rules, state.game.initial_level.rules
    cards: list[tuple[str, Callable[[Box], None]]] = [
        *(
            (_(k.name), partial(line_card, ui, state, k))
            for k in rules.lines.values()
            if k.buildable or initial.lines[k.id].buildable
        ),
        *(
            (_(k.name), partial(_kind_card, ui, state, k))
            for k in (rules.city, *rules.plants.values())
            if k.buildable or initial.kind(k.id).buildable
        ),
    ]
    pages, has_tiers = max(-(-len(cards) // CARDS), 1), rules.max_tier > 1
    width = (box.w - 2 * PAD + GAP - TIERS - MORE * (pages > 1)) / CARDS
    shown = cards[state.bar_page % pages * CARDS :][:CARDS]
    if pages == 1:
        box = box._replace(w=2 * PAD - GAP + TIERS * has_tiers + width * len(shown))
    if not shown:
        return box
    with ui.panel(*box):
        inner = box.inset(PAD)
        if has_tiers:
            tier_buttons(ui, inner._replace(w=TIERS - GAP), state)
        x = inner.x + TIERS * has_tiers
        for (__, card), own in zip(shown, _card_widths(ui, [name for name, __ in shown], width), strict=True):
            card(inner._replace(x=x, w=own - GAP))
            x += own
        if pages > 1:
            more, turn = (
                inner._replace(x=inner.right - MORE + GAP, w=MORE - GAP),
                partial(setattr, state, "bar_page", state.bar_page + 1),
            )
            button(
                ui,
                more,
                "more_kinds",
                _("More kinds"),
                turn,
                theme.ORANGE,
                icon="next",
                label="",
                tip=_("More kinds"),
            )
    return box


def _card_widths(ui: UiContext, names: list[str], mean: float) -> list[float]:
    """All alike, unless a name would be cut: then the short names give room to the long."""
    needed = [min(max(ui.measure(name, NAME_SIZE - 2) + 2 * GAP, NARROWEST), WIDEST) for name in names]
    if max(needed) <= mean:
        return [mean] * len(names)
    scale = mean * len(names) / sum(needed)
    return [own * scale for own in needed]


def kind_figures(state: GridUiState, kind: BuildingKind, tier: int) -> str:
    """Such as "20 MW, $47 / MWh to run, $4,000 a day in upkeep"."""
    if not (rating := kind.get(Rating)):
        return ""
    parts = [_("{amount} MW", amount=rating.output * tier)]
    if store := kind.get(Store):
        parts = [_("{power} for {time}", power=parts[0], time=grid_wording.duration(store.store_hours))]
    elif kind.get(Dispatchable) and (cents := sum(offer_of(state.game.world, kind))):
        parts.append(_("{amount} to run", amount=grid_wording.price(cents)))
    return listed([*parts, _("{amount} a day in upkeep", amount=wording.dollars(rating.upkeep * tier))], ",")


def _kind_card(ui: UiContext, state: GridUiState, kind: BuildingKind, box: Box) -> None:
    hovered, tier = ui.is_on(f"pick_up.{kind.id}"), min(state.bar_tier, state.game.level.rules.max_tier)
    kind_card(ui, box, state, kind, f"\n{kind_figures(state, kind, tier)}" if hovered else "")
    if (command := f"build_{kind.id}") in keys.GRID_COMMANDS:
        _key_cap(ui, box, keys.key_label(state.settings, command))


def line_card(ui: UiContext, state: GridUiState, kind: LineKind, box: Box) -> None:
    name = grid_wording.line_title(kind)
    figures = _("{amount} MW, {price} a step", amount=kind.capacity, price=wording.dollars(kind.cost))
    tip = f"{wording.labelled(name, figures)}\n{_(kind.about)}"
    action = partial(state.toggle_line_tool, kind.id)
    hovered = ui.hit_region(box, f"line.{kind.id}", name, action, tip)
    _line_face(ui, box, kind, state.drawing_lines and state.line_kind == kind.id, hovered)
    if state.line_kind == kind.id:
        _key_cap(ui, box, keys.key_label(state.settings, "build_line"))


@cached_drawing
def _line_face(ui: UiContext, box: Box, kind: LineKind, selected: bool, hovered: bool) -> None:
    if selected or hovered:
        ui.box(box.inset(-2), theme.ORANGE if selected else theme.BLUE, 11)
    ui.box(box, mix(theme.BLUE, WHITE, 0.82) if kind.buildable else theme.TRACK, 9)
    x = box.centre[0]
    ui.icon(line_style(kind), x, box.y + 21, 28, theme.SLATE)
    ui.text(_(kind.name), x, box.bottom - 21, NAME_SIZE, align="centre", max_width=box.w - 2)
    note = _("{amount} MW", amount=kind.capacity) if kind.buildable else _("Not sold")
    ui.text(note, x, box.bottom - 8, NAME_SIZE, theme.FAINT, "centre", box.w - 2)


@cached_drawing
def _key_cap(ui: UiContext, card: Box, label: str) -> None:
    box = Box(card.x + 2, card.y + 2, 14, 14)
    ui.box(box, theme.PANEL, 5)
    ui.text(label, *box.centre, 10, theme.FAINT, "centre", 13)
