"""What passes over the district for a moment: cards, money changing hands, and points."""

import math
from collections.abc import Mapping

from mmv_arcade.board import news
from mmv_arcade.board.rules import StopKind
from mmv_arcade.ui import theme, words
from mmv_arcade.ui.board import app, wording
from mmv_arcade.ui.board.district import District
from mmv_arcade.ui.board.table import Beat
from mmv_arcade.ui.board.tableau import Tableau
from mmv_arcade.ui.paint.colour import WHITE, mix
from mmv_arcade.ui.paint.layout import Box, Column, Point
from mmv_arcade.ui.paint.pen import Pen
from mmv_arcade.ui.widgets.controls import tag
from mmv_arcade.ui.widgets.facts import Sign

CARD_WIDTH, CARD_HEIGHT = 230, 250
FLIP = 0.12  # of a card's moment
COINS = 6


def moment(
    pen: Pen, beat: Beat, shown: Tableau, district: District, funds: Mapping[int | None, Point]
) -> None:
    share, name = beat.share if district.lively else 0.5, shown.name
    match beat.happening:
        case news.Drew(_, stop, card):
            sign, kind = wording.STOP_SIGNS[stop.kind], wording.KIND_NAMES[stop.kind]
            _card(pen, share, sign, kind, card.name, wording.effect(card))
        case news.Allied(seat, ally):
            sign = wording.STOP_SIGNS[StopKind.COOPERATION]
            _card(
                pen, share, sign, "Alliance", f"{name(seat)} and {name(ally)}", "They win or lose together."
            )
        case news.FellShort(_, stop):
            cost = wording.shortfall(shown.match.board).capitalize()
            _card(
                pen, share, Sign("warning", theme.RED), "Short of funds", wording.stop_name(stop), f"{cost}."
            )
        case news.Paid(payer, payee, amount):
            # The bank's end is the pawn: money is spent, or found, where it stands.
            start, end = (
                funds[seat] if seat else district.over_pawn(payer or payee or 1) for seat in (payer, payee)
            )
            _coins(pen, share, start, end, words.dollars(amount if payee else -amount, signed=not payer))
        case news.Scored(seat, points):
            _over(pen, district, seat, share, wording.points(points), Sign("star", theme.of_gain(points)))
        case news.TurnMissed(seat, _):
            _over(pen, district, seat, 0, "Misses a turn", Sign("pause", theme.SLATE))
        case news.Declined(seat, _):
            _over(pen, district, seat, 0, "Not now", Sign("close", theme.SLATE))
        case news.Repaired(seat, _) | news.Maintained(seat, _):
            _over(pen, district, seat, 0, f"{type(beat.happening).__name__}!", Sign("wrench", theme.GOOD))


def _over(pen: Pen, district: District, seat: int, share: float, text: str, sign: Sign) -> None:
    x, y = district.over_pawn(seat)
    tag(pen, (x, y - 22 * share), text, sign.tint, sign.icon)


def _card(pen: Pen, share: float, sign: Sign, kind: str, title: str, text: str) -> None:
    """It turns over from its back."""
    turn, centre = (
        math.cos(min(share / FLIP, 1) * math.pi),
        ((pen.screen.w - app.WIDTH) / 2, pen.screen.h * 0.42),
    )
    box = Box.around(*centre, max(CARD_WIDTH * abs(turn), 4), CARD_HEIGHT)
    if turn > -0.999:
        pen.box(box, sign.tint if turn > 0 else theme.PANEL, theme.RADIUS)
        return
    with pen.panel(*box, solid=False):
        head = Box(box.x + 8, box.y + 8, box.w - 16, 112)
        pen.box(head, sign.tint, 11)
        pen.disc(head.centre[0], head.y + 46, 35, mix(sign.tint, WHITE, 0.22))
        pen.icon(sign.icon, head.centre[0], head.y + 46, 46)
        pen.text(kind, head.centre[0], head.bottom - 16, 15, WHITE, "centre", head.w - 12)
        column = Column(head.x + 4, head.bottom + 12, head.w - 8)
        pen.paragraph(column, title, 19, most=2, centred=True)
        column.y += 8
        ink = theme.GOOD if text.startswith("+") else theme.BAD if text.startswith("−") else theme.FAINT
        pen.paragraph(column, text, 15 if ink == theme.FAINT else 20, ink, most=2, centred=True)


def _coins(pen: Pen, share: float, start: Point, end: Point, text: str) -> None:
    def along(way: float) -> Point:
        """From fund to fund, the way bows out over the district so that it can be seen."""
        eased, bow = way * way * (3 - 2 * way), math.sin(way * math.pi)
        x, y = (a + (b - a) * eased for a, b in zip(start, end, strict=True))
        return (x - 190 * bow, y) if abs(start[0] - end[0]) < app.WIDTH / 4 else (x, y - 50 * bow)

    for index in range(COINS):
        if 0 < (way := share * 1.4 - index * 0.08) < 1:
            pen.sprite("coin", Box.around(*along(way), 28, 28))
    x, y = along(share)
    tag(pen, (x, y - 12), text, theme.BAD if text.startswith("−") else theme.GOOD, pointing=False)
