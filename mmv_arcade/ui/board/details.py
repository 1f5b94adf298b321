"""The top left corner: the round, the district's recovery, and details of the hovered tile."""

from mmv_arcade.i18n import N_, _, percent
from mmv_arcade.sim.board.rules import Board, Stop, StopKind
from mmv_arcade.ui.board import makers_wording, wording
from mmv_arcade.ui.board.district import facility_sprite
from mmv_arcade.ui.board.shown_state import ShownState
from mmv_arcade.ui.board.wording import FEE, LEVEL, POINTS, RENT, WEAR
from mmv_arcade.ui.common import stats
from mmv_arcade.ui.common import wording as words
from mmv_arcade.ui.common.portrait import draw_portrait
from mmv_arcade.ui.common.stats import StatRows
from mmv_arcade.ui.render.effects.dice import draw_die
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, bar, separator
from mmv_arcade.ui.toolkit.layout import Box, Column

WIDTH, HEIGHT = 310, 64


def round_card(ui: UiContext, shown: ShownState) -> None:
    box = Box(theme.MARGIN, theme.MARGIN, WIDTH, HEIGHT)
    with ui.panel(*box):
        badge(ui, (box.x + 32, box.centre[1]), "leaf", theme.GREEN)
        title = (
            _("The game is over")
            if shown.over
            else _("Round {round} of {rounds}", round=shown.round, rounds=shown.match.rounds)
        )
        ui.text(title, box.x + 64, box.y + 23, theme.LARGE, max_width=WIDTH - 76)
        text = N_("{percent} well-being") if shown.match.house.makers else N_("{percent} repaired")
        recovery = _(text, percent=percent(100 * shown.recovery))
        width = ui.text(recovery, box.right - 14, box.y + 46, theme.SMALL, theme.FAINT, "right")
        bar(ui, Box(box.x + 64, box.y + 40, WIDTH - 88 - width, 12), shown.recovery, theme.GREEN)
        if shown.match.house.makers:
            ui.hit_region(box, "well_being", tip=makers_wording.rules(shown.match.board)["income"].text)


def stop_details(ui: UiContext, shown: ShownState, stop: Stop, left: float) -> None:
    """Draw a stop's details. The panel is click-through, since it may cover that very tile."""
    board = shown.match.board
    with ui.panel(left, theme.MARGIN + HEIGHT + 10, WIDTH, pad=14, solid=False) as column:
        row = column.row(40, 4)
        badge(ui, (row.x + 18, row.centre[1]), *wording.STOP_ICONS[stop.kind], radius=18)
        ui.label(wording.stop_name(stop), Box(row.x + 44, row.y, row.w - 44, 22), 17)
        steps = (stop.number - shown.seats[shown.seat].stop) % len(board.stops)
        where = _("Tile {number}", number=stop.number)
        if steps and not shown.over:
            mover = shown.name(shown.seat)
            where = _("Tile {number}, {steps} ahead of {name}", number=stop.number, steps=steps, name=mover)
        ui.text(
            where,
            row.x + 44,
            row.y + 31,
            theme.SMALL,
            theme.FAINT,
            max_width=row.w - 44,
        )
        if stop.facility:
            _facility(ui, column, shown, stop)
        else:
            rule = makers_wording.rule_of(board, stop.kind) if shown.match.house.makers else None
            ui.paragraph(column, rule or wording.rule_of(board, stop.kind), theme.SMALL, theme.FAINT)
        if stop.kind in board.cards:
            separator(ui, column)
            card_rows(ui, column, board, stop.kind)


def card_rows(ui: UiContext, column: Column, board: Board, kind: StopKind) -> None:
    for face, card in enumerate(board.cards[kind], 1):
        row = column.row(23)
        draw_die(ui, (row.x + 10, row.centre[1]), face, 20)
        ink = theme.gain_colour(card.points or card.money)
        width = ui.text(
            wording.effect(card), row.right, row.centre[1], theme.SMALL, ink, "right", row.w * 0.42
        )
        ui.label(_(card.name), Box(row.x + 27, row.y - 0.5, row.w - width - 33, 24), theme.SMALL)


def _facility(ui: UiContext, column: Column, shown: ShownState, stop: Stop) -> None:
    facility, owner = stop.facility, shown.owners.get(stop.number)
    assert facility
    row = column.row(76, 4)
    draw_portrait(ui, facility_sprite(facility, owner is not None), row._replace(w=96))
    ui.paragraph(
        Column(row.x + 106, row.y + 6, row.w - 106), _(facility.why), theme.SMALL, theme.FAINT, max_lines=4
    )
    rows = StatRows(ui, column, 23)
    if owner:
        rows.add(wording.SEAT_ICONS[owner], _("Occupied by"), shown.name(owner))
    if shown.match.house.makers:
        site = shown.sites[stop.number]
        rows.add(LEVEL, _("Condition"), makers_wording.condition(site))
        rows.add(stats.MONEY, _("Price of any job"), words.dollars(facility.cost))
        rows.add(POINTS, _("Reward"), wording.points(facility.points), theme.GOOD)
        rows.add(RENT, _("Rent each round"), words.dollars(site.rent))
        rows.add(WEAR, _("Wears on a"), str(site.wears_on))
    elif not owner:
        rows.add(stats.MONEY, _("Repair cost"), words.dollars(facility.cost))
        rows.add(POINTS, _("Reward"), wording.points(facility.points), theme.GOOD)
    rows.add(FEE, _("Fee"), words.dollars(facility.fee))
