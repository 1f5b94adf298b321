"""Icons for saves, replays, challenges and help."""

from art.pen import Drawing, Pen, arc, polar


def save(pen: Pen) -> Pen:
    pen.shape((5.5, 5.5), (22, 5.5), (26.5, 10), (26.5, 26.5), (5.5, 26.5), rounding=2.5).erase()
    return pen.box(8, 6, 13, 6.5, 1.2).disc(16, 21, 4.4)


def folder(pen: Pen) -> Pen:
    pen.shape((4, 6.5), (11.5, 6.5), (14.5, 9.5), (24, 9.5), (24, 25), (4, 25), rounding=2)
    flap = (9.5, 16.5), (29, 16.5), (25, 25.5), (5.5, 25.5)
    return pen.erase().shape(*flap, rounding=3.5).ink().shape(*flap, rounding=1.5)


def film(pen: Pen) -> Pen:
    pen.box(1.5, 4, 29, 24, 3.5).erase().shape((13.2, 11.3), (20.4, 16), (13.2, 20.7), rounding=0.9)
    for y in (7.2, 14, 20.8):
        pen.box(4.2, y, 3.6, 4, 0.8).box(24.2, y, 3.6, 4, 0.8)
    return pen


def trophy(pen: Pen) -> Pen:
    pen.shape((9.4, 4), (22.6, 4), *arc((16, 12.8), 6.6, 0, 180))
    pen.line((9, 7), *arc((10, 8.5), 6.8, 192, 90), width=2.6)
    pen.line((23, 7), *arc((22, 8.5), 6.8, -12, 90), width=2.6)
    return pen.line((16, 19), (16, 26), width=4.2).box(8.5, 25, 15, 4.6, 1.8)


def medal(pen: Pen) -> Pen:
    pen.shape((6, 3), (11.5, 3), (16, 11), (20.5, 3), (26, 3), (19, 16), (13, 16), rounding=1)
    pen.erase().disc(16, 21, 11).ink().disc(16, 21, 9.3).erase()
    star = (polar((16, 21.3), 2.5 if i % 2 else 5.6, 36 * i - 90) for i in range(10))
    return pen.shape(*star, rounding=0.4)


def bulb(pen: Pen) -> Pen:
    pen.shape((12.3, 22), *arc((16, 11.8), 8.8, 135, 405), (19.7, 22)).box(11.5, 25, 9, 5, 2.2)
    return pen.erase().line(*arc((16, 11.8), 5.6, 185, 265), width=2.4)


def stopwatch(pen: Pen) -> Pen:
    pen.disc(16, 18.7, 11.8).box(11.5, 1.2, 9, 3.6, 1.5).line((16, 3), (16, 8), width=3.4)
    pen.line((24, 10.5), (26.6, 7.9), width=3.6)
    return pen.erase().line((16, 18.7), (20, 12.8), width=3).disc(16, 18.7, 2.6)


def book(pen: Pen) -> Pen:
    page = (1.9, 8.6), (6.5, 6.2), (13.2, 5.8), (13.2, 23.8), (6.5, 24.2), (1.9, 26.6)
    for side in (-1, 1):
        pen.ink().shape(*((16 + side * (x + 0.3), y) for x, y in page)).erase()
        for y in (11.6, 16.6):
            pen.line((16 + side * 4.8, y + 0.9), (16 + side * 11, y - 0.2), width=2.1)
    return pen


def copy(pen: Pen) -> Pen:
    return pen.box(4, 2, 17, 21, 3).erase().box(8.6, 6.6, 21, 25, 5).ink().box(11, 9, 17, 21, 3)


def paste(pen: Pen) -> Pen:
    pen.box(4.5, 4.5, 23, 26, 3.5).erase().box(8.6, 0, 14.8, 10.6, 3)
    pen.line((10.5, 17), (21.5, 17), width=2.8).line((10.5, 23.5), (18, 23.5), width=2.8)
    return pen.ink().box(10.5, 1.5, 11, 7.2, 2)


def calendar(pen: Pen) -> Pen:
    pen.box(2.5, 5, 27, 24.5, 3.5).erase().box(5.7, 13, 20.6, 13.3, 1).ink()
    for x in (8, 14.1, 20.2):
        pen.box(x, 15, 3.8, 3.6, 0.7).box(x, 20.7, 3.8, 3.6, 0.7)
    return pen.line((10, 3.2), (10, 7), width=3.6).line((22, 3.2), (22, 7), width=3.6)


ICONS: dict[str, Drawing] = {
    "book": book,
    "bulb": bulb,
    "calendar": calendar,
    "copy": copy,
    "film": film,
    "folder": folder,
    "medal": medal,
    "paste": paste,
    "save": save,
    "skip": lambda pen: pen.shape((6.5, 7), (19.5, 16), (6.5, 25), rounding=1.8).box(22, 5, 5.2, 22, 2),
    "stopwatch": stopwatch,
    "trophy": trophy,
}
