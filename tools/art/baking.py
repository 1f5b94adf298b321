"""Turn a model into the layers of a sprite: body, shadow, night lights and halo."""

import numpy as np

from art.mesh import Mesh, rectangle
from art.model import Light, Model
from art.palette import GRASS, SHADOW, rgb
from art.renderer import SUN, GBuffer, Renderer, RenderJob
from art.space import Array, Frame
from art.sprite import Layer, Sprite, blur, make_layer, neighbourhood_mean, shrink

DENSITY = 2  # image pixels per zoom-1 pixel, for the body and the night lights
SUPERSAMPLING = 3
SHADOW_SUPERSAMPLING = 2
SHADOW_MARGIN = 16
HALO_MARGIN = 16

SUNLIGHT = np.array((1.02, 0.87, 0.62))
SKYLIGHT = np.array((0.46, 0.51, 0.65))
GROUND_BOUNCE = np.array((0.14, 0.10, 0.05))
LAMPLIT_GROUND = "#B8B070"  # between grass and sand: a sprite may stand on either
GAMMA = 2.2
SHARPENING = 0.45
UP = np.array((0, 0, 1))


def bake(model: Model, renderer: Renderer, density: int = DENSITY) -> Sprite:
    vertices = model.vertices()
    points = vertices[:, :3]
    # A lit model needs room for the pools of light on the ground around it.
    frame = Frame.around(points, margin=10 if model.lights else 2)
    shadow_tips = points - SUN * points[:, 2:].clip(min=0) / SUN[2]
    shadow_frame = Frame.around(np.vstack([points * (1, 1, 0), shadow_tips]), SHADOW_MARGIN)
    jobs = [
        RenderJob(vertices, frame, density * SUPERSAMPLING),
        RenderJob(_ground_plane(), shadow_frame, SHADOW_SUPERSAMPLING),
    ]
    body, ground = renderer.render(points, jobs)

    for number, paint in enumerate(model.paints, start=1):
        where = body.paint == number
        body.colour[where] = paint(body.position[where], body.normal[where], body.colour[where])

    layers = {"body": _body(body, frame), "shadow": _shadow(ground, shadow_frame)}
    if body.glow.any():
        layers |= {
            "emit": _night_lights(body, frame, model.lights, density),
            "halo": _halo(body, frame, density),
        }
    return Sprite(layers, model.markers)


def _ground_plane() -> Array:
    plane = Mesh(seed="ground")
    plane.polygon(rectangle((0, 0, 0), 14, 14), GRASS)
    return plane.vertices()


def _body(view: GBuffer, frame: Frame) -> Layer:
    where = view.covered > 0
    upward = view.normal[where][:, 2:]
    ambient = SKYLIGHT * (0.85 + 0.15 * upward) + GROUND_BOUNCE * (1 - upward)
    light = SUNLIGHT * view.sun[where][:, None] + ambient * (0.28 + 0.72 * view.sky[where][:, None])
    lit = np.zeros_like(view.colour)
    lit[where] = np.minimum(view.colour[where] * light ** (1 / GAMMA), 1)

    alpha = shrink(view.covered, SUPERSAMPLING)
    colour = shrink(lit, SUPERSAMPLING) / np.maximum(alpha, 1e-4)[..., None]
    colour += SHARPENING * (colour - neighbourhood_mean(colour, alpha))
    return make_layer(colour, alpha, frame)


def _shadow(ground: GBuffer, frame: Frame) -> Layer:
    cast = shrink(1 - ground.sun / SUN[2], SHADOW_SUPERSAMPLING).clip(0, 1)
    # Each sky sample casts a faint streak of its own; blurring merges them.
    occluded = blur(shrink(1 - ground.sky, SHADOW_SUPERSAMPLING), 1.5)
    alpha = (0.46 * blur(cast, 0.6) + 0.6 * occluded - 0.055).clip(0, 0.62) * _vignette(cast.shape, 12)
    return make_layer(np.broadcast_to(rgb(SHADOW), (*alpha.shape, 3)), alpha, frame)


def _night_lights(view: GBuffer, frame: Frame, lights: list[Light], density: int) -> Layer:
    where = view.covered > 0
    shine = view.glow.copy()
    spill = _spill(view.position[where], view.normal[where], lights) * view.colour[where]
    shine[where] = np.maximum(shine[where], spill)

    bare = 1 - shrink(view.covered, SUPERSAMPLING)
    pools = _spill(frame.ground(density), UP, lights) * rgb(LAMPLIT_GROUND)
    pools *= (bare * _vignette(bare.shape, 10 * density))[..., None]
    return _light_layer(shrink(shine, SUPERSAMPLING) + pools, frame)


def _spill(positions: Array, normals: Array, lights: list[Light]) -> Array:
    total = np.zeros_like(positions)
    for light in lights:
        offset = light.position.astype(np.float32) - positions
        distance = np.linalg.norm(offset, axis=-1) + 1e-5
        near = distance < light.reach
        facing = (offset * normals)[near].sum(axis=-1) / distance[near]
        strength = (1 - distance[near] / light.reach) ** 1.3 * (0.8 * facing + 0.2).clip(0, 1)
        total[near] += strength[:, None] * rgb(light.colour)
    # Overlapping lamps saturate gently instead of clipping.
    return 1 - np.exp(-2.9 * total)


def _halo(view: GBuffer, frame: Frame, density: int) -> Layer:
    border = HALO_MARGIN // 2
    glow = shrink(view.glow, 2 * density * SUPERSAMPLING)
    glow = np.pad(glow, ((border, border), (border, border), (0, 0)))
    wider = Frame(*np.add(frame, np.array((-1, -1, 2, 2)) * HALO_MARGIN))
    return _light_layer(0.45 * blur(glow, 1) + 0.8 * blur(glow, 4.5), wider)


def _light_layer(light: Array, frame: Frame) -> Layer:
    alpha = light.max(axis=-1)
    return make_layer(light / np.maximum(alpha, 1e-4)[..., None], alpha, frame)


def _vignette(shape: tuple[int, ...], border: int) -> Array:
    """A mask that falls to zero at the image's edge, so that nothing soft ends in a straight line."""
    rows, columns = (np.minimum(np.arange(n), np.arange(n)[::-1]) / border for n in shape)
    return np.minimum.outer(rows, columns).clip(0, 1)
