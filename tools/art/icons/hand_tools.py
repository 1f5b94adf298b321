"""Icons for the tools that build a town and edit a map. Most are drawn upright, then turned."""

from art.icons.general import undo
from art.pen import Drawing, Pen, arc, turned


def eraser(pen: Pen) -> Pen:
    pen.shape(*turned(45, (10, 4), (20, 4), (20, 26), (10, 26)), rounding=2).erase()
    pen.shape(*turned(45, (11.2, 18.5), (18.8, 18.5), (18.8, 24.8), (11.2, 24.8)), rounding=0.5)
    return pen.ink().line((12, 27.6), (28, 27.6), width=2.8)


def hammer(pen: Pen) -> Pen:
    pen.shape(*turned(45, (8.5, 4), (20.5, 4), (25, 8), (25, 10.4), (8.5, 10.4)), rounding=1.3)
    return pen.line(*turned(45, (16, 9), (16, 18)), width=3.8).line(
        *turned(45, (16, 19), (16, 30)), width=5.6
    )


def pencil(pen: Pen) -> Pen:
    pen.shape(*turned(45, (12.6, 0.5), (19.4, 0.5), (19.4, 25), (16, 32.5), (12.6, 25)), rounding=1.2).erase()
    pen.line(*turned(45, (10, 5.8), (22, 5.8)), width=1.8)
    return pen.shape(*turned(45, (13.9, 24), (18.1, 24), (16, 28.4)), rounding=0.3)


def brush(pen: Pen) -> Pen:
    pen.shape(*turned(45, (15.2, -0.5), (16.8, -0.5), (18.2, 16.5), (13.8, 16.5)), rounding=1.4)
    return pen.shape(*arc((10.2, 22.6), 4.5, 185, 425), (8, 28.2), (2.6, 28), (5, 25.6), rounding=1)


def bucket(pen: Pen) -> Pen:
    pen.shape((13, 7), (23.5, 17.5), (13, 28), (2.8, 17.5), rounding=1.6).line((7.5, 3), (14, 9.5), width=3)
    pen.shape((27, 20), *arc((27, 26), 2.6, -25, 205), rounding=1)
    return pen.erase().shape((13, 10), (19.8, 16.8), (6.4, 16.8), rounding=0.4)


def resize(pen: Pen) -> Pen:
    pen.shape((17.5, 4), (28, 4), (28, 14.5)).shape((14.5, 28), (4, 28), (4, 17.5))
    return pen.line((8, 24), (24, 8))


def hand(pen: Pen) -> Pen:
    for x, tip in ((11.2, 6), (16, 3.8), (20.8, 5.4), (25.6, 9.6)):
        pen.line((x, tip), (x, 20), width=3.7)
    pen.shape((10.4, 17), (26.4, 17), *arc((18.4, 21.4), 8, 0, 180), rounding=1.05)
    return pen.line((4.4, 17.6), (12.6, 26), width=4.4)


ICONS: dict[str, Drawing] = {
    "brush": brush,
    "bucket": bucket,
    "eraser": eraser,
    "hammer": hammer,
    "hand": hand,
    "pencil": pencil,
    "redo": lambda pen: undo(pen).mirror(),
    "resize": resize,
    "search": lambda pen: pen.ring(13.4, 13.4, 8.8, 4).line((20.6, 20.6), (27.4, 27.4), width=5),
}
