"""Judging screenshots."""

import time

import numpy as np

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.ui.render.camera import above

MEADOW = " ".join(["." * 9] * 9)


def pixels(player):
    return np.asarray(player.look()).astype(int)


def patch(player, tile, height=0.12):
    """The pixels over the middle of a tile, where its building stands."""
    picture, camera, scale = pixels(player), player.screen.world_view.camera, player.window.point_size
    x, y = (round(part * scale) for part in camera.to_screen(above(Tile(*tile), height)))
    reach = round(14 * camera.zoom * scale)
    return picture[y - reach : y + reach, x - reach : x + reach].reshape(-1, 3)


def is_grey(colours):
    return np.mean(np.ptp(colours, axis=1) < 22) > 0.85


def is_red(colours):
    return np.mean(colours[:, 0] > colours[:, 1:].max(axis=1) * 1.5) > 0.75


def wait_for(player, condition, step=0.05):
    """For something that another process is working out, however slow this machine is."""
    given_up = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < given_up, f"still only {player.read()}"
        player.wait(step)
        time.sleep(0.02)
