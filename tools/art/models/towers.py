"""Cities of tier 3: skyscrapers, tallest at the back so that each one shows."""

from art import palette
from art.mesh import circle
from art.model import Model
from art.models.architecture import Block, Glazing, awning, flat_roofed, spire
from art.models.parts import beacon, car, fountain, lamp, pad, plot, terminal
from art.models.trees import leafy_tree
from art.palette import BRICK, COPPER, CREAM, LAWN, SALMON, SAND, WHITE, Colour, shade
from art.space import Point

CURTAIN_WALL = Glazing(bay=0.08, floor=0.085, width=0.84, height=0.74, glass="#4B9CCB", lit=0.55)
STRIPS = Glazing(bay=0.08, floor=0.085, width=0.9, height=0.52, glass="#3FA0AE", lit=0.6)
PUNCHED = Glazing(bay=0.078, floor=0.085, width=0.52, height=0.58, lit=0.62)


def glass_spire(model: Model) -> None:
    pad(model)
    tower = Block(-0.22, -0.22, 0.4, 0.4, 1.16)
    flat_roofed(model, tower, "#EAF1F4", CURTAIN_WALL)
    crown = tower.above(0.27, 0.27, 0.22)
    flat_roofed(model, crown, "#EAF1F4", CURTAIN_WALL)
    _mast(model, crown.top, 0.2)
    flat_roofed(model, Block(0.28, -0.22, 0.3, 0.32, 0.84), "#F0A985", PUNCHED)
    terminal(model, (0.3, -0.25, 0.84))
    flat_roofed(model, Block(-0.23, 0.27, 0.33, 0.32, 0.62), CREAM, STRIPS)
    flat_roofed(model, Block(0.2, 0.2, 0.3, 0.3, 0.22), WHITE, CURTAIN_WALL, LAWN)
    _street(model)


def art_deco(model: Model) -> None:
    pad(model)
    tier = Block(-0.22, -0.22, 0.42, 0.42, 0.84)
    for width, height in ((0.31, 0.26), (0.2, 0.16)):
        flat_roofed(model, tier, "#F3DDB5", PUNCHED)
        tier = tier.above(width, width, height)
    flat_roofed(model, tier, "#F3DDB5", PUNCHED)
    _mast(model, spire(model, tier, 0.22, COPPER), 0.07)
    flat_roofed(model, Block(0.28, -0.24, 0.3, 0.36, 0.58), "#EDF2F2", STRIPS)
    flat_roofed(model, Block(-0.25, 0.28, 0.33, 0.3, 0.74), "#5C86AE", STRIPS._replace(glass="#A9D6EA"))
    terminal(model, (-0.22, 0.25, 0.74))
    store = Block(0.2, 0.18, 0.3, 0.28, 0.32)
    flat_roofed(model, store, BRICK, PUNCHED)
    awning(model, store, palette.RED)
    _street(model)


def round_tower(model: Model) -> None:
    pad(model)
    _drum(model, (0.17, -0.22, 0), 0.22, 13, "#3FA9B5")
    _drum(model, (0.17, -0.22, 1.105), 0.14, 2, "#3FA9B5")
    _mast(model, (0.17, -0.22, 1.27), 0.22)
    flat_roofed(model, Block(-0.29, -0.26, 0.3, 0.36, 0.92), SAND, PUNCHED)
    terminal(model, (-0.26, -0.24, 0.92))
    terrace = Block(-0.23, 0.26, 0.42, 0.34, 0.3)
    flat_roofed(model, terrace, WHITE, CURTAIN_WALL, LAWN)
    flat_roofed(model, Block(-0.31, 0.24, 0.24, 0.28, 0.28, 0.3), SALMON, PUNCHED)
    flat_roofed(model, Block(0.34, 0.15, 0.2, 0.2, 0.2), BRICK, PUNCHED)
    fountain(model, 0.14, 0.26)
    _street(model)


def twin_towers(model: Model) -> None:
    pad(model)
    glazing = CURTAIN_WALL._replace(glass="#3D6FB0", width=0.7, height=0.82)
    for x, y, height in ((-0.29, -0.02, 1.04), (0.1, -0.29, 1.22)):
        tower = Block(x, y, 0.3, 0.3, height)
        flat_roofed(model, tower, "#DCE6F0", glazing)
        tip = spire(model, tower.above(0.2, 0.2, 0), 0.15, palette.AMBER)
    _mast(model, tip, 0.14)
    for z, radius, colour in ((0.79, 0.018, WHITE), (0.82, 0.016, "#7FB5D6"), (0.85, 0.018, WHITE)):
        model.beam((-0.2, 0, z), (0.03, -0.17, z), radius, colour)
    model.attach_wire((-0.09, -0.08, 0.87))
    flat_roofed(model, Block(0.31, 0.04, 0.26, 0.28, 0.5), "#D9776A", PUNCHED)
    flat_roofed(model, Block(-0.17, 0.31, 0.44, 0.24, 0.34), SAND, STRIPS, LAWN)
    plot(model, (0.26, 0.31), (0.36, 0.14), palette.ASPHALT)
    car(model, (0.24, 0.31), palette.YELLOW)
    _street(model)


def _drum(model: Model, base: Point, radius: float, floors: int, glass: Colour) -> None:
    """A round glass tower."""
    rim = circle(18) * radius
    for floor in range(floors):
        with model.placed((base[0], base[1], base[2] + floor * 0.085)):
            model.cylinder((0, 0, 0.06), radius + 0.008, 0.025, WHITE, "#C6CDD4")
            for i, (start, end) in enumerate(zip(rim, [*rim[1:], rim[0]], strict=True)):
                lit = model.random.random() < 0.55
                glow = model.random.choice(palette.WINDOW_LIGHTS) if lit else palette.UNLIT
                pane = [(*start, 0), (*end, 0), (*end, 0.06), (*start, 0.06)]
                model.polygon(pane, shade(glass, model.random.uniform(0.92, 1.1) + i % 2 * 0.06), glow)


def _mast(model: Model, foot: Point, height: float) -> None:
    tip = foot[0], foot[1], foot[2] + height
    model.beam(foot, tip, 0.006, WHITE)
    beacon(model, tip)


def _street(model: Model) -> None:
    for x, y in ((0.41, 0.41), (0.05, 0.41)):
        leafy_tree(model, (x, y, 0.02), 0.46)
    lamp(model, 0.24, 0.44)
    lamp(model, 0.44, 0.27)
