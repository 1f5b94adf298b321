"""The window class for this system."""

import sys
from typing import TYPE_CHECKING

import arcade

if TYPE_CHECKING or arcade.headless:
    from mmv_arcade.ui.system.plain import PlainWindow as NativeWindow
elif sys.platform == "win32":
    from mmv_arcade.ui.system.windows import WindowsWindow as NativeWindow
elif sys.platform == "darwin":
    from mmv_arcade.ui.system.macos import MacWindow as NativeWindow
else:
    from mmv_arcade.ui.system.x11 import X11Window as NativeWindow

__all__ = ["NativeWindow"]
