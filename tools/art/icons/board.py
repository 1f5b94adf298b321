"""Icons for the board game: its pieces, its stops and its players."""

from art.pen import CENTRE, Drawing, Pen, arc, turned


def dice(pen: Pen) -> Pen:
    pen.box(3, 3, 26, 26, 6).erase()
    for x, y in ((10, 10), (22, 10), CENTRE, (10, 22), (22, 22)):
        pen.disc(x, y, 2.6)
    return pen


def wrench(pen: Pen) -> Pen:
    head, jaw, mouth, foot = turned(45, (16, 8), (16, 6.6), (16, -4), (16, 29))
    pen.disc(*head, 8.4).line(head, foot, width=6.8)
    return pen.erase().line(jaw, mouth, width=6.4).disc(*foot, 1.3)


def handshake(pen: Pen) -> Pen:
    pen.shape((7, 9.5), (13, 8.5), (25, 10), (25, 19), (16, 25.5), (7, 19))
    for knuckle in ((23.4, 21), (20, 23.8), (16, 25.6)):
        pen.disc(*knuckle, 2.3)
    thumb = (23, 9.6), (17.5, 8.6), (12.6, 13.2)
    pen.erase().line(*thumb, width=7.6).line((18, 13.6), (27, 21), width=1.6)
    pen.line((22, 23.6), (18, 19.8), width=1.3).line((18.4, 26), (14.6, 22.4), width=1.3)
    pen.ink().line(*thumb, width=4.4).shape((19, 9), (25, 10), (25, 16.8), (19, 12))
    return pen.box(0.4, 7.5, 4, 13.5, 1.3).box(27.6, 7.5, 4, 13.5, 1.3)


def chat(pen: Pen) -> Pen:
    pen.box(2, 4, 28, 19.5, 6).shape((8.5, 22), (15, 22), (8, 28.5)).erase()
    for x in (9, 16, 23):
        pen.disc(x, 13.8, 2.3)
    return pen


def gift(pen: Pen) -> Pen:
    pen.box(2.5, 10.5, 27, 6.5, 1.8).box(5, 18.8, 22, 11, 2).erase().box(14.5, 10, 3, 21, 0).ink()
    pen.line((16, 10), *arc((10.8, 6), 3.2, 100, 325), (16, 10), width=2.6)
    return pen.line((16, 10), *arc((21.2, 6), 3.2, 80, -145), (16, 10), width=2.6)


def question_mark(pen: Pen, size: float = 1) -> Pen:
    hook = *arc((16, 9.6), 6.2, 190, 410), (16, 17.6), (16, 19.4)
    pen.line(*((16 + (x - 16) * size, 16 + (y - 16) * size) for x, y in hook), width=5.4 * size)
    return pen.disc(16, 16 + 11.6 * size, 3.3 * size)


def robot(pen: Pen) -> Pen:
    pen.box(5, 9.5, 22, 19, 5).line((16, 5), (16, 10), width=2.6).disc(16, 4.2, 2.7)
    pen.box(0.8, 15, 3, 8, 1.4).box(28.2, 15, 3, 8, 1.4).erase()
    return pen.disc(11.5, 17, 2.7).disc(20.5, 17, 2.7).line((12, 23.6), (20, 23.6), width=2.4)


SEAT_SHAPES: dict[int, Drawing] = {
    1: lambda pen: pen.disc(*CENTRE, 12.5),
    2: lambda pen: pen.shape((16, 4.5), (28.2, 26), (3.8, 26), rounding=1.8),
    3: lambda pen: pen.box(4.5, 4.5, 23, 23, 2.5),
    4: lambda pen: pen.shape((16, 2.8), (27.2, 16), (16, 29.2), (4.8, 16), rounding=1.6),
}

ICONS: dict[str, Drawing] = {
    "card": lambda pen: question_mark(pen.box(5, 1.5, 22, 29, 4).erase(), size=0.62),
    "chat": chat,
    "dice": dice,
    "gift": gift,
    "handshake": handshake,
    "person": lambda pen: pen.disc(16, 9.4, 6.6).shape(*arc((16, 30), 11, 192, 348), rounding=1.5),
    "robot": robot,
    **{f"seat-{seat}": shape for seat, shape in SEAT_SHAPES.items()},
    "wrench": wrench,
}
