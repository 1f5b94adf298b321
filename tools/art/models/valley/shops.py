"""Shops: flat roofs in the cool colours of commerce, striped blinds and a round sign."""

from art import palette
from art.icons.board import gift
from art.icons.general import cart
from art.model import Model
from art.models.architecture import Block, band, on_wall, roof_deck, windows
from art.models.district.furniture import glazing, person
from art.models.district.planting import park_tree
from art.models.parts import PAD_TOP, car, lamp, pad, plot, terminal
from art.models.valley.fittings import parasol, roof_sign, shop_front
from art.models.valley.goods import crate
from art.palette import BLUE, CREAM, GREEN, ORANGE, PINK, RED, TEAL, VIOLET, WHITE, YELLOW, Colour, mix
from art.pen import Pen, arc

TILES, INDIGO, CYAN = "#F2E6D4", "#5578DC", "#2FA6D6"


def grocer(model: Model) -> None:
    pad(model, TILES)
    store = Block(-0.05, -0.17, 0.76, 0.5, 0.3)
    _store(model, store, WHITE, BLUE, RED)
    roof_sign(model, (0.02, -0.08, store.height), cart, RED, 0.135)
    plot(model, (0.17, 0.33), (0.56, 0.24), palette.ASPHALT)
    for x in (-0.05, 0.1, 0.25, 0.4):
        plot(model, (x, 0.33), (0.012, 0.18), WHITE, PAD_TOP + 0.007)
    car(model, (0.025, 0.33), YELLOW, turn=1.57)
    car(model, (0.325, 0.33), TEAL, turn=1.57)
    for x, fruit in ((-0.38, ORANGE), (-0.29, GREEN), (-0.2, RED)):
        crate(model, (x, 0.27, 0), 0.075)
        model.lump((x, 0.27, 0.075), 0.036, fruit, stretch=0.7)
    terminal(model, (-0.36, -0.35, store.height))
    lamp(model, -0.15, 0.43)


def parade(model: Model) -> None:
    pad(model, TILES)
    tall, low = Block(-0.24, -0.14, 0.38, 0.56, 0.46), Block(0.15, -0.14, 0.39, 0.56, 0.29)
    _store(model, tall, "#E2E8FF", INDIGO, PINK)
    _store(model, low, CREAM, VIOLET, VIOLET)
    roof_sign(model, (0.18, -0.05, low.height), gift, ORANGE, 0.125)
    park_tree(model, (0.37, 0.36, 0), 0.6)
    person(model, (-0.2, 0.35), TEAL)
    person(model, (0.1, 0.33), RED)
    terminal(model, (-0.36, -0.35, tall.height))
    lamp(model, -0.04, 0.43)


def cafe(model: Model) -> None:
    pad(model, TILES)
    house = Block(-0.14, -0.16, 0.56, 0.52, 0.42)
    _store(model, house, CREAM, CYAN, TEAL)
    roof_sign(model, (-0.08, -0.08, house.height), _cup, TEAL, 0.13)
    for spot, colour in (
        ((-0.27, 0.35), RED),
        ((0, 0.35), YELLOW),
        ((0.35, 0.2), RED),
        ((0.35, -0.1), YELLOW),
    ):
        parasol(model, spot, colour)
    park_tree(model, (0.35, -0.35, 0), 0.75)
    person(model, (0.2, 0.32), BLUE)
    terminal(model, (-0.36, -0.35, house.height))
    lamp(model, 0.42, 0.42)


def _store(model: Model, block: Block, wall: Colour, livery: Colour, blind: Colour) -> None:
    model.box(block.base, block.size, wall, mix(livery, WHITE, 0.3))
    if block.height > 0.35:
        windows(model, block.storey(0.24, block.height - 0.28), glazing(True))
    band(model, block, block.height - 0.045, 0.04, livery)
    roof_deck(model, block, livery)
    with on_wall(model, block):
        shop_front(model, block.width - 0.02, blind)
    with on_wall(model, block, "x"):
        shop_front(model, block.depth - 0.06, blind)


def _cup(pen: Pen) -> Pen:
    pen.shape((5, 8), (22, 8), *arc((13.5, 14.5), 8.5, 0, 180)).ring(24.5, 13.5, 4, 2.8)
    return pen.line((4, 27.5), (24, 27.5), width=3)
