"""Flats and residential towers: warm walls under red and orange roofs, on lawns."""

from art import palette
from art.model import Model
from art.models.architecture import Block, band, gable, hip, on_wall, roof_deck, walls
from art.models.district.planting import CHERRY, WARM, flowerbed, hedge, park_tree
from art.models.parts import PAD_TOP, lamp, pad, plot
from art.models.town.facades import CASEMENTS, STOREY, balconies, entrance
from art.models.valley.fittings import parasol
from art.models.valley.housing import GREEN, PATH
from art.palette import AMBER, BRICK, CREAM, CRIMSON, GRAVEL, TERRACOTTA, WHITE, Colour

RED_BRICK, OCHRE, PEACH, BLUSH, BUTTER = "#C9603F", "#F7C873", "#FBCDA6", "#F9D3C6", "#FFE9AE"
ROOF_TILES = "#E58A5E"


def mansion_block(model: Model) -> None:
    _grounds(model, 0)
    block = _block(model, (0, -0.1), (0.78, 0.56), 4, BRICK)
    band(model, block, 0.15, 0.014, CREAM)
    hip(model, block, CRIMSON, 0.19)
    for x in (-0.25, 0.25):
        bay = _block(model, (x, 0.17), (0.2, 0.14), 4, CREAM)
        gable(model, bay._replace(y=0.08, depth=0.32), CREAM, CRIMSON, "y", pitch=0.55)
        _chimney(model, (x * 0.8, -0.16, block.height))
        hedge(model, (x - 0.11, 0.4), (x + 0.11, 0.4))
    balconies(model, block, "x", (0,), 0.22, CREAM)
    with on_wall(model, block):
        entrance(model, 0, 0.11, CRIMSON)
    model.attach_wire((0, -0.1, block.height + 0.19))
    lamp(model, 0.08, 0.42)


def courtyard(model: Model) -> None:
    _grounds(model, 0.1)
    back = _block(model, (0, -0.24), (0.82, 0.36), 4, OCHRE)
    wing = _block(model, (-0.25, 0.16), (0.32, 0.46), 3, RED_BRICK)
    rise = gable(model, back, OCHRE, TERRACOTTA, "x")
    gable(model, wing, RED_BRICK, TERRACOTTA, "y")
    balconies(model, back, "y", (0.06, 0.29), 0.16, WHITE)
    for x in (-0.2, 0.22):
        _chimney(model, (x, -0.28, back.height))
    with on_wall(model, wing, "x"):
        entrance(model, -0.05, 0.1, CREAM)
    park_tree(model, (0.31, 0.28, 0), 0.9, CHERRY)
    model.attach_wire((0, -0.24, back.height + rise))
    lamp(model, 0.02, 0.42)


def tenements(model: Model) -> None:
    _grounds(model, -0.2)
    for x, storeys, wall, roof in ((-0.2, 5, RED_BRICK, AMBER), (0.2, 4, PEACH, TERRACOTTA)):
        block = _block(model, (x, -0.1), (0.4, 0.6), storeys, wall)
        rise = gable(model, block, wall, roof, "y", pitch=0.42)
        balconies(model, block, "y", (0,), 0.24, WHITE if x < 0 else CRIMSON)
        _chimney(model, (x + 0.06, -0.22, block.height))
        with on_wall(model, block):
            entrance(model, 0, 0.1, roof, reach=0.07)
    model.attach_wire((0.2, -0.1, block.height + rise))
    flowerbed(model, (0.02, 0.37), (0.26, 0.12), WARM)
    park_tree(model, (0.37, 0.36, 0), 0.65)
    lamp(model, -0.32, 0.42)


def stepped_flats(model: Model) -> None:
    _grounds(model, -0.16)
    high = _block(model, (-0.17, -0.1), (0.48, 0.62), 5, CREAM)
    low = _block(model, (0.24, -0.08), (0.34, 0.58), 3, BRICK, ROOF_TILES)
    hip(model, high, AMBER, 0.16)
    band(model, low, low.height, 0.012, WHITE)
    model.box((0.24, -0.08, low.height), (0.3, 0.54, 0.016), ROOF_TILES)
    with model.placed((0, 0, low.height)):
        parasol(model, (0.26, 0.05), palette.YELLOW)
        hedge(model, (0.36, -0.32), (0.36, -0.12))
    balconies(model, high, "y", (-0.12, 0.12), 0.17, TERRACOTTA)
    with on_wall(model, high):
        entrance(model, 0, 0.1, TERRACOTTA)
    hedge(model, (0.05, 0.4), (0.38, 0.4))
    model.attach_wire((-0.17, -0.1, high.height + 0.16))
    lamp(model, -0.04, 0.42)


def point_block(model: Model) -> None:
    _grounds(model, -0.06)
    block = _block(model, (-0.06, -0.06), (0.58, 0.58), 12, BUTTER)
    for facing in ("x", "y"):
        balconies(model, block, facing, (-0.17, 0.17), 0.19, AMBER)
    hip(model, block, TERRACOTTA, 0.17)
    model.attach_wire((-0.06, -0.06, block.height + 0.17))
    _forecourt(model, block, TERRACOTTA)


def slab_block(model: Model) -> None:
    _grounds(model, 0)
    block = _block(model, (0, -0.1), (0.8, 0.44), 10, CREAM, ROOF_TILES)
    roof_deck(model, block, WHITE)
    balconies(model, block, "y", (-0.25, 0.25), 0.27, "#EE7A5A")
    stairs = Block(0, 0, 0.17, 0.34, block.height + 0.14)
    walls(model, stairs, BRICK, CASEMENTS._replace(bay=1, lit=1))
    hip(model, stairs, CRIMSON, 0.06)
    model.attach_wire(stairs.top)
    _forecourt(model, stairs, CRIMSON)


def stepped_tower(model: Model) -> None:
    _grounds(model, -0.05)
    base = _block(model, (-0.05, -0.05), (0.68, 0.68), 6, PEACH, ROOF_TILES)
    middle = _block(model, (-0.11, -0.11), (0.56, 0.56), 5, PEACH, ROOF_TILES, base.height)
    crown = _block(model, (-0.17, -0.17), (0.44, 0.44), 3, CREAM, z=middle.top[2])
    for block in (base, middle, crown):
        band(model, block, block.height - 0.016, 0.012, WHITE)
        for facing in ("x", "y"):
            balconies(model, block, facing, (0,), block.width * 0.56, WHITE if block != crown else AMBER)
    for block in (base, middle):
        with model.placed(block.top):
            edge = block.width / 2 - 0.05
            for spot in ((edge, edge), (-edge, edge), (edge, -edge)):
                model.lump((*spot, 0.035), 0.045, palette.LEAF_GREENS[2])
    hip(model, crown, CRIMSON, 0.2)
    model.attach_wire((-0.17, -0.17, crown.top[2] + 0.2))
    _forecourt(model, base, CRIMSON)


def paired_towers(model: Model) -> None:
    _grounds(model, -0.2)
    high = _block(model, (-0.2, -0.08), (0.44, 0.6), 14, BLUSH)
    low = _block(model, (0.2, -0.14), (0.36, 0.48), 10, CREAM)
    balconies(model, high, "y", (0,), 0.34, WHITE)
    balconies(model, low, "y", (0.02,), 0.2, "#E8705F")
    balconies(model, low, "x", (0,), 0.26, "#E8705F")
    for block in (high, low):
        hip(model, block, AMBER, 0.13)
    model.attach_wire((-0.2, -0.08, high.height + 0.13))
    _forecourt(model, high, AMBER)


def _grounds(model: Model, path: float) -> None:
    pad(model, "#EAE2CE")
    plot(model, (0, 0), (0.89, 0.89), GREEN)
    plot(model, (path, 0.22), (0.13, 0.45), GRAVEL, PATH)


def _block(
    model: Model,
    at: tuple[float, float],
    size: tuple[float, float],
    storeys: int,
    wall: Colour,
    roof: Colour | None = None,
    z: float = 0,
) -> Block:
    block = Block(*at, *size, storeys * STOREY + 0.045, z)
    walls(model, block, wall, CASEMENTS, roof)
    if not z:
        band(model, block, 0, PAD_TOP + 0.022, "#B5A692")
    return block


def _chimney(model: Model, foot: tuple[float, float, float]) -> None:
    model.box(foot, (0.07, 0.05, 0.23), "#E8D9C2", "#5A4A48")


def _forecourt(model: Model, block: Block, canopy: Colour) -> None:
    with on_wall(model, block):
        entrance(model, 0, 0.12, canopy)
    park_tree(model, (0.38, 0.38, 0), 0.66)
    park_tree(model, (-0.39, 0.39, 0), 0.56, CHERRY)
    lamp(model, 0.16, 0.42)
