import ctypes
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="X11 only")


@pytest.mark.parametrize(
    ("resources", "dpi"),
    [
        (b"Xft.dpi:\t96.0\n", 96),
        (b"Xcursor.size:\t24\nXft.dpi:\t143.8 \n", 144),
        (b"Xft*dpi:\t192\n", 192),
        (b"Xft.dpi:\t0\n", 96),
        (b"Xft.dpi:\t-1\n", 96),
        (b"Xft.dpi:\tlarge\n", 96),
        (b"rofi.dpi:\t200\n", 96),
    ],
)
def test_any_xft_dpi_is_read(resources, dpi):
    from mmv_arcade.ui.system.x11 import dpi_in

    assert dpi_in(resources) == dpi


def set_resources(display_name, text):
    """As xrdb does."""
    from pyglet.libs.x11 import xlib

    display = xlib.XOpenDisplay(display_name.encode())
    name, string = (xlib.XInternAtom(display, atom, False) for atom in (b"RESOURCE_MANAGER", b"STRING"))
    data = (ctypes.c_ubyte * len(text)).from_buffer_copy(text)
    root = xlib.XDefaultRootWindow(display)
    xlib.XChangeProperty(display, root, name, string, 8, xlib.PropModeReplace, data, len(text))
    xlib.XCloseDisplay(display)


@pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("setxkbmap")), reason="needs Xvfb and setxkbmap"
)
def test_on_a_dense_screen_with_other_keyboard_layouts():
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            display = f":{xvfb.stdout.readline().strip()}"
            set_resources(display, b"Xft.dpi:\t144.0\n")
            checks = subprocess.run(
                [sys.executable, "-m", "pytest", "-q", Path(__file__).with_name("other_desktop.py")],
                env={**os.environ, "DISPLAY": display, "LC_ALL": "C.UTF-8"},
                capture_output=True,
                text=True,
            )
        finally:
            xvfb.terminate()
    assert checks.returncode == 0, checks.stdout + checks.stderr
