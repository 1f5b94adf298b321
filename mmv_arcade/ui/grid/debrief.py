"""The debrief after a game on the live grid: its last year, its worst hour, and the bot's result."""

from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from mmv_arcade.bots import grid as bot
from mmv_arcade.engine.session import Session
from mmv_arcade.i18n import N_, _, decimal, percent
from mmv_arcade.runtime.background_job import BackgroundJob, Progress
from mmv_arcade.sim.grid.hourly import GridTotals
from mmv_arcade.sim.grid.summary import DOLLAR, GridLog
from mmv_arcade.sim.grid.trust import score
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.grid import wording as grid_wording
from mmv_arcade.ui.grid.graphs import supply_panel
from mmv_arcade.ui.grid.supply_chart import SupplyChart
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.toolkit.notices import Dialog, choices


class GameFigures(NamedTuple):
    """Numbers rather than texts, since the bot's come from a process that has no language."""

    won: bool
    lost: bool
    ticks: int
    score: int
    dark_hours: int
    cents: float  # for each MWh
    carbon: int

    def texts(self) -> list[str]:
        """In the order of LABELS."""
        how = (
            N_("Won in {days}") if self.won else N_("Lost in {days}") if self.lost else N_("Alive at {days}")
        )
        return [
            _(how, days=wording.days(self.ticks)),
            _("{amount} MWh", amount=self.score),
            decimal(self.dark_hours),
            grid_wording.price(self.cents),
            _("{amount} kg / MWh", amount=self.carbon),
        ]


LABELS = (N_("Result"), N_("Served"), N_("Dark hours"), N_("Running cost"), N_("Carbon"))


def results_of(session: Session) -> GameFigures:
    totals, outcome = session.world.resource(GridTotals), session.world.resource(Outcome)
    served = max(totals.served, 1)
    return GameFigures(
        bool(outcome.won_at),
        bool(outcome.lost),
        session.tick,
        score(session.world),
        totals.dark_hours,
        totals.cost * 100 * MILLI / DOLLAR / served,
        totals.grams // served,
    )


def _bots_results(ticks: int, session: Session, progress: Progress) -> GameFigures:
    """With no goal, it plays for as long as the player did."""
    if session.world.resource(Outcome).goal:
        return results_of(bot.solve(session, progress))
    bot.play(session, ticks, progress=progress)
    return results_of(session)


class Debrief:
    def __init__(self, ending: Dialog, session: Session, level: Level) -> None:
        """The `ending` gives its headline, its text and its buttons."""
        self._ending, self._world, self.confetti = ending, session.world, ending.confetti
        log = session.world.resource(GridLog)
        self._chart, self._own = (
            SupplyChart.of(session.world.resource(Rules), log.summaries),
            results_of(session).texts(),
        )
        self._worst = _("No city with a line was ever short of power.")
        if hour := log.worst:
            day = hour.number // HOURS_PER_DAY + 1
            self._worst = wording.sentences(
                _(
                    "Day {day}, {time}: {power} short.",
                    day=day,
                    time=grid_wording.when(hour.number),
                    power=grid_wording.mw(hour.dark),
                ),
                *(grid_wording.cause(session.world, cause) for cause in hour.causes),
            )
        self.job = BackgroundJob(partial(_bots_results, session.tick), start(level))

    def cancel(self) -> None:
        self._ending.cancel()

    def draw(self, ui: UiContext) -> None:
        frame, ending = Box.around(*ui.screen.centre, 940, 590), self._ending
        with ui.panel(*frame, pad=22) as column:
            row = column.row(72, 8)
            badge(ui, (row.x + 30, row.y + 32), ending.icon, ending.tint, radius=30)
            ui.text(ending.headline, row.x + 76, row.y + 16, theme.TITLE, max_width=row.w - 76)
            ui.paragraph(
                Column(row.x + 76, row.y + 34, row.w - 76),
                " ".join(ending.text.split()),
                tint=theme.FAINT,
                max_lines=2,
            )
            supply_panel(ui, column.row(232, 10), self._world, self._chart)
            table, worst = column.row(162, 12).columns(2, 12)
            self._draw_table(ui, table)
            ui.box(worst, theme.WELL, 12)
            text = Column(worst.x + 14, worst.y + 12, worst.w - 28)
            ui.paragraph(text, _("The worst hour"), 16)
            text.y += 4
            ui.paragraph(text, self._worst, 15, theme.FAINT, max_lines=5)
            choices(ui, column, ending.choices, wide=True)

    def _draw_table(self, ui: UiContext, box: Box) -> None:
        ui.box(box, theme.WELL, 12)
        if not self.job.is_done():
            theirs = [_("Playing: {percent}", percent=percent(self.job.progress * 100))]
        else:
            theirs = self.job.result.texts() if self.job.result else [_("It could not play")]
        rows = [("", _("You"), _("The bot")), *zip_longest(LABELS, self._own, theirs, fillvalue="")]
        for place, (label, own, bots) in enumerate(rows):
            y, ink = box.y + 18 + place * 25, theme.INK if place else theme.FAINT
            ui.text(
                label,
                box.x + 14,
                y,
                tint=theme.FAINT,
                max_width=box.w - 194 - min(ui.measure(own, theme.BODY), 150),
            )
            ui.text(own, box.right - 174, y, tint=ink, align="right", max_width=150)
            ui.text(bots, box.right - 14, y, tint=ink, align="right", max_width=150)
