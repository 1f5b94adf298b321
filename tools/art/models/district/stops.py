"""The round plinths that pawns stop on."""

from itertools import product

from art import palette
from art.icons.board import chat, gift, question_mark, wrench
from art.model import Model
from art.models.district.signs import FACING, strips
from art.palette import SNOW, WHITE, Colour, shade
from art.pen import Drawing, Pen, arc

RADIUS, HEIGHT = 0.47, 0.06
# The view halves depth, so an emblem is drawn long, as markings on a road are.
EMBLEM = 0.54, 0.64


def chequered_flag(pen: Pen) -> Pen:
    pen.line((4.5, 3.5), (4.5, 29), width=3.6).box(4.5, 2.5, 25, 19.6, 1).erase()
    for column, row in product(range(4), range(3)):
        if (column + row) % 2:
            pen.box(6.3 + 5.4 * column, 4.2 + 5.4 * row, 5.4, 5.4, 0)
    return pen


def linked_rings(pen: Pen) -> Pen:
    pen.ring(10, 16, 8, 3.8).erase().line(*arc((22, 16), 8, 200, 260), width=6.4).ink().ring(22, 16, 8, 3.8)
    pen.erase().line(*arc((10, 16), 8, 30, 55), width=6.4)
    return pen.ink().line(*arc((10, 16), 8, 0, 90), width=3.8)


KINDS: dict[str, tuple[Drawing, Colour]] = {
    "start": (chequered_flag, "#2F6FC4"),
    "task": (wrench, "#596175"),
    "event": (question_mark, palette.PINK),
    "resource": (gift, palette.GREEN),
    "cooperation": (linked_rings, palette.TEAL),
    "feedback": (chat, "#F58A22"),
}


def stop(model: Model, kind: str) -> None:
    drawing, colour = KINDS[kind]
    model.cylinder((0, 0, 0), RADIUS, HEIGHT - 0.014, palette.CONCRETE)
    rim = [(RADIUS, HEIGHT - 0.014), (RADIUS - 0.014, HEIGHT), (0.42, HEIGHT), (0.41, HEIGHT - 0.004)]
    model.lathe((0, 0, 0), rim, WHITE)
    model.cylinder((0, 0, 0), 0.414, HEIGHT - 0.003, colour)
    emblem = strips(drawing) @ [(EMBLEM[0], 0, 0), (0, EMBLEM[1], 0)]
    for nearer, sunk, ink in ((0.022, 0.002, shade(colour, 0.72)), (-0.004, 0.001, SNOW)):
        with model.placed(turn=FACING), model.placed((0, nearer, HEIGHT - sunk)):
            model.triangles(emblem, ink)
