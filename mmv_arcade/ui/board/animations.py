"""Brief animations over the board: cards, payments and points."""

import math
from collections.abc import Mapping

from mmv_arcade.i18n import N_, _, listed
from mmv_arcade.sim.board import events
from mmv_arcade.sim.board.rules import StopKind
from mmv_arcade.ui.board import side_panel, wording
from mmv_arcade.ui.board.district import BoardScene
from mmv_arcade.ui.board.presenter import EventAnimation
from mmv_arcade.ui.board.shown_state import ShownState
from mmv_arcade.ui.common import wording as words
from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, mix
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import tag
from mmv_arcade.ui.toolkit.layout import Box, Column, Point

CARD_WIDTH, CARD_HEIGHT = 230, 250
FLIP = 0.12  # of a card's animation
COINS = 6


JOBS_DONE: dict[type, str] = {
    events.Repaired: N_("Repaired!"),
    events.Maintained: N_("Maintained!"),
    events.Mended: N_("Mended!"),
    events.Upgraded: N_("Upgraded!"),
}


def draw_animation(
    ui: UiContext,
    animation: EventAnimation,
    shown: ShownState,
    district: BoardScene,
    funds: Mapping[int | None, Point],
) -> None:
    share, name = animation.share if district.animated else 0.5, shown.name
    match animation.event:
        case events.Drew(_, stop, card):
            symbol, kind = wording.STOP_ICONS[stop.kind], wording.KIND_NAMES[stop.kind]
            _card(ui, share, symbol, kind, _(card.name), wording.effect(card))
        case events.Allied(seat, ally):
            symbol = wording.STOP_ICONS[StopKind.COOPERATION]
            terms = (
                _("No fees between them, but only one can win.")
                if shown.match.house.makers
                else _("They win or lose together.")
            )
            _card(
                ui,
                share,
                symbol,
                _("Alliance"),
                listed([name(seat), name(ally)]),
                terms,
            )
        case events.IncomePaid(amounts, last):
            edge = ui.screen.w - theme.MARGIN - side_panel.WIDTH - 40 + 18 * share
            for seat, amount in enumerate(amounts, 1):
                form = N_("Income and grant {amount}") if seat == last else N_("Income {amount}")
                text = _(form, amount=words.dollars(amount, signed=True))
                tag(
                    ui,
                    (edge - ui.measure(text, theme.SMALL) / 2, funds[seat][1] + 14),
                    text,
                    theme.GOOD,
                    "dollar",
                    pointing=False,
                )
        case events.Wore(_, stop, level) if stop.facility:
            x, y = district.camera.to_screen(project(*stop.facility.middle))
            tag(ui, (x, y - 24 - 14 * share), _("Worn") if level else _("Broken again"), theme.BAD, "warning")
        case events.BidMade(seat, amount):
            _label_over_pawn(
                ui,
                district,
                seat,
                0,
                _("Bids {amount}", amount=words.dollars(amount)),
                wording.SEAT_ICONS[seat],
            )
        case events.Offered(seat, to):
            _label_over_pawn(ui, district, seat, 0, _("Allies, {name}?", name=name(to)), wording.FEE)
        case events.Shared(seat, _):
            _label_over_pawn(ui, district, seat, 0, _("Pays half"), wording.FEE)
        case events.TookOver(seat, _):
            _label_over_pawn(ui, district, seat, 0, _("Takes it over!"), wording.SEAT_ICONS[seat])
        case events.FellShort(_, stop):
            cost = wording.shortfall(shown.match.board)
            _card(
                ui,
                share,
                TintedIcon("warning", theme.RED),
                _("Short of funds"),
                wording.stop_name(stop),
                words.full_stop(cost[:1].upper() + cost[1:]),
            )
        case events.Paid(payer, payee, amount):
            # The bank's end of a payment is the pawn, where the money is spent or found.
            start, end = (
                funds[seat] if seat else district.over_pawn(payer or payee or 1) for seat in (payer, payee)
            )
            _coins(ui, share, start, end, words.dollars(amount if payee else -amount, signed=not payer))
        case events.Scored(seat, points):
            _label_over_pawn(
                ui,
                district,
                seat,
                share,
                wording.points(points),
                TintedIcon("star", theme.gain_colour(points)),
            )
        case events.TurnMissed(seat, _):
            _label_over_pawn(ui, district, seat, 0, _("Misses a turn"), TintedIcon("pause", theme.SLATE))
        case events.Declined(seat, _) | events.Passed(seat):
            _label_over_pawn(ui, district, seat, 0, _("Not now"), TintedIcon("close", theme.SLATE))
        case (
            events.Repaired(seat, _)
            | events.Maintained(seat, _)
            | events.Mended(seat, _)
            | events.Upgraded(seat, _)
        ):
            _label_over_pawn(
                ui,
                district,
                seat,
                0,
                JOBS_DONE[type(animation.event)],
                TintedIcon("wrench", theme.GOOD),
            )


def _label_over_pawn(
    ui: UiContext, district: BoardScene, seat: int, share: float, text: str, symbol: TintedIcon
) -> None:
    x, y = district.over_pawn(seat)
    tag(ui, (x, y - 22 * share), text, symbol.tint, symbol.icon)


def _card(ui: UiContext, share: float, symbol: TintedIcon, kind: str, title: str, text: str) -> None:
    """Draw a card that flips from its back to its face."""
    turn, centre = (
        math.cos(min(share / FLIP, 1) * math.pi),
        ((ui.screen.w - side_panel.WIDTH) / 2, ui.screen.h * 0.42),
    )
    box = Box.around(*centre, max(CARD_WIDTH * abs(turn), 4), CARD_HEIGHT)
    if turn > -0.999:
        ui.box(box, symbol.tint if turn > 0 else theme.PANEL, theme.RADIUS)
        return
    with ui.panel(*box, solid=False):
        head = Box(box.x + 8, box.y + 8, box.w - 16, 112)
        ui.box(head, symbol.tint, 11)
        ui.disc(head.centre[0], head.y + 46, 35, mix(symbol.tint, WHITE, 0.22))
        ui.icon(symbol.icon, head.centre[0], head.y + 46, 46)
        ui.text(kind, head.centre[0], head.bottom - 16, 15, WHITE, "centre", head.w - 12)
        column = Column(head.x + 4, head.bottom + 12, head.w - 8)
        ui.paragraph(column, title, 19, max_lines=2, centred=True)
        column.y += 8
        ink = theme.GOOD if text.startswith("+") else theme.BAD if text.startswith("−") else theme.FAINT
        ui.paragraph(column, text, 15 if ink == theme.FAINT else 20, ink, max_lines=2, centred=True)


def _coins(ui: UiContext, share: float, start: Point, end: Point, text: str) -> None:
    def along(progress: float) -> Point:
        """The coins' path. Between two funds, it curves out over the board so that it can be seen."""
        eased, bow = progress * progress * (3 - 2 * progress), math.sin(progress * math.pi)
        x, y = (a + (b - a) * eased for a, b in zip(start, end, strict=True))
        return (x - 190 * bow, y) if abs(start[0] - end[0]) < side_panel.WIDTH / 4 else (x, y - 50 * bow)

    for index in range(COINS):
        if 0 < (progress := share * 1.4 - index * 0.08) < 1:
            ui.sprite("coin", Box.around(*along(progress), 28, 28))
    x, y = along(share)
    tag(ui, (x, y - 12), text, theme.BAD if text.startswith("−") else theme.GOOD, pointing=False)
