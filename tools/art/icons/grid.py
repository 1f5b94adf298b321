"""Icons for the live grid: weather, lines and money."""

from art.icons.general import BOLT
from art.pen import CENTRE, Drawing, Pen, arc, turned


def _high_cloud(pen: Pen) -> Pen:
    return pen.disc(8.5, 14, 5.5).disc(15.5, 9.5, 7.2).disc(23.5, 14, 5.5).box(8.5, 12, 15, 7.5, 0)


def wind(pen: Pen) -> Pen:
    pen.line((3, 11), *arc((14, 7.2), 3.8, 90, -160), width=3.2)
    pen.line((3, 17), *arc((25, 12.8), 4.2, 90, -150), width=3.2)
    return pen.line((3, 23), *arc((19, 26.2), 3.2, -90, 150), width=3.2)


def rain(pen: Pen) -> Pen:
    for x in (9.5, 17, 24.5):
        pen.line((x, 23.5), (x - 2.2, 29), width=3.2)
    return _high_cloud(pen)


def snow(pen: Pen) -> Pen:
    for degrees in range(0, 360, 60):
        pen.line(*turned(degrees, CENTRE, (16, 2.6)), width=2.8)
        pen.line(*turned(degrees, (12.4, 4.8), (16, 8.4), (19.6, 4.8)), width=2.4)
    return pen


def storm(pen: Pen) -> Pen:
    bolt = (18.5, 13), (10.5, 23), (15.5, 23), (13.8, 30.5), (22, 20), (17, 20)
    return _high_cloud(pen).erase().shape(*bolt, rounding=2.6).ink().shape(*bolt, rounding=0.7)


def thermometer(pen: Pen) -> Pen:
    pen.line((14, 6.5), (14, 22), width=9.6).disc(14, 23.3, 7.4)
    for y in (6, 11, 16):
        pen.line((22.5, y), (26, y), width=2.4)
    pen.erase().line((14, 6.5), (14, 22), width=4.8).disc(14, 23.3, 5).ink()
    return pen.line((14, 12), (14, 22), width=2.4).disc(14, 23.3, 3.5)


def pole(pen: Pen) -> Pen:
    pen.line((16, 3.5), (16, 29), width=3.8).line((4.5, 10), (27.5, 10), width=3.4)
    pen.line((9, 10.5), (16, 18), (23, 10.5), width=2.2)
    return pen.box(4.6, 3.5, 3.8, 6, 1.4).box(23.6, 3.5, 3.8, 6, 1.4)


def pylon(pen: Pen) -> Pen:
    pen.line((8, 29), (14.5, 3), (17.5, 3), (24, 29), width=2.8)
    pen.line((11.4, 17), (23, 27), width=2).line((20.6, 17), (9, 27), width=2)
    for y, arm in ((8, 9), (15, 12.5)):
        pen.line((16 - arm, y + 3), (16 - arm, y), (16 + arm, y), (16 + arm, y + 3), width=2.6)
    return pen


def cable(pen: Pen) -> Pen:
    """A lead with a plug."""
    pen.line((3, 27), *arc((11, 22.5), 4.5, 90, -90), *arc((8.5, 13.5), 4.5, 90, 270), (16, 9), width=3.2)
    pen.box(15, 2.5, 9.5, 13, 3.2).box(20, 2.5, 4.5, 13, 1)
    return pen.line((24, 5.8), (29, 5.8), width=2.6).line((24, 12.2), (29, 12.2), width=2.6)


def substation(pen: Pen) -> Pen:
    """A transformer with three bushings."""
    for x in (8.5, 16, 23.5):
        pen.line((x, 3), (x, 12), width=2.2).box(x - 2.7, 4.2, 5.4, 2.2).box(x - 2.7, 7.6, 5.4, 2.2)
    pen.box(3, 11.5, 26, 18.5, 2.6).erase()
    return pen.shape(*((16 + (x - 16) * 0.55, 20.8 + (y - 16) * 0.5) for x, y in BOLT), rounding=0.5)


def factory(pen: Pen) -> Pen:
    teeth = (9, 17), (19, 11), (19, 17), (28.5, 11)
    pen.shape((3.5, 28.5), (4.5, 3.5), (8.5, 3.5), *teeth, (28.5, 28.5)).erase()
    for x in (7, 14.2, 21.4):
        pen.box(x, 21, 4, 4.2, 0.7)
    return pen


def smoke(pen: Pen) -> Pen:
    """Smoke over a chimney, without which it looks like a thought bubble."""
    pen.disc(9, 13.5, 4).disc(14.5, 9.5, 5.6).disc(21.5, 7.5, 5.8).disc(26, 12, 4.8).disc(19, 13.5, 4.8)
    return pen.shape((5.8, 20.5), (12.2, 20.5), (13.4, 29), (4.6, 29), rounding=1)


def price(pen: Pen) -> Pen:
    pen.shape((4, 4), (15, 4), (28.5, 17.5), (17.5, 28.5), (4, 15), rounding=1.8)
    return pen.erase().disc(10, 10, 2.8)


def shield(pen: Pen) -> Pen:
    right = [(16, 3), (27, 7), *arc((12, 14.5), 15, 0, 74)]
    pen.shape(*right, *((32 - x, y) for x, y in reversed(right))).erase()
    return pen.line((10.8, 15.6), (14.6, 19.4), (21.4, 11.6), width=3.2)


def bank(pen: Pen) -> Pen:
    for x in (5, 11, 17, 23):
        pen.box(x, 13.5, 4, 10.5, 0.8)
    return pen.shape((16, 3), (28.5, 10.5), (3.5, 10.5)).box(2.5, 25.5, 27, 4, 1.4)


def contract(pen: Pen) -> Pen:
    pen.shape((6.5, 3.5), (19.5, 3.5), (25.5, 9.5), (25.5, 28.5), (6.5, 28.5), rounding=1.6).erase()
    pen.line((10, 9.5), (17, 9.5), width=2.2).line((10, 14.5), (22, 14.5), width=2.2)
    return pen.line((9.5, 24.5), (13, 19.8), (14.5, 24.5), (17.5, 22), (19, 24), (22.5, 24), width=1.9)


def chart_stack(pen: Pen) -> Pen:
    pen.shape((3.5, 12), (11, 6), (19, 9.5), (28.5, 3.5), (28.5, 28.5), (3.5, 28.5)).erase()
    pen.line((1, 19.5), (11, 13.5), (19, 17), (31, 11), width=2)
    return pen.line((1, 25), (11, 21.5), (19, 24), (31, 20.5), width=2)


ICONS: dict[str, Drawing] = {
    "bank": bank,
    "cable": cable,
    "chart-stack": chart_stack,
    "co2": smoke,
    "contract": contract,
    "factory": factory,
    "pole": pole,
    "price": price,
    "pylon": pylon,
    "rain": rain,
    "shield": shield,
    "snow": snow,
    "storm": storm,
    "substation": substation,
    "thermometer": thermometer,
    "wind": wind,
}
