"""Hooks for the ways in which each system ends a program without a signal or a window-close event."""

from __future__ import annotations

import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

Hook = Callable[[], None]

WM_ENDSESSION, CTRL_CLOSE_EVENT = 0x16, 2
CONSOLE_GRACE = 5  # seconds, after which Windows ends the process whatever it is doing


def on_session_end(window: Any, save_now: Hook, ask_to_end: Hook) -> AbstractContextManager[None]:
    """Install this system's hooks.

    `save_now` is called on the window's thread, and the process ends as soon as it returns. If the notice
    comes on another thread, `ask_to_end` is called instead, and the system waits for this context to end.
    """
    if sys.platform == "win32":
        return windows_hooks(window, save_now, ask_to_end)
    if sys.platform == "darwin":
        return macos_hooks(save_now)
    return x11_hooks(save_now)


@contextmanager
def x11_hooks(save_now: Hook) -> Iterator[None]:
    """Hook Xlib's I/O errors: on logout, or if the window is killed, it loses its server and calls exit()."""
    from pyglet.libs.x11 import xlib

    def lost(display: object) -> int:
        save_now()
        return 0

    before = xlib.XSetIOErrorHandler(handler := xlib.XIOErrorHandler(lost))
    try:
        yield
    finally:
        xlib.XSetIOErrorHandler(before)
        del handler  # it had to live as long as Xlib could call it


@contextmanager
def macos_hooks(save_now: Hook) -> Iterator[None]:
    """Hook `terminate:`, which calls exit(). Cmd+Q, Quit in the Dock and logging out all send it."""
    from pyglet.libs.darwin import cocoapy

    objc: Any = cocoapy
    subclass = objc.ObjCSubclass("NSObject", "MakersValleyTerminationObserver")

    @subclass.method("v@")  # type: ignore[untyped-decorator]
    def applicationWillTerminate_(self: object, notification: object) -> None:  # noqa: N802
        save_now()

    observer = objc.ObjCClass("MakersValleyTerminationObserver").alloc().init()
    centre = objc.ObjCClass("NSNotificationCenter").defaultCenter()
    centre.addObserver_selector_name_object_(
        observer,
        objc.get_selector("applicationWillTerminate:"),
        ctypes.c_void_p.in_dll(objc.appkit, "NSApplicationWillTerminateNotification"),
        None,
    )
    try:
        yield
    finally:
        centre.removeObserver_(observer)


@contextmanager
def windows_hooks(window: Any, save_now: Hook, ask_to_end: Hook) -> Iterator[None]:
    """Hook logout, which is a window message, and closing the console, which runs on a new thread."""
    win32: Any = ctypes
    ended = threading.Event()

    def end_session(message: int, is_ending: int, reason: int) -> int:
        if is_ending:
            save_now()
        return 0

    def console(event: int) -> bool:
        if event == CTRL_CLOSE_EVENT:
            ask_to_end()
            ended.wait(CONSOLE_GRACE)
        return event == CTRL_CLOSE_EVENT

    handler = win32.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(console)
    window._event_handlers[WM_ENDSESSION] = end_session  # pyglet has no event for it
    win32.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    try:
        yield
    finally:
        ended.set()
        win32.windll.kernel32.SetConsoleCtrlHandler(handler, False)
        window._event_handlers.pop(WM_ENDSESSION, None)
