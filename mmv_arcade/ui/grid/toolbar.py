"""The live grid's toolbar, and the build bar above it."""

from collections.abc import Callable, Mapping
from functools import partial

from mmv_arcade.sim.grid.components import Dispatchable, Rating, Store
from mmv_arcade.sim.grid.model import offer_of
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
    PAD,
    TIERS,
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
            "Prices",
            "prices",
            "price",
            "Prices: where a plant or a line would pay",
            state.overlay == "prices",
        ),
        ToolButton(
            "Sites",
            "sites",
            "wind" if state.overlay == "wind" else "sun",
            "The sun by site, and then the wind",
            state.overlay in ("sun", "wind"),
        ),
        ToolButton(
            "Failures", "failures", "shield", "What goes dark if a line fails", state.overlay == "failures"
        ),
        ToolButton("Graphs", "graphs", "chart-stack", "Graphs and the ledger", state.window == "graphs"),
    ]
    if not state.game.is_replay:
        research = ToolButton("Research", "shop", "flask", "Research and donations", state.window == "shop")
        tools = [*assist_tools(state), *tools, research, ToolButton("Menu", "menu", "menu", "Menu")]
    return with_speeds(ui, state, commands, tools)


def build_bar(ui: UiContext, state: GridUiState) -> Box:
    """It has what was on sale at the start or is now, so that a later ban does not move the cards."""
    box, rules, initial = build_bar_box(ui), state.game.level.rules, state.game.initial_level.rules
    cards: list[Callable[[Box], None]] = [
        *(
            partial(line_card, ui, state, k)
            for k in rules.lines.values()
            if k.buildable or initial.lines[k.id].buildable
        ),
        *(
            partial(_kind_card, ui, state, k)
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
        for place, card in enumerate(shown):
            card(inner._replace(x=inner.x + TIERS * has_tiers + place * width, w=width - GAP))
        if pages > 1:
            more, turn = (
                inner._replace(x=inner.right - MORE + GAP, w=MORE - GAP),
                partial(setattr, state, "bar_page", state.bar_page + 1),
            )
            button(
                ui,
                more,
                "more_kinds",
                "More kinds",
                turn,
                theme.ORANGE,
                icon="next",
                label="",
                tip="More kinds",
            )
    return box


def kind_figures(state: GridUiState, kind: BuildingKind, tier: int) -> str:
    """Such as "20 MW, $47 / MWh to run, $4,000 a day in upkeep"."""
    if not (rating := kind.get(Rating)):
        return ""
    parts = [f"{rating.output * tier:,} MW"]
    if store := kind.get(Store):
        parts[0] += f" for {grid_wording.duration(store.store_hours)}"
    elif kind.get(Dispatchable) and (cents := sum(offer_of(state.game.world, kind))):
        parts.append(f"{grid_wording.price(cents)} to run")
    return ", ".join([*parts, f"{wording.dollars(rating.upkeep * tier)} a day in upkeep"])


def _kind_card(ui: UiContext, state: GridUiState, kind: BuildingKind, box: Box) -> None:
    hovered, tier = ui.is_on(f"pick_up.{kind.id}"), min(state.bar_tier, state.game.level.rules.max_tier)
    kind_card(ui, box, state, kind, f"\n{kind_figures(state, kind, tier)}" if hovered else "")
    if (command := f"build_{kind.id}") in keys.GRID_COMMANDS:
        _key_cap(ui, box, keys.key_label(state.settings, command))


def line_card(ui: UiContext, state: GridUiState, kind: LineKind, box: Box) -> None:
    tip = f"{kind.name} line: {kind.capacity:,} MW, {wording.dollars(kind.cost)} a step\n{kind.about}"
    action = partial(state.toggle_line_tool, kind.id)
    hovered = ui.hit_region(box, f"line.{kind.id}", f"{kind.name} line", action, tip)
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
    ui.text(kind.name, x, box.bottom - 21, NAME_SIZE, align="centre", max_width=box.w - 2)
    note = f"{kind.capacity:,} MW" if kind.buildable else "Not sold"
    ui.text(note, x, box.bottom - 8, NAME_SIZE, theme.FAINT, "centre", box.w - 2)


@cached_drawing
def _key_cap(ui: UiContext, card: Box, label: str) -> None:
    box = Box(card.x + 2, card.y + 2, 14, 14)
    ui.box(box, theme.PANEL, 5)
    ui.text(label, *box.centre, 10, theme.FAINT, "centre", 13)
