"""The corner panel that shows the dice, and asks a person what to do."""

import math
from functools import partial

from mmv_arcade.i18n import N_, _
from mmv_arcade.sim.board import events
from mmv_arcade.sim.board.orders import Answer, Move, Repair, Roll
from mmv_arcade.sim.board.rules import FACES, Stop
from mmv_arcade.ui.board import makers_prompts, side_panel, wording
from mmv_arcade.ui.board.district import facility_sprite
from mmv_arcade.ui.board.makers_prompts import Reply
from mmv_arcade.ui.board.presenter import BoardPresenter
from mmv_arcade.ui.board.shown_state import ShownState
from mmv_arcade.ui.board.wording import FEE, POINTS, SEAT_ICONS
from mmv_arcade.ui.common import stats, toolbar
from mmv_arcade.ui.common import wording as words
from mmv_arcade.ui.common.portrait import draw_portrait
from mmv_arcade.ui.common.stats import StatRows
from mmv_arcade.ui.render.effects.dice import draw_die, draw_throw
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import mix
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import button, card
from mmv_arcade.ui.toolkit.layout import Box, Column, Point

WIDTH, PAD = 296, 12
ROLL, MOVE, OFFER = 132, 166, 322  # the heights of the prompts
SETTLED = 0.8  # of a roll's animation; for the rest, the dice lie still to be read


def destinations(presenter: BoardPresenter) -> dict[Stop, Move]:
    shown = presenter.shown
    here = shown.seats[shown.seat].stop
    return {
        shown.match.board.ahead(here, move.steps): move
        for move in presenter.answers
        if isinstance(move, Move)
    }


def corner(ui: UiContext, bottom: float, height: float) -> Box:
    return Box(ui.screen.w - theme.MARGIN - side_panel.WIDTH - 10 - WIDTH, bottom - height, WIDTH, height)


def place(ui: UiContext, presenter: BoardPresenter, bottom: float, concerned: list[Point]) -> Box:
    """The prompt's box. A tall one moves aside if it would hide more of the tiles that it concerns."""
    answers = presenter.answers
    if not answers or isinstance(answers[0], Roll):
        return corner(ui, bottom, ROLL)
    if presenter.shown.match.house.makers:
        height = makers_prompts.height(answers)
    elif isinstance(answers[0], Move):
        return corner(ui, bottom, MOVE)
    else:
        height = OFFER
    usual = corner(ui, bottom, height)
    aside = Box(theme.MARGIN, usual.y - toolbar.HEIGHT - 10, WIDTH, height)
    return min(usual, aside, key=lambda box: sum(map(box.inset(-12).contains, concerned)))


CALLS: dict[type, str] = {Roll: N_("{name}: your roll"), Move: N_("{name}: pick a die")}


def prompt(ui: UiContext, presenter: BoardPresenter, reply: Reply, box: Box, animated: bool) -> None:
    shown, answers = presenter.shown, presenter.answers
    if shown.over:
        return
    asked = answers[0] if answers else None
    with ui.panel(*box, pad=PAD) as column:
        symbol, row = SEAT_ICONS[presenter.asked], column.row(24, 6)
        ui.icon(symbol.icon, row.x + 10, row.centre[1], 19, symbol.tint)
        call = CALLS.get(type(asked), N_("{name}: your choice"))
        if shown.match.house.makers:
            call = makers_prompts.CALLS.get(type(asked), call)
        headline = shown.name(presenter.asked)
        if asked or presenter.waiting:
            text = call if asked else N_("Waiting for {name}")
            headline = _(text, name=headline)
        ui.text(headline, row.x + 26, row.centre[1], 16, max_width=row.w - 26)
        if asked is None:
            _tray(ui, column.row(78), presenter, animated)
        elif isinstance(asked, Roll):
            button(
                ui,
                column.row(78),
                "roll",
                _("Roll"),
                partial(reply, asked),
                symbol.tint,
                icon="dice",
                size=26,
            )
        elif shown.match.house.makers:
            makers_prompts.question(ui, column, shown, answers, reply)
        elif isinstance(asked, Move):
            _pick(ui, column, shown, [move for move in answers if isinstance(move, Move)], reply)
        else:
            _offer(ui, column, shown, answers, reply)


def _tray(ui: UiContext, tray: Box, presenter: BoardPresenter, animated: bool) -> None:
    ui.box(tray, theme.MEADOW, 12)
    log, floor = presenter.shown.log, tray._replace(h=tray.h - 10)
    if presenter.animation and isinstance(rolled := presenter.animation.event, events.Rolled):
        share = presenter.animation.share / SETTLED if animated else 1
        if len(rolled.faces) > 2:
            _shared_dice(ui, tray, rolled.faces, share)
        else:
            draw_throw(ui, floor, rolled.faces, len(log), share)
        return
    if presenter.shown.dice:
        _shared_dice(ui, tray, presenter.shown.dice, 1)
        return
    for back, event in enumerate(reversed(log), 1):
        if isinstance(event, events.Rolled):
            draw_throw(ui, floor, event.faces, len(log) - back, 1)
            return
        if isinstance(event, events.TurnBegan | events.TurnMissed):
            break
    ui.icon("dice", *tray.centre, 40, mix(theme.MEADOW, theme.GOOD, 0.3))


def _shared_dice(ui: UiContext, tray: Box, faces: tuple[int, ...], share: float) -> None:
    """Draw a round's dice in a row. They spin in place, as the tray has no room for so many to tumble."""
    for index, face in enumerate(faces):
        left = max(0, 1 - share * (1.5 - index / 10)) ** 2
        x = tray.centre[0] + (index - (len(faces) - 1) / 2) * 51
        y = tray.centre[1] - abs(math.sin(left * 9)) * 12 * left
        draw_die(ui, (x, y), (face - 1 + int(left * 11)) % FACES + 1, 40, left * 7)


def _pick(ui: UiContext, column: Column, shown: ShownState, moves: list[Move], reply: Reply) -> None:
    for move in moves:
        row, stop = column.row(53, 6), shown.match.board.ahead(shown.seats[shown.seat].stop, move.steps)
        card(ui, row, f"move.{move.steps}", _("Move {steps}", steps=move.steps), partial(reply, move))
        draw_die(ui, (row.x + 28, row.centre[1]), move.steps, 40)
        ui.label(wording.stop_name(stop), Box(row.x + 58, row.y + 4, row.w - 64, 26), 15)
        ui.text(
            wording.landing_summary(shown, stop),
            row.x + 58,
            row.y + 37,
            theme.SMALL,
            theme.FAINT,
            max_width=row.w - 64,
        )


def _offer(ui: UiContext, column: Column, shown: ShownState, answers: list[Answer], reply: Reply) -> None:
    (yes, no), seat_state, board = answers, shown.seats[shown.seat], shown.match.board
    facility, repairing = board.stops[seat_state.stop].facility, isinstance(yes, Repair)
    assert facility
    row = column.row(72, 4)
    draw_portrait(ui, facility_sprite(facility, not repairing), row._replace(w=96))
    ui.paragraph(Column(row.x + 106, row.y + 14, row.w - 106), _(facility.name), theme.HEADING, max_lines=2)
    top = column.y
    ui.paragraph(column, _(facility.why), theme.SMALL, theme.FAINT, max_lines=3)
    column.y = top + 54
    price, reward = (
        (facility.cost, facility.points) if repairing else (facility.fee, board.maintenance_points)
    )
    rows = StatRows(ui, column, 26)
    rows.add(
        stats.MONEY,
        _("Cost"),
        _("{price} of your {money}", price=words.dollars(price), money=words.dollars(seat_state.money)),
    )
    rows.add(POINTS, _("Reward"), wording.points(reward), theme.GOOD)
    rows.add(FEE, _("Fee from each visitor"), words.dollars(facility.fee))
    column.y += 10
    left, right = column.row(50).columns(2, 8)
    button(ui, left, "decline", _("Decline"), partial(reply, no))
    button(
        ui,
        right,
        "repair" if repairing else "maintain",
        _("Repair") if repairing else _("Maintain"),
        partial(reply, yes),
        theme.GREEN,
        icon="wrench",
        size=17,
    )
