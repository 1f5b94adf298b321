"""A board game on screen, whether it is played or watched."""

from __future__ import annotations

from functools import partial

from mmv_arcade.sim.board import events
from mmv_arcade.sim.board.orders import Answer
from mmv_arcade.sim.board.rules import Stop
from mmv_arcade.sim.board.scoring import result
from mmv_arcade.ui.board import prompts, side_panel
from mmv_arcade.ui.board.animations import moment
from mmv_arcade.ui.board.details import round_card, stop_details
from mmv_arcade.ui.board.district import District
from mmv_arcade.ui.board.ending import Ending
from mmv_arcade.ui.board.presenter import SPEEDS, Table
from mmv_arcade.ui.board.rules_page import RulesPage
from mmv_arcade.ui.board.wording import SEAT_SIGNS
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.common.toolbar import Tool
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.render.camera import above
from mmv_arcade.ui.render.camera_controller import CameraController
from mmv_arcade.ui.render.rows import NOTHING, join
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import tag
from mmv_arcade.ui.toolkit.layout import Box, Point
from mmv_arcade.ui.toolkit.notices import Choice
from mmv_arcade.ui.toolkit.quads import Floats

LONGEST_FRAME = 0.25  # seconds
SOUNDS: dict[type, str] = {
    events.Rolled: "dice",
    events.Drew: "card",
    events.Paid: "coin",
    events.Repaired: "repair",
    events.Maintained: "upgrade",
    events.FellShort: "setback",
    events.Allied: "alliance",
    events.Ended: "win",
}


class TableScreen(Screen[District]):
    def __init__(self, window: BaseWindow, table: Table) -> None:
        match = table.shown.match
        super().__init__(window, District(window.stage, match.board))
        self.table, self._app = table, side_panel.App()
        self.steer_with(camera_controller := CameraController(self.valley.camera))
        camera_controller.panels = self._standing_panels
        self._ended = False
        self._hops = 0
        self._commands |= {
            **{f"speed_{speed}": partial(self._set_speed, speed) for speed in SPEEDS},
            "pause": lambda: setattr(table, "paused", not table.paused),
            "skip": table.skip,
            "rules": partial(self.show, RulesPage(match.board, match.house, partial(self.show, None))),
            "cancel": lambda: self.command("menu"),
        }

    def on_update(self, delta_time: float) -> None:
        table, sound, trouble = self.table, self.window.speaker, self.table.trouble
        for happening in table.advance(0 if self.modal else min(delta_time, LONGEST_FRAME)):
            if name := SOUNDS.get(type(happening)):
                sound.play(name)
        moving = table.beat.happening if table.beat else None
        hops = (
            int(table.beat.share * moving.steps) + 1 if table.beat and isinstance(moving, events.Moved) else 0
        )
        if hops != self._hops and self._hops:
            sound.play("hop")
        self._hops = hops
        if table.trouble and not trouble:
            self.say(table.trouble, True)
        if table.shown.over and not self._ended:
            self.show_ending()
        self._ended = table.shown.over
        self.valley.pass_time(delta_time, running=True)
        sound.update(delta_time, 0)
        self.move_camera(delta_time)

    def update_scene(self) -> None:
        table, shown, district = self.table, self.table.shown, self.valley
        district.show(shown.owners)
        district.stand_pawns({seat: holding.stop for seat, holding in shown.holdings.items()}, table.beat)

    def build_ui(self, ui: UiContext) -> None:
        table, shown, district = self.table, self.table.shown, self.valley
        sign = SEAT_SIGNS[shown.seat]
        for stop, move in prompts.destinations(table).items():
            tag(ui, district.camera.to_screen(above(stop.at, 0.3)), str(move.steps), sign.tint, "dice")
        if table.answers:
            tag(ui, district.over_pawn(shown.seat), shown.name(shown.seat), sign.tint, sign.icon)
        round_card(ui, shown)
        pawn = district.camera.to_screen(above(shown.match.board.stops[shown.holdings[shown.seat].stop].at))
        asking = prompts.place(ui, table, self._bottom_row(ui), pawn)
        if pointed_at := self._pointed_at():
            stop_details(
                ui, shown, pointed_at, asking.right + 10 if asking.x == theme.MARGIN else theme.MARGIN
            )
        self._app.draw(ui, shown)
        prompts.prompt(ui, table, self.reply, asking, district.lively)
        if table.beat and not self.modal:
            moment(ui, table.beat, shown, district, self._app.places)

    def marks(self) -> tuple[Floats, Floats]:
        shown = self.table.shown
        marked = dict.fromkeys(prompts.destinations(self.table), SEAT_SIGNS[shown.seat].tint)
        if stop := self._pointed_at():
            marked[stop] = WHITE
        return join(self.valley.highlight(stop, tint) for stop, tint in marked.items()), NOTHING

    def click_map(self, point: Point) -> None:
        stop = self.valley.stop_under(point)
        if stop and (move := prompts.destinations(self.table).get(stop)):
            self.reply(move)
        elif self.table.beat:
            self.table.beat.passed = self.table.beat.seconds

    def reply(self, answer: Answer) -> None:
        if refusal := self.table.answer(answer):
            self.say(refusal.message, True)

    def show_ending(self) -> None:
        choices = [Choice("see_district", "See the district", partial(self.show, None)), *self._ways_on()]
        self.show(Ending(self.window.stage, self.table.shown, result(self.table.session.world), choices))

    def _standing_panels(self) -> list[Box]:
        """Those that are always there. The prompt counts at its least, since a taller one steps aside."""
        ui, boxes = self.window.ui, []

        def draw(ui: UiContext) -> None:
            round_card(ui, self.table.shown)
            boxes.append(prompts.corner(ui, self._bottom_row(ui), prompts.ROLL))
            self._app.draw(ui, self.table.shown)

        ui.build_ui(draw)
        return [*ui.page.panels, *boxes]

    def _ways_on(self) -> list[Choice]:
        raise NotImplementedError

    def _bottom_row(self, ui: UiContext) -> float:
        """Returns how low the prompt may stand."""
        raise NotImplementedError

    def _speed_tools(self) -> list[Tool]:
        return [
            Tool(f"{n}x", f"speed_{n}", "", "The pace of the game", n == self.table.speed) for n in SPEEDS
        ]

    def _set_speed(self, speed: int) -> None:
        self.table.speed, self.table.paused = speed, False

    def _pointed_at(self) -> Stop | None:
        pointer = self.map_pointer
        return self.valley.stop_under(pointer) if pointer else None
