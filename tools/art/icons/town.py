"""Icons for what a town is made of, and the land under it."""

import math

from art.pen import Drawing, Pen, arc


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


ICONS: dict[str, Drawing] = {
    "car": car,
    "fire": flame,
    "map": folded_map,
    "mountain": mountain,
    "people": people,
    "pipe": pipe,
    "road": road,
    "tree": tree,
    "waves": waves,
    "zone": zone,
}
