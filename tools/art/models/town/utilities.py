"""Services for garbage and water: the landfill, the incinerator and the waterworks."""

from art import palette
from art.icons.general import drop, rubbish_bin
from art.icons.town import flame
from art.model import Model
from art.models.architecture import FACTORY, Block, band, flat_roofed, gable, on_wall, walls
from art.models.district.decay import bag, junk, tyre
from art.models.district.furniture import door, glazing
from art.models.parts import PAD_TOP, chimney, fence, lamp, pad, tank
from art.models.town import vehicles
from art.models.valley.fittings import roof_sign, shutter
from art.models.valley.services import AZURE
from art.palette import BLUE, GREEN, IRON, ORANGE, SOOT, STEEL, WATER, WHITE, YELLOW
from art.space import Spot


def landfill(model: Model) -> None:
    pad(model, "#A98A62")
    for x, y, radius, height in (
        (-0.15, -0.16, 0.29, 0.27),
        (0.22, -0.22, 0.2, 0.17),
        (-0.25, 0.16, 0.18, 0.13),
    ):
        profile = [(radius, 0), (0.65 * radius, 0.65 * height), (0.3 * radius, 0.95 * height), (0, height)]
        model.rough_lathe((x, y, PAD_TOP), profile, "#857763", 11, 0.014)
    # Heights first, or the rubbish would pile on itself.
    tipped = [(x, y, model.height_at(x, y)) for x, y in model.scatter(110, 0.385, 0.06)]
    for i, at in enumerate(spot for spot in tipped if spot[2] > PAD_TOP + 0.015):
        if i % 3:
            junk(model, at, 0.045)
        else:
            bag(model, at, 0.036)
    tyre(model, (-0.3, 0.38, PAD_TOP))
    _bulldozer(model, (0.02, 0.28))
    hut = Block(0.33, 0.14, 0.18, 0.2, 0.15)
    flat_roofed(model, hut, WHITE, glazing(True), GREEN, GREEN)
    roof_sign(model, (0.33, 0.14, hut.height), rubbish_bin, GREEN, 0.11)
    for start, end in (((-0.45, 0.45), (0.15, 0.45)), ((0.45, -0.45), (0.45, 0.3))):
        with model.placed((0, 0, PAD_TOP)):
            fence(model, start, end, GREEN)
    model.attach_wire(hut.top)
    lamp(model, 0.4, 0.42)
    with model.placed((0.12, 0.02, 0), scale=2):
        lamp(model, 0, 0)


def _bulldozer(model: Model, at: Spot) -> None:
    with model.placed((*at, PAD_TOP)):
        for y in (-0.045, 0.045):
            model.box((0, y, 0), (0.17, 0.034, 0.04), SOOT)
        model.box((0, 0, 0.03), (0.15, 0.09, 0.05), YELLOW)
        model.box((0.03, 0, 0.08), (0.07, 0.075, 0.045), palette.GLASS)
        model.box((0.03, 0, 0.125), (0.085, 0.09, 0.012), YELLOW)
        model.box((-0.11, 0, 0), (0.018, 0.16, 0.07), STEEL)


def incinerator(model: Model) -> None:
    pad(model, "#A3A3AB")
    boiler, bunker = Block(-0.17, -0.2, 0.5, 0.46, 0.56), Block(-0.11, 0.15, 0.62, 0.26, 0.27)
    flat_roofed(model, boiler, "#4E9468", FACTORY._replace(glass="#F0A84A", height=0.4), "#5C6878")
    model.box(bunker.base, bunker.size, palette.CONCRETE)
    gable(model, bunker, palette.CONCRETE, "#3C7F58", "x", pitch=0.25)
    with on_wall(model, bunker):
        for x in (-0.19, 0):
            shutter(model, x, (0.14, 0.18), GREEN)
        model.box((0.19, 0, 0), (0.16, 0.016, 0.19), IRON)
        model.box((0.19, 0, 0.04), (0.12, 0.022, 0.125), "#FF9A30", glow="#FF8A2A")
    chimney(model, (0.3, -0.3), 0.075, 1.25, palette.RED)
    tank(model, (0.33, -0.02), 0.09, 0.3, GREEN)
    model.pipe([(0.05, -0.05, 0.44), (0.33, -0.05, 0.44), (0.33, -0.05, 0.3)], 0.026, STEEL)
    roof_sign(model, (-0.12, -0.1, boiler.height), flame, ORANGE, 0.13)
    with model.placed((-0.24, 0.39, PAD_TOP), scale=1.15):
        vehicles.dustcart(model)
    for x, y in ((0.28, 0.3), (0.36, 0.25), (0.35, 0.35)):
        bag(model, (x, y, PAD_TOP), 0.045)
    model.attach_wire((-0.34, -0.36, boiler.height))
    lamp(model, 0.16, 0.44)


def waterworks(model: Model) -> None:
    pad(model, "#D5DEE2")
    hall = Block(-0.12, -0.28, 0.62, 0.3, 0.34)
    walls(model, hall, WHITE, glazing(True, floor=0.3)._replace(height=0.6))
    band(model, hall, 0, 0.06, BLUE)
    rise = gable(model, hall, WHITE, AZURE, "x", pitch=0.38)
    with on_wall(model, hall):
        door(model, 0, (0.08, 0.16), BLUE, kept=True)
    roof_sign(model, (-0.1, -0.26, hall.height + rise - 0.02), drop, "#2F7CC4", 0.135)
    tank(model, (0.34, -0.3), 0.115, 0.42, AZURE)
    for x, colour, turn in ((-0.235, "#2B97CC", 0.5), (0.235, WATER, 2)):
        with model.placed((x, 0.21, 0), turn=turn):  # a settling tank, with its scraper bridge
            model.cylinder((0, 0, 0), 0.22, 0.09, WHITE)
            model.lathe((0, 0, 0.093), [(0.195, 0), (0, 0)], colour, glow="#12506E")
            model.cylinder((0, 0, 0), 0.04, 0.125, palette.CONCRETE)
            model.box((0.1, 0, 0.11), (0.22, 0.035, 0.012), YELLOW)
        model.pipe([(x, -0.14, 0.16), (x, 0.04, 0.16), (x, 0.04, 0.1)], 0.022, BLUE)
    model.pipe([(0.235, -0.14, 0.16), (0.3, -0.24, 0.16)], 0.022, BLUE)
    model.attach_wire((-0.36, -0.28, hall.height + rise))
    lamp(model, 0, 0.43)
