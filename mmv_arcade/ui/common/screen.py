"""What every screen does: compose a page over a valley, and hand it the pointer and the keys."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

import arcade

from mmv_arcade.saves.recordings import Save
from mmv_arcade.ui.common import keys
from mmv_arcade.ui.common.settings_panel import SettingsPanel
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.render.animated_scene import AnimatedScene
from mmv_arcade.ui.render.camera_controller import CameraController
from mmv_arcade.ui.render.effects.celebration import throw_confetti
from mmv_arcade.ui.render.rows import NOTHING
from mmv_arcade.ui.system.keyboard import KEYPAD
from mmv_arcade.ui.toolkit.context import Action, DrawList, HitRegion, TextInput, UiContext
from mmv_arcade.ui.toolkit.layout import Box, Point
from mmv_arcade.ui.toolkit.notices import Toast, tooltip, veil
from mmv_arcade.ui.toolkit.quads import Floats

if TYPE_CHECKING:
    from mmv_arcade.runtime.draft import Draft

TOOLTIP_DELAY = 0.4
DRAG = 6  # points; a press that moves less is a click
PAN_SPEED = 700  # points a second
PANS = {"pan_left": (1, 0), "pan_right": (-1, 0), "pan_up": (0, 1), "pan_down": (0, -1)}

D = TypeVar("D", bound=AnimatedScene)


class Modal(Protocol):
    """It stands over a screen, and holds the game still."""

    def draw(self, ui: UiContext) -> None: ...

    def cancel(self) -> object: ...


class Screen(arcade.View, Generic[D]):
    window: BaseWindow
    toast_floor: float = 88  # above the bottom of the screen, so that it clears the tools
    keys_over_menus: frozenset[str] = frozenset()

    def __init__(self, window: BaseWindow, valley: D) -> None:
        super().__init__(window)
        self.valley = valley
        self.page = DrawList()
        self.pointer: Point | None = None
        self.modal: Modal | None = None
        self.camera_controller: CameraController | None = None  # None where the camera is not the player's
        self.held: set[str] = set()  # the commands whose keys are down
        self._commands: dict[str, Action] = {}
        self._toast: Toast | None = None
        self._modal_since = self._hover_since = 0.0
        self._press: tuple[Point, HitRegion | None] | None = None
        self._dragging = self._stroking = False

    # What a screen fills in.

    def update_scene(self) -> None:
        """Bring the valley up to date. It is drawn before the page is composed."""

    def build_ui(self, ui: UiContext) -> None:
        raise NotImplementedError

    def marks(self) -> tuple[Floats, Floats]:
        """What to draw on the valley: under its cables and smoke, and over them."""
        return NOTHING, NOTHING

    def resized(self) -> None:
        if self.camera_controller:
            self.camera_controller.follow_resize()

    def click_map(self, point: Point) -> None: ...

    def begin_stroke(self, point: Point) -> bool:
        """Whether the left button, pressed here on the map, draws on it. Otherwise it pans or clicks."""
        return False

    def end_stroke(self, point: Point) -> None: ...

    def put_away(self) -> None: ...

    def game_in_play(self) -> Save | None:
        return None

    def draft_in_hand(self) -> Draft | None:
        return None

    def leave_for(self, action: Action) -> None:
        """Do something that ends this screen, once nothing would be lost by it."""
        action()

    # What every screen can do.

    def command(self, name: str) -> None:
        if action := self._commands.get(name):
            action()

    def steer_with(self, camera_controller: CameraController) -> None:
        self.camera_controller = camera_controller
        self._commands |= {
            "zoom_in": partial(camera_controller.zoom, 1),
            "zoom_out": partial(camera_controller.zoom, -1),
            "whole_map": camera_controller.see_whole_map,
        }

    def move_camera(self, seconds: float) -> None:
        assert self.camera_controller
        for name in self.held & PANS.keys() if not self.modal else ():
            self.camera_controller.drag(*(way * PAN_SPEED * seconds for way in PANS[name]))
        self.camera_controller.glide(seconds, self.valley.lively)

    def say(self, text: str, bad: bool) -> None:
        self._toast = Toast(text, bad, self.valley.time + 2.5 + len(text) / 25)
        if bad:
            self.window.speaker.play("refuse")

    def show(self, modal: Modal | None) -> None:
        self.modal, self._modal_since = modal, self.valley.time

    def open_settings(self) -> None:
        window = self.window
        self.show(
            SettingsPanel(
                window.settings, self.change_setting, lambda: self.show(None), lambda: window.largest_scale
            )
        )

    def change_setting(self, key: str, value: object) -> None:
        if trouble := self.window.change_setting(key, value):
            self.say(trouble, True)

    @property
    def map_pointer(self) -> Point | None:
        """The pointer, unless it is on a widget."""
        return None if self.modal or self.page.spot_at(self.pointer) else self.pointer

    def lay_out(self) -> None:
        self._set_the_scene()
        self._compose_page()

    def _set_the_scene(self) -> None:
        ui, camera = self.window.ui, self.valley.camera
        width, height = self.window.pixels
        ui.scale = camera.point_size = self.window.point_size
        ui.screen = Box(0, 0, max(width, 1) / ui.scale, max(height, 1) / ui.scale)
        if camera.screen != ui.screen or not self.page.quads:
            camera.screen = ui.screen
            self.resized()
        self.valley.lively = not self.window.settings.less_motion
        self.update_scene()

    def _compose_page(self) -> None:
        ui, hovered = self.window.ui, self.page.spot_at(self.pointer)
        if not _same(hovered, ui.hovered):
            self._hover_since = self.valley.time
        ui.pointer = self.pointer
        ui.hovered, ui.pressed = hovered, self._press is not None and _same(hovered, self._press[1])
        ui.build_ui(self._compose_all)
        self.page = ui.page

    def _compose_all(self, ui: UiContext) -> None:
        now = self.valley.time
        self.build_ui(ui)
        if self.modal:
            veil(ui)
            if getattr(self.modal, "confetti", False) and self.valley.lively:
                throw_confetti(ui, (ui.screen.w / 2, ui.screen.h / 4), now - self._modal_since)
            self.modal.draw(ui)
        if self._toast and now < self._toast.until:
            self._toast.draw(ui, self.toast_floor)
        spot = ui.page.spot_at(self.pointer)
        if spot and spot.tip and _same(spot, ui.hovered) and now - self._hover_since >= TOOLTIP_DELAY:
            tooltip(ui, spot)

    # Arcade's events.

    def on_draw(self) -> None:
        size = self.window.pixels
        if not all(size):  # a minimised window has no pixels
            return
        self._set_the_scene()
        self.valley.draw(self.window.whole_screen(), size, *self.marks())
        self._compose_page()
        self.window.ui.flush()

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        # Arcade's y is up, and its units are the window's, which on a dense screen are not pixels.
        per_unit = self.window.pixels[0] / max(self.window.width, 1) / self.window.point_size
        self.pointer = x * per_unit, (self.window.height - y) * per_unit

    def on_mouse_leave(self, x: float, y: float) -> None:
        if not self._press:
            self.pointer = None

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        self.lay_out()  # several events can arrive between two frames
        assert self.pointer
        self._press, self._dragging = (self.pointer, self.page.spot_at(self.pointer)), False
        on_the_map = button == arcade.MOUSE_BUTTON_LEFT and self.map_pointer
        self._stroking = self._stroking or bool(on_the_map and self.begin_stroke(self.pointer))

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        last = self.pointer
        self.on_mouse_motion(x, y, dx, dy)
        if self._stroking or not (self._press and last and self.pointer):
            return
        if spot := self._press[1]:
            if spot.slides and spot.action:
                self.window.ui.pointer = self.pointer
                spot.action()
            return
        if not self._dragging and math.dist(self.pointer, self._press[0]) >= DRAG:
            self._dragging, last = True, self._press[0]
        if self._dragging and self.camera_controller:
            self.camera_controller.drag(self.pointer[0] - last[0], self.pointer[1] - last[1])

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        press, self._press = self._press, None
        if self._stroking and button == arcade.MOUSE_BUTTON_LEFT and self.pointer:
            self._stroking = False
            self.end_stroke(self.pointer)
            return
        if press is None or self._dragging or self.pointer is None:
            return
        self.lay_out()
        spot = self.page.spot_at(self.pointer)
        if button == arcade.MOUSE_BUTTON_RIGHT and not self.modal:
            self.put_away()
        elif button != arcade.MOUSE_BUTTON_LEFT or not _same(spot, press[1]):
            return
        elif spot is None:
            self.click_map(self.pointer)
        elif spot.action:
            self.window.speaker.play("click")
            self._hover_since = self.valley.time
            spot.action()

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        if self.camera_controller and (point := self.map_pointer):
            self.camera_controller.zoom(min(max(scroll_y, -4), 4), point)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        name = keys.command_for(self.window.settings, symbol)
        self.lay_out()
        if isinstance(self.modal, SettingsPanel) and self.modal.rebinding:
            self.modal.take_key(symbol)
        elif self.page.typist and symbol != arcade.key.ESCAPE:
            self._press_while_typing(self.page.typist, symbol, modifiers)
        elif name == "full_screen":
            self.held.add(name)
        elif self.modal and (name == "cancel" or self.page.typist):
            self.modal.cancel()
        elif not self.modal and (on_sign := self._command_on_sign(name)):
            self.command(on_sign)
        elif name and (not self.modal or name in self.keys_over_menus):
            self.held.add(name)
            self.command(name)
        return True

    def wants_raw_key(self, symbol: int, modifiers: int) -> bool:
        """A key that the player has bound keeps its own name, and so does a keypad key that they pick."""
        settings = self.window.settings
        if isinstance(self.modal, SettingsPanel) and self.modal.rebinding and symbol in KEYPAD:
            return True
        name = keys.editor_command_for(settings, symbol, modifiers) or ""
        in_editor = name in settings.keys and name in self._commands
        if modifiers & (
            arcade.key.MOD_CTRL | arcade.key.MOD_COMMAND
        ):  # Ctrl+V is never a plain key's binding
            return in_editor and keys.key_for(settings, name).startswith(keys.CTRL)
        return in_editor or keys.command_for(settings, symbol) in settings.keys

    def _command_on_sign(self, name: str | None) -> str | None:
        """A digit's key that does nothing here stands for the plus or minus that it also has."""
        settings, sign = self.window.settings, self.window.keystroke.sign
        is_free = name not in self._commands and name not in settings.keys
        return keys.command_for(settings, sign) if sign and is_free else None

    def on_text(self, text: str) -> None:
        if self.page.typist:
            self.page.typist.type(text)

    def on_text_motion(self, motion: int) -> None:
        if self.page.typist:
            self.page.typist.move(motion)

    def _press_while_typing(self, typist: TextInput, symbol: int, modifiers: int) -> None:
        if symbol in (arcade.key.ENTER, arcade.key.NUM_ENTER):
            typist.enter()
        elif modifiers & (arcade.key.MOD_CTRL | arcade.key.MOD_COMMAND):
            if symbol == arcade.key.V:
                typist.type("\n".join(self.window.get_clipboard_text().strip().splitlines()))
            elif symbol == arcade.key.A:
                typist.select_all()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        name = keys.command_for(self.window.settings, symbol) or ""
        was_held = name in self.held
        self.held.discard(name)
        # On the release, since switching makes a new window, which would never hear of it.
        if was_held and name == "full_screen":
            self.change_setting(name, not self.window.settings.full_screen)

    def on_deactivate(self) -> None:
        self.held.clear()  # their releases will go to another window


def _same(one: HitRegion | None, other: HitRegion | None) -> bool:
    return (one and (one.box, one.id)) == (other and (other.box, other.id))
