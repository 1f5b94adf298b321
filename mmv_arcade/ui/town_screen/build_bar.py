"""A town's build bar: a button for each group of tools, and the open group's cards."""

from collections.abc import Callable
from functools import partial

from mmv_arcade.sim.kinds import BuildingKind, Group
from mmv_arcade.sim.rules import LineKind
from mmv_arcade.sim.treasury import can_afford
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.game.brushes import Brush
from mmv_arcade.ui.grid.toolbar import kind_figures, line_card
from mmv_arcade.ui.power.build_bar import GAP, MORE, NAME_SIZE, PAD, card_face, short_price
from mmv_arcade.ui.render.building_sprites import portrait
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, Colour, mix
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, button
from mmv_arcade.ui.toolkit.draw_cache import cached_drawing
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.town_screen.layout import cards_box, groups_box
from mmv_arcade.ui.town_screen.state import TownUiState
from mmv_arcade.ui.town_screen.tools import GROUPS, Tool

CARDS, WIDEST = 12, 84  # on one page, and of one card


def group_buttons(ui: UiContext, state: TownUiState) -> None:
    """A dot marks a group in which something has been unlocked since it was last open."""
    box = groups_box(ui)
    if state.group:
        state.seen_rank[state.group] = state.rank
    fresh = {tool.group for tool in state.tools if state.seen_rank[tool.group] < tool.rank <= state.rank}
    groups = {id: GROUPS[id] for id in GROUPS if any(tool.group == id for tool in state.tools)}
    widths = [max(ui.measure(name, 12), 40) for name, _ in groups.values()]
    spare, x = (box.w - 12 - sum(widths)) / len(widths), box.x + 7.5
    with ui.panel(*box):
        for (id, (name, icon)), width in zip(groups.items(), widths, strict=True):
            cell, action = Box(x, box.y + 6, width + spare - 3, box.h - 11), partial(state.toggle_group, id)
            tint, x = theme.ORANGE if id == state.group else theme.TRACK, x + width + spare
            button(ui, cell, f"group.{id}", name, action, tint, icon=icon, stacked=True)
            if id in fresh:
                ui.disc(cell.right - 6, cell.y + 6, 6, theme.PURPLE)


def cards(ui: UiContext, state: TownUiState) -> Box | None:
    """Draw the open group's cards, and return their box."""
    faces: list[Callable[[Box], None]] = [
        partial(_card, ui, state, tool) for tool in state.tools if tool.group == state.group
    ]
    if state.group == "power" and state.game.level.rules.techs:
        faces.append(partial(_research_card, ui, state))
    if not faces:
        return None
    most, pages = cards_box(ui), -(-len(faces) // CARDS)
    shown, more = faces[state.bar_page % pages * CARDS :][:CARDS], MORE * (pages > 1)
    width = min((most.w - 2 * PAD + GAP - more) / min(len(faces), CARDS), WIDEST)
    wide = most.w if more else width * len(shown) + 2 * PAD - GAP
    box = most._replace(x=min(groups_box(ui).x, most.right - wide), w=wide)
    with ui.panel(*box):
        inner = box.inset(PAD)
        for place, face in enumerate(shown):
            face(inner._replace(x=inner.x + place * width, w=width - GAP))
        if more:
            turn = partial(setattr, state, "bar_page", state.bar_page + 1)
            cell = inner._replace(x=inner.right - MORE + GAP, w=MORE - GAP)
            button(ui, cell, "more_kinds", "More kinds", turn, theme.ORANGE, icon="next", label="")
    return box


def upkeep_of(state: TownUiState, kind: BuildingKind) -> str:
    """A plant's figures, or a unit's upkeep."""
    if unit := state.game.level.rules.script.units.get(kind.id):
        upkeep = unit.constants.get("upkeep", 0)
        return f"{wording.dollars(upkeep)} a day in upkeep" if upkeep else ""
    return kind_figures(state, kind, state.tier_of(kind))


def _card(ui: UiContext, state: TownUiState, tool: Tool, box: Box) -> None:
    if isinstance(item := tool.item, LineKind):
        line_card(ui, state, item, box)
        return
    refusal, milestones = state.refusal_of(tool), state.game.level.rules.milestones
    price = item.cost if isinstance(item, Brush) else item.price(state.tier_of(item))
    if not refusal:
        note, symbol = short_price(price) if price else "Drag" if tool.group == "remove" else "Free", ""
        ink = theme.ORANGE if state.can_pay(price) else theme.BAD
        ink = theme.GOOD if not price or can_afford(state.game.world, price) else ink
    elif refusal.reason == "locked" and tool.rank <= len(milestones):
        note, ink, symbol = f"At {milestones[tool.rank - 1].people:,}", theme.FAINT, "lock"
    else:
        note, symbol = ("Built", "check") if refusal.reason == "max" else ("Not sold", "close")
        ink = theme.FAINT
    id, name = (
        (item.id, tool.name) if isinstance(item, Brush) else (f"pick_up.{item.id}", f"Pick up {tool.name}")
    )
    tip = ""
    if ui.is_on(id):
        lines = [f"{tool.name}: {wording.dollars(price)}" if price else tool.name, item.about]
        lines += [
            "" if isinstance(item, Brush) else upkeep_of(state, item),
            refusal.message if refusal else "",
        ]
        tip = "\n".join(filter(None, lines))
    hovered = ui.hit_region(box, id, name, partial(state.take, tool), tip)
    if isinstance(item, Brush):
        _icon_face(ui, box, item.icon, item.tint, tool.name, note, ink, symbol, item == state.brush, hovered)
    else:
        is_held = state.placing is not None and state.placing.kind == item.id
        label = item.name if item.group is Group.PLANT else tool.name
        if ui.measure(label, NAME_SIZE - 1) > box.w:
            label = label.split()[0]
        card_face(ui, box, portrait(item, state.tier_of(item)), label, note, ink, symbol, is_held, hovered)
        if state.to_repair(tool):
            badge(ui, (box.right - 11, box.y + 11), "wrench", theme.RED, radius=10)


def _research_card(ui: UiContext, state: TownUiState, box: Box) -> None:
    hovered = ui.hit_region(box, "shop", "Research", partial(state.toggle_window, "shop"))
    _icon_face(ui, box, "flask", theme.PURPLE, "Research", "", theme.FAINT, "", False, hovered)


@cached_drawing
def _icon_face(
    ui: UiContext,
    box: Box,
    icon: str,
    tint: Colour,
    name: str,
    note: str,
    ink: Colour,
    symbol: str,
    selected: bool,
    hovered: bool,
) -> None:
    if selected or hovered:
        ui.box(box.inset(-2), theme.ORANGE if selected else theme.BLUE, 11)
    ui.box(box, theme.TRACK if symbol else mix(tint, WHITE, 0.82), 9)
    x = box.centre[0]
    ui.icon(icon, x, box.y + 21, 28, mix(theme.TRACK, theme.FAINT, 0.4) if symbol else tint)
    if symbol:
        badge(ui, (x, box.y + 21), symbol, theme.SLATE, radius=10)
    ui.text(name, x, box.bottom - 21, NAME_SIZE, theme.FAINT if symbol else theme.INK, "centre", box.w - 2)
    if note:
        ui.text(note, x, box.bottom - 8, NAME_SIZE, ink, "centre", box.w - 2)
