"""The bottom toolbar: speeds, tools and the Shop button."""

from collections.abc import Mapping, Sequence

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.sim.economy.bulk_orders import STOCK_DAYS, cost_of, fuel_all
from mmv_arcade.ui.common import keys, wording
from mmv_arcade.ui.common.portrait import draw_portrait
from mmv_arcade.ui.common.toolbar import HEIGHT, STEP, ToolButton, pause_tool, tool_groups
from mmv_arcade.ui.game.state import GameUiState
from mmv_arcade.ui.render.building_sprites import portrait
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import button
from mmv_arcade.ui.toolkit.layout import Box

SHOP_WIDTH = 160
SHOP_ROOM = theme.MARGIN + SHOP_WIDTH + 10 + HEIGHT  # with the button that builds another
SLOWED = "This machine cannot run the game that fast.\nNo tick is skipped, so no result changes."


def toolbar(ui: UiContext, state: GameUiState, commands: Mapping[str, Action]) -> float:
    """Draw the toolbar. Returns the x at which its tools end."""
    tools = [
        *assist_tools(state),
        _fuel_tool(ui, state),
        *_view_tools(state),
        ToolButton("Menu", "menu", "menu", "Menu"),
    ]
    _shop_buttons(ui, state, commands)
    return with_speeds(ui, state, commands, tools)


def assist_tools(state: GameUiState) -> list[ToolButton]:
    """Undo and Hint; or Retry, in a ranked run."""
    game = state.game
    if game.ranked:
        return [ToolButton("Retry", "retry", "restart", "Start this run again")]
    undo = f"Undo {game.undo_stack[-1].what}" if game.undo_stack else "There is nothing to undo"
    assists = [ToolButton("Undo", "undo", "undo", undo, dim=not game.undo_stack)]
    if not game.level.rules.script.zones:
        assists.append(
            ToolButton("Hint", "hint", "bulb", "Ask the bot what it would do", state.hint is not None)
        )
    return assists


def replay_tools(ui: UiContext, state: GameUiState, commands: Mapping[str, Action]) -> float:
    return with_speeds(ui, state, commands, _view_tools(state))


def with_speeds(
    ui: UiContext, state: GameUiState, commands: Mapping[str, Action], tools: Sequence[ToolButton]
) -> float:
    speeds, game = _speeds(state), state.game
    end = tool_groups(ui, state.settings, commands, *filter(None, (speeds, tools)))
    if not game.paused and (true_speed := game.speed_monitor.actual_speed) is not None:
        box = Box(theme.MARGIN + 10, ui.screen.h - theme.MARGIN - HEIGHT - 9, len(speeds) * STEP - 6, 18)
        ui.box(box, theme.YELLOW, 9)
        ui.text(f"Can't keep up: running at {true_speed:.1f}x", *box.centre, 12, align="centre")
        ui.hit_region(box, "slowed", "Slowed", tip=SLOWED)
    return end


def _fuel_tool(ui: UiContext, state: GameUiState) -> ToolButton:
    tip, world = f"Fuel all plants, up to {STOCK_DAYS} days", state.game.world
    if ui.is_on("fuel_all"):  # computing the price visits every plant
        tip += f": {wording.dollars(state.cached('fuel all', lambda _: cost_of(world, fuel_all(world))))}"
    return ToolButton("Fuel all", "fuel_all", "drop", tip)


def _speeds(state: GameUiState) -> list[ToolButton]:
    now, day = None if state.game.paused else state.game.speed, TICKS_PER_DAY / state.game.ticks_per_second
    return [
        pause_tool(state.game.paused),
        *(
            ToolButton(f"{n}x", f"speed_{n}", "", f"A day in {day / n:g} seconds", n == now)
            for n in state.game.speeds
        ),
    ]


def _view_tools(state: GameUiState) -> list[ToolButton]:
    return [
        ToolButton("Reach", "reach", "reach", "Reach: where power can arrive", state.overlay == "reach"),
        ToolButton(
            "Supply", "supply", "layers", "Supply: what each gets and gives", state.overlay == "supply"
        ),
        ToolButton("Graphs", "graphs", "graph", "Graphs", state.window == "graphs"),
    ]


def _shop_buttons(ui: UiContext, state: GameUiState, commands: Mapping[str, Action]) -> None:
    game, top = state.game, ui.screen.h - theme.MARGIN - HEIGHT
    shop = Box(ui.screen.w - theme.MARGIN - SHOP_WIDTH, top, SHOP_WIDTH, HEIGHT)
    ui.shadow(shop, theme.RADIUS)
    tip = f"Key: {keys.key_label(state.settings, 'shop')}"
    button(ui, shop, "shop", "Shop", commands["shop"], theme.ORANGE, icon="cart", size=24, tip=tip)
    if choice := state.last_placed:
        box, kind = Box(shop.x - HEIGHT - 10, top, HEIGHT, HEIGHT), game.level.rules.kind(choice.kind)
        tip = (
            f"Build another {wording.title(kind)}, tier {choice.tier}: "
            f"{wording.dollars(kind.price(choice.tier))}\n"
            f"Key: {keys.key_label(state.settings, 'again')}"
        )
        ui.shadow(box, theme.RADIUS)
        button(ui, box, "build_another", "Build another", commands["again"], theme.PANEL, label="", tip=tip)
        draw_portrait(ui, portrait(kind, choice.tier), Box(box.x + 6, box.y + 4, box.w - 12, box.h - 12))
        ui.disc(box.right - 8, box.y + 8, 11, theme.ORANGE)
        ui.icon("plus", box.right - 8, box.y + 8, 13)
