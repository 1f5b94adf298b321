"""Town services: the pump, the fire station, the school and the park."""

from art import palette
from art.icons.general import drop
from art.icons.town import flame
from art.mesh import circle
from art.model import Model
from art.models.architecture import Block, band, belfry, flat_roofed, gable, hip, on_wall, walls
from art.models.district.furniture import bench, door, glazing, person
from art.models.district.planting import CHERRY, COOL, WARM, flowerbed, hedge, park_tree
from art.models.district.signs import FACING, roundel
from art.models.parts import PAD_TOP, fence, fountain, lamp, pad, plot, terminal
from art.models.valley import vehicles
from art.models.valley.fittings import lattice, roof_sign, shutter
from art.palette import BLUE, CLADDING, CREAM, GRAVEL, IRON, RED, TEAL, WATER, WHITE, YELLOW, Colour
from art.pen import Pen

AZURE = "#3BA2E8"
MARKING = PAD_TOP + 0.008


def pump(model: Model) -> None:
    pad(model, "#D5DEE2")
    with model.placed((-0.2, -0.2, 0)):
        lattice(model, (0, 0, 0), (0.32, 0.22), 0.44, 2, WHITE)
        model.cylinder((0, 0, 0), 0.03, 0.44, BLUE)
        model.lathe((0, 0, 0.41), [(0.06, 0), (0.17, 0.04), (0.21, 0.1)], BLUE)
        model.cylinder((0, 0, 0.51), 0.21, 0.2, AZURE)
        model.lathe((0, 0, 0.71), [(0.225, 0), (0, 0.11)], "#2F7CC4")
        terminal(model, (0, 0, 0.8), 0.07)
        with model.placed((0.155, 0.155, 0.6), turn=FACING):
            roundel(model, drop, 0.085, WHITE, lit=True, ink=AZURE)
    house = Block(0.26, 0, 0.32, 0.42, 0.2)
    walls(model, house, WHITE, glazing(True))
    gable(model, house, WHITE, AZURE, "y", pitch=0.38)
    with on_wall(model, house):
        door(model, 0, (0.07, 0.14), BLUE, kept=True)
    model.cylinder((-0.24, 0.26, 0), 0.185, 0.07, WHITE)
    model.cylinder((-0.24, 0.26, 0), 0.16, 0.073, WATER)
    model.pipe([(0.16, 0.2, 0.06), (0.16, 0.33, 0.06), (0.02, 0.33, 0.06), (0.02, 0.33, 0.15)], 0.024, BLUE)
    model.pipe([(0.02, 0.33, 0.15), (-0.14, 0.33, 0.15), (-0.14, 0.33, 0.1)], 0.024, BLUE)
    lamp(model, 0.4, 0.4)


def fire_station(model: Model) -> None:
    pad(model)
    hall, tower = Block(0.1, -0.18, 0.64, 0.48, 0.3), Block(-0.33, -0.2, 0.22, 0.26, 0.62)
    flat_roofed(model, hall, vehicles.ENGINE_RED, glazing(True, floor=0.3)._replace(height=0.36), "#C9483C")
    walls(model, tower, CREAM, glazing(True, bay=1, floor=0.19)._replace(width=0.36))
    band(model, tower, 0.4, 0.03, RED)
    hip(model, tower, RED, 0.13)
    with on_wall(model, hall):
        for x in (-0.2, 0, 0.2):
            shutter(model, x, (0.15, 0.22), CLADDING)
    roof_sign(model, (0.18, -0.1, hall.height), flame, palette.ORANGE)
    plot(model, (0.1, 0.26), (0.68, 0.4), palette.ASPHALT)
    for x in (0, 0.2):
        plot(model, (x, 0.26), (0.014, 0.34), YELLOW, MARKING)
    with model.placed((0.31, 0.28, MARKING), scale=1.4, mirror=True):
        vehicles.fire_engine(model)
    park_tree(model, (-0.36, 0.3, 0), 0.72)
    terminal(model, (-0.33, -0.2, 0.74), 0.08)


def school(model: Model) -> None:
    pad(model)
    wings, porch, ochre = Block(0, -0.26, 0.84, 0.32, 0.3), Block(0, -0.17, 0.26, 0.34, 0.36), "#FFD45E"
    walls(model, wings, ochre, glazing(True, bay=0.1, floor=0.13)._replace(width=0.62))
    hip(model, wings, "#B5523C", 0.14)
    model.box(porch.base, porch.size, WHITE)
    gable(model, porch, WHITE, "#B5523C", "y")
    model.attach_wire(belfry(model, Block(0, -0.24, 0.11, 0.11, 0.2, 0.42), WHITE, palette.COPPER, rise=0.14))
    with on_wall(model, porch):
        door(model, 0, (0.1, 0.16), BLUE, kept=True)
        with model.placed((0, 0.012, 0.3)):
            roundel(model, _clock_hands, 0.075, CREAM, lit=True, ink=IRON)
    plot(model, (0.16, 0.25), (0.56, 0.36), WHITE)
    for x in (0.025, 0.295):
        plot(model, (x, 0.25), (0.255, 0.33), "#E08560", MARKING)
    for spot, colour in (((0, 0.3), BLUE), ((0.22, 0.2), TEAL), ((0.34, 0.33), YELLOW)):
        person(model, spot, colour)
    plot(model, (-0.3, 0.2), (0.28, 0.48), palette.LAWN)
    park_tree(model, (-0.33, 0.28, 0), 0.8)
    fence(model, (-0.12, 0.455), (0.455, 0.455), BLUE)
    fence(model, (0.455, 0), (0.455, 0.455), BLUE)
    lamp(model, -0.17, 0.42)


def _clock_hands(pen: Pen) -> Pen:
    return pen.line((16, 4), (16, 16), (24, 20))


def park(model: Model) -> None:
    pad(model, GRAVEL)
    for x in (-0.26, 0.26):
        for y in (-0.26, 0.26):
            plot(model, (x, y), (0.39, 0.39), "#7CC455")
    model.cylinder((0, 0, 0), 0.2, MARKING, GRAVEL)
    with model.placed(scale=1.9):
        fountain(model, 0, 0)
    _bandstand(model, 0.28, -0.28, TEAL)
    park_tree(model, (-0.26, -0.27, 0), 1.45, CHERRY)
    park_tree(model, (-0.3, 0.29, 0), 1.1, palette.LEAF_GREENS[2])
    flowerbed(model, (0.2, 0.36), (0.2, 0.13), WARM)
    flowerbed(model, (0.37, 0.24), (0.13, 0.26), COOL)
    hedge(model, (-0.41, -0.1), (-0.41, 0.1))
    bench(model, (0.3, -0.06))
    person(model, (0, 0.33), RED)
    lamp(model, -0.09, 0.42)
    lamp(model, 0.43, 0.07)


def _bandstand(model: Model, x: float, y: float, roof: Colour) -> None:
    with model.placed((x, y, 0)):
        model.cylinder((0, 0, 0), 0.14, 0.06, WHITE)
        for post in circle(8) * 0.12:
            model.beam((*post, 0), (*post, 0.24), 0.008, WHITE)
        model.rough_lathe((0, 0, 0.24), [(0.175, 0), (0.07, 0.07), (0, 0.15)], roof, 8, 0)
        model.light((0, 0, 0.18), 0.3)
        model.attach_wire((0, 0, 0.39))
