"""Icons for what a town is made of, and the land under it."""

import math

from art.pen import Drawing, Pen, arc, polar


def road(pen: Pen) -> Pen:
    pen.shape((10.5, 4), (21.5, 4), (28.8, 28), (3.2, 28)).erase()
    return pen.box(14.9, 5.4, 2.2, 4, 0.8).box(14.6, 12, 2.8, 5.4, 0.9).box(14.2, 20.2, 3.6, 6.6, 1)


def pipe(pen: Pen) -> Pen:
    pen.line((6, 9.5), *arc((15.5, 16.5), 7, -90, 0), (22.5, 26), width=8.6).erase()
    pen.box(0, 0, 7.9, 18, 0).box(14, 24.1, 18, 8, 0).ink()
    return pen.box(2, 2.5, 4.5, 14, 1.4).box(15.5, 25.5, 14, 4.5, 1.4)


def zone(pen: Pen) -> Pen:
    for near, far in ((4.5, 8.5), (27.5, 23.5)):
        pen.line((far, 4.5), (near, 4.5), (near, 8.5), width=3.4)
        pen.line((far, 27.5), (near, 27.5), (near, 23.5), width=3.4)
        pen.line((14.3, near), (17.7, near), width=3.4).line((near, 14.3), (near, 17.7), width=3.4)
    return pen


def car(pen: Pen) -> Pen:
    pen.shape((9, 6.5), (23, 6.5), (26.5, 15), (5.5, 15), rounding=2).box(2, 13.5, 28, 10.5, 3.2)
    pen.box(4, 20, 6, 8, 1.8).box(22, 20, 6, 8, 1.8).erase().disc(7.8, 18.6, 2.3).disc(24.2, 18.6, 2.3)
    return pen.shape((10.4, 8.2), (21.6, 8.2), (23.6, 13), (8.4, 13), rounding=0.6)


def flame(pen: Pen) -> Pen:
    pen.shape((15, 2), (22, 11), *arc((16, 20), 9.5, -20, 195), (9, 11), (12, 14), rounding=1)
    return pen.erase().shape((16, 16), *arc((16, 23.5), 3.4, -25, 205), rounding=0.6)


def people(pen: Pen) -> Pen:
    pen.disc(23, 11.5, 4.6).shape(*arc((22.5, 27), 7.6, 186, 354), rounding=1.3)
    front = arc((11.5, 28), 9, 190, 350)
    pen.erase().disc(11.5, 9.8, 7.6).shape(*front, rounding=3.3).ink()
    return pen.disc(11.5, 9.8, 5.8).shape(*front, rounding=1.5)


def tree(pen: Pen) -> Pen:
    side = (7, 11.5), (3.8, 11.5), (9.6, 18), (5.4, 18), (11.8, 24.5)
    outline = [(16 + x, y) for x, y in side] + [(16 - x, y) for x, y in reversed(side)]
    return pen.shape((16, 2.8), *outline, rounding=1.1).box(13.5, 23, 5, 7.6, 1.2)


def folded_map(pen: Pen) -> Pen:
    pen.shape((3.2, 7.6), (10, 4.8), (10, 24.4), (3.2, 27.2), rounding=1)
    pen.shape((13.6, 5.2), (18.4, 7.4), (18.4, 26.8), (13.6, 24.6), rounding=1)
    return pen.shape((22, 7.6), (28.8, 4.8), (28.8, 24.4), (22, 27.2), rounding=1)


def mountain(pen: Pen) -> Pen:
    pen.shape((2.4, 26.5), (13, 5), (19.6, 18), (23, 13), (29.6, 26.5), rounding=1.4).erase()
    return pen.shape((13, 9), (16.2, 15.6), (14.4, 14.6), (12.4, 17), (11, 14.6), (9.8, 15.6), rounding=0.3)


def waves(pen: Pen) -> Pen:
    for y in (7.5, 16, 24.5):
        pen.line(*((3.5 + i / 2, y + 1.9 * math.cos(i * math.tau / 25)) for i in range(51)), width=3.4)
    return pen


def bulldozer(pen: Pen) -> Pen:
    pen.box(3.5, 5, 11, 14, 1.6).box(3.5, 12.5, 17.5, 6.5, 1.4).box(17, 7.5, 2.4, 6, 0.8)
    pen.box(1.5, 20.4, 21, 7.6, 3.8).line((20, 16.5), (26, 20), width=2.6)
    pen.shape((25.6, 13), (27.6, 13), (27.8, 22), (30.4, 27.2), (25.6, 27.2), rounding=0.8)
    return (
        pen.erase().box(6.2, 7.6, 5.6, 5, 0.8).disc(5.8, 24.2, 1.7).disc(12, 24.2, 1.7).disc(18.2, 24.2, 1.7)
    )


def bus(pen: Pen) -> Pen:
    pen.box(5, 2.5, 22, 23.5, 3.6).box(7, 22, 5, 7.8, 1.6).box(20, 22, 5, 7.8, 1.6)
    pen.box(1.6, 9, 2.4, 6).box(28, 9, 2.4, 6).erase().box(7.8, 8.4, 16.4, 8.6, 1.2)
    return pen.box(11, 4.6, 10, 2, 0.9).disc(10, 21.4, 2).disc(22, 21.4, 2)


def avenue(pen: Pen) -> Pen:
    pen.shape((8, 4), (24, 4), (30.4, 28), (1.6, 28)).erase().box(14.8, 0, 2.4, 32, 0)
    for side in (-1, 1):
        for top, bottom in ((6, 8.5), (13, 16.5), (21, 26)):
            pen.line(*((16 + side * (4.3 + 0.155 * y), y) for y in (top, bottom)), width=2.1)
    return pen


def cross(pen: Pen) -> Pen:
    return pen.box(11, 3, 10, 26, 1.8).box(3, 11, 26, 10, 1.8)


def school(pen: Pen) -> Pen:
    pen.shape((8.5, 15), (23.5, 15), (23.5, 23), (16, 26.2), (8.5, 23))
    board = (16, 5.5), (29.8, 12), (16, 18.5), (2.2, 12)
    pen.erase().shape(*board, rounding=2.8).ink().shape(*board, rounding=1)
    return pen.line((28.8, 12.5), (28.8, 21), width=1.8).disc(28.8, 22.5, 2)


def police(pen: Pen) -> Pen:
    right = [(16, 2.6), (21.5, 5.6), (27, 5), *arc((12, 14.5), 15, 0, 74)]
    pen.shape(*right, *((32 - x, y) for x, y in reversed(right))).erase()
    return pen.shape(*(polar((16, 15.6), (7.6, 3.2)[i % 2], 36 * i - 90) for i in range(10)), rounding=0.4)


def garbage(pen: Pen) -> Pen:
    pen.shape((6.5, 13), (24, 13), (22, 28), (9, 28)).line((5, 3.8), (25.5, 9.2), (28.5, 9.2), width=3.2)
    pen.disc(9.5, 11.6, 3.2).disc(14.5, 12.4, 2.4).erase().disc(23, 25.5, 6.2)
    pen.line((12, 17), (12.6, 24.5), width=2).line((17, 17), (17, 19.5), width=2)
    return pen.ink().disc(23, 25.5, 4.6).erase().disc(23, 25.5, 1.6)


def shop(pen: Pen) -> Pen:
    pen.shape((6, 4.5), (26, 4.5), (29, 11), (3, 11), rounding=1).box(5, 17.2, 22, 11.8, 1.2)
    for x in (5.5, 12.5, 19.5, 26.5):
        pen.disc(x, 12, 3.5)
    return pen.erase().box(8, 19.8, 8, 5.6, 0.7).box(19, 19.8, 5, 11, 0.7)


def budget(pen: Pen) -> Pen:
    pen.box(4.5, 2.5, 23, 27, 2.6).erase()
    for y in (8.5, 13.5, 18.5):
        pen.line((9.5, y), (16, y), width=2.3).line((20.5, y), (22.8, y), width=2.3)
    return pen.line((16.5, 24.2), (22.5, 24.2), width=3.2)


def smile(pen: Pen) -> Pen:
    return _face(pen).line(*arc((16, 16), 7.6, 30, 150), width=2.8)


def frown(pen: Pen) -> Pen:
    return _face(pen).line(*arc((16, 27.2), 7.6, 222, 318), width=2.8)


def _face(pen: Pen) -> Pen:
    return pen.disc(16, 16, 14).erase().disc(11, 12.4, 2.3).disc(21, 12.4, 2.3)


ICONS: dict[str, Drawing] = {
    "avenue": avenue,
    "budget": budget,
    "bulldozer": bulldozer,
    "bus": bus,
    "car": car,
    "clinic": cross,
    "fire": flame,
    "frown": frown,
    "garbage": garbage,
    "map": folded_map,
    "mountain": mountain,
    "people": people,
    "pipe": pipe,
    "police": police,
    "road": road,
    "school": school,
    "shop": shop,
    "smile": smile,
    "tree": tree,
    "waves": waves,
    "zone": zone,
}
