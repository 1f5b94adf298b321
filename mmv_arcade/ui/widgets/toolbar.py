"""The bottom row: speeds, tools and the Shop button."""

from collections.abc import Mapping

from mmv_arcade.power.errands import STOCK_DAYS, cost_of, fuel_all
from mmv_arcade.ui import keys, theme, words
from mmv_arcade.ui.desk import Desk
from mmv_arcade.ui.live_game import SPEEDS
from mmv_arcade.ui.paint.layout import Box
from mmv_arcade.ui.paint.pen import Action, Pen
from mmv_arcade.ui.scene.figures import portrait
from mmv_arcade.ui.widgets.controls import button
from mmv_arcade.ui.widgets.portrait import draw_portrait

HEIGHT = 62
STEP = 48


def toolbar(pen: Pen, desk: Desk, commands: Mapping[str, Action]) -> None:
    game, top = desk.game, pen.screen.h - theme.MARGIN - HEIGHT

    def tool(
        x: float, name: str, command: str, icon: str, tip: str, on: bool = False, dim: bool = False
    ) -> None:
        tip = f"{tip}\nKey: {keys.spelled(desk.settings, command)}" if command in keys.COMMANDS else tip
        box, tint = Box(x, top + 10, 42, 44), theme.BLUE if on else theme.TRACK
        button(
            pen, box, name, commands[command], tint, icon=icon, label="" if icon else name, tip=tip, dim=dim
        )

    x = theme.MARGIN + 10
    with pen.panel(x - 10, top, 5 * STEP + 14, HEIGHT):
        name = "Play" if game.paused else "Pause"
        tool(x, name, "pause", name.lower(), name, on=game.paused)
        for place, speed in enumerate(SPEEDS, 1):
            on = speed == game.speed and not game.paused
            tool(x + place * STEP, f"{speed}x", f"speed_{speed}", "", f"A day in {12 / speed:g} seconds", on)

    x += 5 * STEP + 24
    with pen.panel(x - 10, top, 6 * STEP + 14, HEIGHT):
        undo = f"Undo {game.moments[-1].what}" if game.moments else "There is nothing to undo"
        price = desk.finding("fuel all", lambda _: cost_of(game.world, fuel_all(game.world)))
        fuel = f"Fuel all plants, up to {STOCK_DAYS} days: {words.dollars(price)}"
        tool(x, "Undo", "undo", "undo", undo, dim=not game.moments)
        tool(x + STEP, "Fuel all", "fuel_all", "drop", fuel)
        tool(
            x + 2 * STEP, "Reach", "reach", "reach", "Reach: where power can arrive", desk.overlay == "reach"
        )
        tool(
            x + 3 * STEP,
            "Supply",
            "supply",
            "layers",
            "Supply: what each gets and gives",
            desk.overlay == "supply",
        )
        tool(x + 4 * STEP, "Graphs", "graphs", "graph", "Graphs", desk.window == "graphs")
        tool(x + 5 * STEP, "Menu", "menu", "menu", "Menu")

    shop = Box(pen.screen.w - theme.MARGIN - 160, top, 160, HEIGHT)
    pen.shadow(shop, theme.RADIUS)
    tip = f"Key: {keys.spelled(desk.settings, 'shop')}"
    button(pen, shop, "Shop", commands["shop"], theme.ORANGE, icon="cart", size=24, tip=tip)
    if ware := desk.last_placed:
        box, kind = Box(shop.x - HEIGHT - 10, top, HEIGHT, HEIGHT), game.level.rules.kind(ware.kind)
        tip = (
            f"Build another {words.title(kind)}, tier {ware.tier}: {words.dollars(kind.price(ware.tier))}\n"
            f"Key: {keys.spelled(desk.settings, 'again')}"
        )
        pen.shadow(box, theme.RADIUS)
        button(pen, box, "Build another", commands["again"], theme.PANEL, label="", tip=tip)
        draw_portrait(pen, portrait(*ware), Box(box.x + 6, box.y + 4, box.w - 12, box.h - 12))
        pen.disc(box.right - 8, box.y + 8, 11, theme.ORANGE)
        pen.icon("plus", box.right - 8, box.y + 8, 13)
