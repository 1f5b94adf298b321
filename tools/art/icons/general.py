"""Icons for the controls and the power game."""

from functools import partial

from art.pen import CENTRE, Drawing, Pen, arc, polar

BOLT = (18.6, 2.5), (7, 17.6), (15, 17.6), (13.4, 29.5), (25, 14), (17, 14)


def sun(pen: Pen) -> Pen:
    for degrees in range(0, 360, 45):
        pen.line(polar(CENTRE, 11.2, degrees), polar(CENTRE, 13.8, degrees), width=3.2)
    return pen.disc(*CENTRE, 7.2)


def bolt_off(pen: Pen) -> Pen:
    """A bolt with a cross beside it: a slash through it turns to a scribble at 16 pixels."""
    pen.shape(*((x - 4, y) for x, y in BOLT)).erase().disc(24, 24, 8.5).ink()
    return pen.line((20, 20), (28.5, 28.5), width=3.6).line((20, 28.5), (28.5, 20), width=3.6)


def city(pen: Pen) -> Pen:
    pen.box(2.5, 12, 11, 17.5, 1.6).box(15.2, 2.5, 14.3, 27, 1.6).erase()
    for x, y in [(6.2, 16), (6.2, 22), *((x, y) for x in (17.8, 23.4) for y in (6.5, 13, 19.5))]:
        pen.box(x, y, 3.6, 3.8, 0.7)
    return pen


def battery(pen: Pen) -> Pen:
    pen.box(1, 7, 26.5, 18, 4).box(28.4, 12.5, 3, 7, 1.2).erase()
    return pen.shape((16.5, 9.5), (9, 17.2), (13.6, 17.2), (12, 22.5), (19.5, 14.8), (15, 14.8), rounding=0.4)


def rubbish_bin(pen: Pen) -> Pen:
    pen.box(4.5, 5.5, 23, 4, 1.9).box(12, 2, 8, 5, 1.6).shape(
        (8, 12.5), (24, 12.5), (22.4, 28.8), (9.6, 28.8)
    )
    return pen.erase().box(11.7, 15, 2.7, 11, 1.3).box(17.6, 15, 2.7, 11, 1.3)


def cart(pen: Pen) -> Pen:
    pen.line((2.5, 4.5), (6.5, 4.5), (10.5, 21.5), (26, 21.5), width=3)
    return (
        pen.shape((8.5, 8.5), (29, 8.5), (26.4, 16.8), (10, 16.8)).disc(12.5, 27.3, 2.9).disc(24, 27.3, 2.9)
    )


def fast(pen: Pen, count: int) -> Pen:
    step, half_height = {2: (13, 8.5), 3: (9.8, 7.5), 4: (7.5, 7)}[count]
    for i in range(count):
        left = 17.2 + step * (i - count / 2)
        pen.shape((left, 16 - half_height), (left + step - 2, 16), (left, 16 + half_height), rounding=1)
    return pen


def lock(pen: Pen) -> Pen:
    pen.line((10, 15), *arc((16, 10), 6, 180, 360), (22, 15), width=3.6).box(5, 13.5, 22, 16.5, 3.5)
    return pen.erase().disc(16, 20, 2.6).line((16, 20), (16, 25), width=2.6)


def gear(pen: Pen) -> Pen:
    for degrees in range(0, 360, 45):
        tooth = ((9, -16), (13.4, -7), (13.4, 7), (9, 16))
        pen.shape(*(polar(CENTRE, radius, degrees + turn) for radius, turn in tooth), rounding=1)
    return pen.disc(*CENTRE, 10.8).erase().disc(*CENTRE, 4.8)


def undo(pen: Pen) -> Pen:
    pen.line((10, 11), *arc((19, 19), 8, -90, 90), (11, 27))
    return pen.shape((3.5, 11), (11, 4.5), (11, 17.5))


def restart(pen: Pen) -> Pen:
    return pen.line(*arc((16, 17), 10.5, 20, 310)).shape((27.5, 4), (27.5, 13.5), (18, 13.5))


def graph(pen: Pen) -> Pen:
    pen.line((4, 4), (4, 28), (28, 28), width=3.4)
    return pen.line((10, 21), (15, 13.5), (20, 17.5), (27.5, 7), width=3.8)


def flag(pen: Pen) -> Pen:
    return pen.line((7, 3.5), (7, 28.5), width=3.6).shape((8, 5), (27, 5), (22, 11.5), (27, 18), (8, 18))


def heart(pen: Pen) -> Pen:
    return pen.shape(*arc((10.2, 11.8), 6.6, 135, 330), *arc((21.8, 11.8), 6.6, 210, 405), (16, 27.5))


def flask(pen: Pen) -> Pen:
    pen.line((11, 3.8), (21, 3.8), width=3.2)
    pen.shape((13.8, 5), (18.2, 5), (18.2, 13), (26, 27.5), (6, 27.5), (13.8, 13), rounding=2.2)
    return pen.erase().shape(
        (14.9, 7), (17.1, 7), (17.1, 13.5), (20, 19), (12, 19), (14.9, 13.5), rounding=0.3
    )


def factory(pen: Pen) -> Pen:
    roof = (10, 17), (19, 11.5), (19, 17), (28.5, 11.5)
    pen.shape((3.5, 28), (4.8, 4), (8.8, 4), *roof, (28.5, 28)).erase()
    for x in (7, 14.2, 21.4):
        pen.box(x, 20.8, 4, 4.2, 0.7)
    return pen


def warning(pen: Pen) -> Pen:
    pen.shape((16, 5), (28, 26), (4, 26), rounding=2.6)
    return pen.erase().line((16, 11.5), (16, 18), width=3.4).disc(16, 23.6, 2)


def layers(pen: Pen) -> Pen:
    for y in (16.5, 22.5):
        pen.line((4, y), (16, y + 6.2), (28, y), width=3)
    return pen.shape((16, 3.5), (28, 10), (16, 16.3), (4, 10))


def star(pen: Pen) -> Pen:
    return pen.shape(
        *(polar((16, 17.2), 6.2 if i % 2 else 13.4, 36 * i - 90) for i in range(10)), rounding=1.4
    )


def dollar(pen: Pen) -> Pen:
    pen.line((21.5, 7.5), *arc((13.8, 11.75), 4.25, 270, 90), *arc((18.2, 20.25), 4.25, -90, 90), (10, 24.5))
    return pen.line((16, 3), (16, 7), width=3.6).line((16, 25), (16, 29), width=3.6)


def leaf(pen: Pen) -> Pen:
    pen.shape(*arc((17, 15.5), 10.5, 135, 270), (27.5, 4.5), *arc((17, 15.5), 10.5, 0, 135))
    return pen.line((4, 28.5), (9, 23.5), width=3.2).erase().line((12, 20.5), (21, 11.5), width=2.4)


def home(pen: Pen) -> Pen:
    pen.shape((16, 3.8), (29, 15.5), (25, 15.5), (25, 28), (7, 28), (7, 15.5), (3, 15.5))
    return pen.erase().box(13, 19.5, 6, 12, 1.5)


def speaker(pen: Pen) -> Pen:
    pen.shape((3, 12.5), (8, 12.5), (15, 6), (15, 26), (8, 19.5), (3, 19.5))
    return pen.line(*arc(CENTRE, 6.5, -42, 42), width=3).line(*arc(CENTRE, 12.8, -46, 46), width=3)


def keyboard(pen: Pen) -> Pen:
    pen.box(1, 6.5, 30, 19, 3.5).erase()
    for x in (4.7, 11, 17.3, 23.6):
        pen.box(x, 9.6, 3.7, 3.2, 0.7).box(x, 14.6, 3.7, 3.2, 0.7)
    return pen.box(8.5, 19.8, 15, 2.8, 1)


def drop(pen: Pen) -> Pen:
    return pen.shape((16, 3), *arc((16, 20), 8.8, -31, 211))


def pin(pen: Pen) -> Pen:
    return pen.shape((16, 29), *arc((16, 12.5), 9.2, 146, 394)).erase().disc(16, 12.5, 4.2)


ICONS: dict[str, Drawing] = {
    "back": lambda pen: pen.line((20.5, 6), (10.5, 16), (20.5, 26), width=4.8),
    "battery": battery,
    "bin": rubbish_bin,
    "bolt": lambda pen: pen.shape(*BOLT),
    "bolt-off": bolt_off,
    "cart": cart,
    "check": lambda pen: pen.line((5, 17), (12.5, 24.5), (27, 8.5), width=5),
    "city": city,
    "clock": lambda pen: pen.disc(*CENTRE, 14).erase().line((16, 8), CENTRE, (21.5, 20), width=3.2),
    "close": lambda pen: pen.line((7.5, 7.5), (24.5, 24.5), width=4.6).line(
        (7.5, 24.5), (24.5, 7.5), width=4.6
    ),
    "cloud": lambda pen: pen.disc(8, 19.5, 6.5).disc(15.5, 14, 8.2).disc(24, 19.5, 6.5).box(8, 17, 16, 9, 0),
    "dollar": dollar,
    "drop": drop,
    **{f"fast-{count}": partial(fast, count=count) for count in (2, 3, 4)},
    "flag": flag,
    "flask": flask,
    "gear": gear,
    "graph": graph,
    "heart": heart,
    "home": home,
    "keyboard": keyboard,
    "layers": layers,
    "leaf": leaf,
    "lock": lock,
    "menu": lambda pen: pen.line((6, 7.5), (26, 7.5)).line((6, 16), (26, 16)).line((6, 24.5), (26, 24.5)),
    "minus": lambda pen: pen.line((6, 16), (26, 16), width=5),
    "moon": lambda pen: pen.disc(16, 16, 13).erase().disc(23, 10, 10.5),
    "next": lambda pen: pen.line((11.5, 6), (21.5, 16), (11.5, 26), width=4.8),
    "pause": lambda pen: pen.box(7, 5, 7, 22, 2.2).box(18, 5, 7, 22, 2.2),
    "pin": pin,
    "plant": factory,
    "play": lambda pen: pen.shape((10, 6.5), (25.5, 16), (10, 25.5), rounding=1.8),
    "plus": lambda pen: pen.line((6, 16), (26, 16), width=5).line((16, 6), (16, 26), width=5),
    "power": lambda pen: pen.line(*arc((16, 17.2), 11, -48, 228)).line((16, 3.5), (16, 15)),
    "reach": lambda pen: pen.disc(*CENTRE, 3.4).ring(*CENTRE, 7.7, 2.8).ring(*CENTRE, 13.5, 2.8),
    "restart": restart,
    "speaker": speaker,
    "star": star,
    "sun": sun,
    "undo": undo,
    "up": lambda pen: pen.shape(
        (16, 4), (27.5, 16.5), (20, 16.5), (20, 27.5), (12, 27.5), (12, 16.5), (4.5, 16.5)
    ),
    "warning": warning,
}
