"""The garbage dump and the recycling center."""

import math

from art import palette
from art.icons.general import rubbish_bin
from art.mesh import circle
from art.model import Model
from art.models.architecture import Block, band, gable, on_wall, windows
from art.models.district import decay
from art.models.district.furniture import door, glazing, lorry, wheelie_bin
from art.models.district.planting import COOL, WARM, flower, flowerbed, park_tree
from art.models.district.signs import SUNWARD, arrows_round, decal, roundel
from art.models.district.weather import rust
from art.models.parts import PAD_TOP, car, lamp, pad, plot
from art.palette import BLUE, GREEN, IRON, RED, WHITE, YELLOW, Colour

MOUND = -0.14, -0.14


def dump(model: Model, repaired: bool) -> None:
    (_grassed_mound if repaired else _rubbish_heap)(model)


def _rubbish_heap(model: Model) -> None:
    pad(model, palette.DIRT)
    slopes = [(0.32, 0), (0.25, 0.17), (0.14, 0.35), (0, 0.46)]
    model.rough_lathe((*MOUND, 0), slopes, "#98866A", 10, 0.015)
    # Find every resting place first, or the rubbish would pile on itself.
    rings = ((0.07, 4), (0.16, 9), (0.23, 13), (0.28, 15))
    spots = [spot for radius, count in rings for spot in circle(count, radius * 9) * radius + MOUND]
    places = [(x, y, model.height_at(x, y) - 0.015) for x, y in spots if min(x, y) > -0.39]
    for i, place in enumerate(places):
        (decay.bag if i % 5 in (0, 3) else decay.junk)(model, place, 0.056)
    with model.placed((-0.12, -0.15, 0.38), lean=0.35, turn=-0.3), model.painted(rust):
        model.box((0, 0, 0), (0.11, 0.09, 0.19), WHITE)
        model.box((0, 0, 0.12), (0.114, 0.094, 0.008), IRON)
    model.mark("smoke", (-0.24, -0.06, 0.36), 0.035)
    decay.tyre(model, (0.03, -0.01, 0.2), lean=0.8)

    with model.placed((-0.24, 0.31, -0.03), scale=2.5, lean=-0.14, turn=0.25), model.painted(rust):
        car(model, (0, 0), BLUE)
    decay.puddle(model, (0.22, 0.24), 0.17)
    decay.barrel(model, (0.05, 0.2, 0.07), YELLOW, lean=1.5, turn=0.3)
    decay.barrel(model, (0.27, -0.14, PAD_TOP), RED)
    for level in range(3):
        decay.tyre(model, (0.37 + 0.008 * (level % 2), 0.02, PAD_TOP + 0.036 * level))
    for x, y in ((0.07, 0.39), (0.39, 0.37)):
        decay.bag(model, (x, y, PAD_TOP))
    decay.junk(model, (0.22, 0.41, PAD_TOP))
    decay.broken_fence(model, (-0.45, -0.1), (-0.45, 0.4), 0.2)
    decay.broken_fence(model, (-0.1, -0.45), (0.23, -0.45), 0.2)


def _grassed_mound(model: Model) -> None:
    pad(model)
    plot(model, (-0.01, -0.14), (0.9, 0.64), palette.LAWN)
    plot(model, (0, 0.33), (0.93, 0.25), palette.ASPHALT)
    slopes = [(0.29, 0), (0.23, 0.11), (0.13, 0.19), (0, 0.21)]
    model.rough_lathe((-0.17, -0.17, 0), slopes, "#8CC850", 11, 0.008)
    for i, (x, y) in enumerate(circle(13) * 0.19 - 0.17):
        flower(model, (x, y, model.height_at(x, y)), (*COOL, WARM[1])[i % 4], 0.022)
    park_tree(model, (-0.2, -0.2, 0.19), 1.35)
    park_tree(model, (0.13, -0.35, 0), 0.9, palette.LEAF_GOLD)
    plot(model, (0.33, -0.03), (0.2, 0.44), palette.CONCRETE, height=0.03)
    for y, colour in ((-0.16, GREEN), (-0.02, YELLOW), (0.12, BLUE)):
        wheelie_bin(model, (0.35, y), colour, scale=1.12)
    with model.placed((-0.14, 0.33, PAD_TOP), scale=1.3):
        lorry(model, WHITE)
        model.box((-0.04, 0, 0.055), (0.235, 0.16, 0.15), GREEN, taper=0.96)
        model.box((-0.185, 0, 0.045), (0.06, 0.15, 0.13), palette.ORANGE, taper=0.85)
        decal(model, rubbish_bin, (-0.04, 0.081, 0.13), 0.12, glow=WHITE)
        model.ball((0.14, 0, 0.187), 0.016, palette.ORANGE, glow=palette.ORANGE)
    lamp(model, 0.43, 0.43)
    lamp(model, 0.16, 0.05)


def recycling(model: Model, repaired: bool) -> None:
    pad(model)
    hall = Block(-0.13, -0.2, 0.6, 0.46, 0.33)
    model.box(hall.base, hall.size, palette.CLADDING)
    band(model, hall, 0, 0.06, "#2C8C50")
    windows(model, hall.storey(0.17, 0.15), glazing(repaired))
    gable(model, hall, palette.CLADDING, "#45B868", "x", pitch=0.3)
    with on_wall(model, hall, "x"):
        door(model, 0, (0.2, 0.17), palette.SLATE, repaired)
    with model.placed((-0.17, -0.04, 0.38), turn=SUNWARD, lean=0 if repaired else -0.4):
        model.beam((0, -0.02, -0.04), (0, -0.02, 0.1), 0.014, IRON)
        with model.placed((0, 0, 0.2)):
            roundel(model, arrows_round, 0.18, GREEN, repaired)
    if repaired:
        for x, colour in ((-0.34, BLUE), (-0.13, YELLOW), (0.08, RED)):
            wheelie_bin(model, (x, 0.31), colour, scale=1.5)
        for y, z, colour in ((-0.08, 0, "#E3BC80"), (0.04, 0, "#8FD0E0"), (-0.02, 0.09, WHITE)):
            _bale(model, Block(0.36, y, 0.11, 0.11, 0.09, PAD_TOP + z), colour)
        flowerbed(model, (0.34, 0.33), (0.2, 0.2), WARM)
        lamp(model, 0.21, 0.15)
        return
    decay.roof_hole(model, hall, "x", 0.17, pitch=0.3)
    with model.painted(rust):
        wheelie_bin(model, (-0.34, 0.31), BLUE, scale=1.5)
        wheelie_bin(model, (-0.15, 0.26), YELLOW, scale=1.5, lean=0.16)
        wheelie_bin(model, (-0.02, 0.36), RED, scale=1.4, lean=math.pi / 2)
    for x, y in ((0.26, 0.39), (0.3, 0.28), (0.39, 0.38), (0.38, 0.17)):
        decay.junk(model, (x, y, PAD_TOP))
    for x, y, z in ((-0.34, 0.31, 0.22), (0.36, -0.1, PAD_TOP), (0.33, 0.01, PAD_TOP)):
        decay.bag(model, (x, y, z), 0.06)
    decay.crack(model, (0.18, 0.17))


def _bale(model: Model, block: Block, colour: Colour) -> None:
    model.box(block.base, block.size, colour)
    for offset in (-0.028, 0.028):
        model.box(
            (block.x + offset, block.y, block.z), (0.008, block.depth + 0.004, block.height + 0.002), IRON
        )
