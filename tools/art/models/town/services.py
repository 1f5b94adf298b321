"""Services for people: health, police, the college and the bus stop. Each has a sign and its own colour."""

import numpy as np

from art import palette
from art.icons import town as icons
from art.model import Model
from art.models.architecture import RIBBON, Block, band, gable, hip, on_wall, roof_deck, walls
from art.models.district.furniture import bench, door, glazing, person
from art.models.district.planting import COOL, flowerbed, park_tree
from art.models.district.signs import SUNWARD, roundel
from art.models.parts import PAD_TOP, lamp, pad, plot
from art.models.town import vehicles
from art.models.town.facades import air_handlers, entrance, mast
from art.models.valley.fittings import roof_sign, shutter
from art.models.valley.services import MARKING
from art.palette import ASPHALT, COPPER, GRAVEL, IRON, RED, TEAL, WHITE, YELLOW, Colour
from art.pen import Drawing
from art.space import Point

WARDS = RIBBON._replace(bay=0.11, floor=0.14, glass="#5FB0CC")
MINT_ROOF = "#BFE3DC"
SANDSTONE = "#EBCF9C"


def clinic(model: Model) -> None:
    pad(model)
    block = Block(-0.04, -0.17, 0.74, 0.5, 0.3)
    walls(model, block, WHITE, WARDS, MINT_ROOF)
    band(model, block, 0.262, 0.03, RED)
    roof_deck(model, block, WHITE)
    with on_wall(model, block):
        entrance(model, -0.12, 0.16, RED)
    _cross_sign(model, (0.04, -0.06, block.height), 0.15)
    plot(model, (0.24, 0.28), (0.4, 0.3), ASPHALT)
    with model.placed((0.24, 0.29, MARKING), scale=1.2):
        vehicles.ambulance(model)
    flowerbed(model, (-0.36, 0.3), (0.13, 0.24), COOL)
    person(model, (-0.16, 0.33), TEAL)
    model.attach_wire((-0.3, -0.3, block.height))
    lamp(model, -0.03, 0.43)


def hospital(model: Model) -> None:
    pad(model)
    wards, wing = Block(0, -0.26, 0.86, 0.36, 0.9), Block(-0.22, 0.14, 0.42, 0.46, 0.46)
    for block in (wards, wing):
        walls(model, block, WHITE, WARDS, MINT_ROOF)
        band(model, block, block.height - 0.03, 0.026, RED)
    roof_deck(model, wards, WHITE)
    _cross_sign(model, (0.14, -0.2, wards.height), 0.17)
    air_handlers(model, wards.height, (-0.33, -0.2))
    with model.placed(wing.top):  # the helipad
        for radius, height, colour in (
            (0.2, 0.012, "#5C6878"),
            (0.17, 0.014, YELLOW),
            (0.15, 0.016, "#5C6878"),
        ):
            model.cylinder((0, 0, 0), radius, height, colour)
        for x, size in ((-0.055, (0.03, 0.17)), (0.055, (0.03, 0.17)), (0, (0.11, 0.03))):
            model.box((x, 0, 0), (*size, 0.019), WHITE, glow="#C8D4E0")
    with on_wall(model, wing):
        entrance(model, 0, 0.18, RED, reach=0.08)
    with on_wall(model, wards):
        entrance(model, 0.22, 0.24, RED, reach=0.14)
    plot(model, (0.23, 0.2), (0.42, 0.5), ASPHALT)
    with model.placed((0.24, 0.27, MARKING), scale=1.2):
        vehicles.ambulance(model)
    model.attach_wire((-0.2, -0.3, wards.height))
    lamp(model, 0.43, 0.43)


def _cross_sign(model: Model, foot: Point, radius: float) -> None:
    roof_sign(model, foot, icons.cross, RED, radius)


def police(model: Model) -> None:
    pad(model)
    blue = vehicles.POLICE_BLUE
    house, garage = Block(-0.16, -0.17, 0.54, 0.52, 0.48), Block(0.27, -0.2, 0.32, 0.46, 0.24)
    walls(model, house, "#E4EBF5", glazing(True, floor=0.145), "#4A6FC4")
    model.box(garage.base, garage.size, "#E4EBF5", "#4A6FC4")
    band(model, house, 0, 0.06, blue)
    for block in (house, garage):
        roof_deck(model, block, blue)
    for facing, length in (("y", house.width), ("x", house.depth)):
        with on_wall(model, house, facing):
            _chequers(model, length, 0.305, blue)
    with on_wall(model, house):
        entrance(model, 0, 0.14, blue)
        for x in (-0.17, 0.17):
            model.beam((x, 0.1, 0), (x, 0.1, 0.15), 0.005, IRON)
            model.ball((x, 0.1, 0.165), 0.024, vehicles.FLASHER, glow=vehicles.FLASHER)
    with on_wall(model, garage):
        shutter(model, 0, (0.2, 0.17), blue)
    roof_sign(model, (-0.1, -0.08, house.height), icons.police, blue, 0.15)
    mast(model, (0.36, -0.36, garage.height), 0.45)
    plot(model, (0.22, 0.25), (0.46, 0.4), ASPHALT)
    for x in (0.12, 0.33):
        with model.placed((x, 0.28, MARKING), scale=1.15, mirror=True):
            vehicles.patrol(model)
    park_tree(model, (-0.38, 0.37, 0), 0.6)


def _chequers(model: Model, length: float, z: float, colour: Colour) -> None:
    count = round(length / 0.045)
    for i, x in enumerate((np.arange(count) + 0.5) / count * length - length / 2):
        for row in range(2):
            model.box((x, 0, z + 0.022 * row), (length / count, 0.01, 0.022), (colour, WHITE)[(i + row) % 2])


def college(model: Model) -> None:
    pad(model, GRAVEL)
    tall = glazing(True, bay=0.1, floor=0.17)._replace(width=0.42, height=0.66)
    hall = Block(0, -0.28, 0.86, 0.3, 0.4)
    walls(model, hall, SANDSTONE, tall)
    hip(model, hall, COPPER, 0.11)
    for x in (-0.33, 0.33):
        wing = Block(x, 0.06, 0.2, 0.4, 0.28)
        walls(model, wing, SANDSTONE, tall)
        gable(model, wing, SANDSTONE, COPPER, "y")
    portico = Block(0, -0.14, 0.32, 0.24, 0.04, 0.34)
    model.box(portico.base, portico.size, WHITE)
    gable(model, portico, WHITE, COPPER, "y", pitch=0.3)
    model.box((0, -0.07, 0), (0.36, 0.16, 0.045), WHITE)
    for x in np.linspace(-0.13, 0.13, 4):
        model.cylinder((x, -0.045, 0), 0.017, 0.34, WHITE)
    with on_wall(model, hall):
        door(model, 0, (0.08, 0.2), palette.TIMBER, kept=True)
    drum = Block(0, -0.28, 0.24, 0.24, 0.2, 0.44)
    walls(model, drum, WHITE, tall._replace(bay=0.08))
    model.ball(drum.top, 0.12, COPPER)
    roof_sign(model, (0, -0.28, 0.74), icons.school, palette.VIOLET, 0.12)
    for x in (-0.125, 0.125):
        plot(model, (x, 0.25), (0.15, 0.38), "#7CC455")
    person(model, (0, 0.18), palette.VIOLET)
    person(model, (0.02, 0.37), RED)
    for x in (-0.36, 0.38):
        park_tree(model, (x, 0.38, 0), 0.55, palette.LEAF_GOLD)
    model.attach_wire(drum.top)
    lamp(model, 0.2, 0.43)
    model.light((0, 0.05, 0.2), 0.35)


def bus_stop(model: Model) -> None:
    pad(model)
    plot(model, (0, 0.25), (0.92, 0.38), ASPHALT)
    for y in (0.09, 0.41):
        plot(model, (0, y), (0.8, 0.014), YELLOW, MARKING)
    with model.placed((0.19, 0.26, MARKING), scale=1.65):
        vehicles.bus(model)
    shelter = Block(-0.12, -0.2, 0.6, 0.22, 0.25)
    model.box((-0.12, -0.3, 0.05), (0.58, 0.008, 0.19), "#A9DCEB", glow="#A8905C")
    for x in np.linspace(-0.41, 0.17, 4):
        for y in (-0.3, -0.12):
            model.beam((x, y, 0), (x, y, shelter.height), 0.007, WHITE)
    model.box(shelter.top, (0.66, 0.27, 0.022), WHITE)
    model.box((-0.12, -0.2, 0.272), (0.64, 0.25, 0.022), TEAL, taper=0.85)
    model.light((-0.12, -0.08, 0.2), 0.45)
    for x in (-0.3, -0.05):
        bench(model, (x, -0.22))
    for spot, colour in (((-0.36, -0.02), RED), ((-0.26, 0), YELLOW), ((-0.15, -0.01), palette.VIOLET)):
        person(model, spot, colour)
    _pole_sign(model, (0.33, -0.24, PAD_TOP), icons.bus, TEAL)
    model.attach_wire((-0.12, -0.2, 0.294))
    lamp(model, -0.43, 0.43)


def _pole_sign(model: Model, foot: Point, drawing: Drawing, colour: Colour) -> None:
    with model.placed(foot, turn=SUNWARD):
        model.beam((0, -0.015, 0), (0, -0.015, 0.45), 0.01, IRON)
        with model.placed((0, 0, 0.5)):
            roundel(model, drawing, 0.135, colour, lit=True)
