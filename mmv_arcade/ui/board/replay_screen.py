"""The screen that plays back a recorded board game."""

from __future__ import annotations

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.recording import Recording, recovered
from mmv_arcade.i18n import _
from mmv_arcade.saves.recordings import Save
from mmv_arcade.sim.board import events
from mmv_arcade.ui.board import side_panel
from mmv_arcade.ui.board.presenter import ReplayPresenter
from mmv_arcade.ui.board.screen import BaseBoardScreen
from mmv_arcade.ui.board.wording import SEAT_ICONS
from mmv_arcade.ui.common import toolbar
from mmv_arcade.ui.common.replay_bar import ReplayBarData, replay_bar
from mmv_arcade.ui.common.timeline import Timeline, TimelineMarker
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.notices import Choice


class BoardReplayScreen(BaseBoardScreen):
    presenter: ReplayPresenter

    def __init__(self, window: BaseWindow, recording: Recording) -> None:
        super().__init__(window, ReplayPresenter(recording))
        self._commands["menu"] = window.show_title
        self._rounds: list[int] = []  # the tick at which each begins
        self._timeline = Timeline(recording, self._marker_for)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self._timeline.scan_ahead()

    def _marker_for(self, event: Event, tick: int) -> TimelineMarker | None:
        """Record where a round begins, and return the event's timeline marker, if it has one."""
        name, when = self.presenter.shown.name, _("Round {round}", round=len(self._rounds))
        match event.payload:
            case events.TurnBegan(_, number) | events.TurnMissed(_, number) if number > len(self._rounds):
                self._rounds.append(tick if self._rounds else 0)
            case events.Repaired(seat, stop) if stop.facility:
                return TimelineMarker(
                    tick,
                    "wrench",
                    SEAT_ICONS[seat].tint,
                    _(
                        "{when}, {name}: {facility}",
                        when=when,
                        name=name(seat),
                        facility=_(stop.facility.name),
                    ),
                )
            case events.Allied(seat, ally):
                return TimelineMarker(
                    tick,
                    "handshake",
                    theme.TEAL,
                    _(
                        "{when}: {name} and {other_name} are allies",
                        when=when,
                        name=name(seat),
                        other_name=name(ally),
                    ),
                )
            case events.Ended():
                return TimelineMarker(tick, "trophy", theme.AMBER, _("The end"))
        return None

    def _end_choices(self) -> list[Choice]:
        return [
            Choice("title_screen", _("Title screen"), self.window.show_title),
            Choice("watch_again", _("Watch again"), self._rewind, theme.GREEN),
        ]

    def _rewind(self) -> None:
        self.presenter.seek(0)
        self.show(None)

    def _bottom_row(self, ui: UiContext) -> float:
        presenter, top = self.presenter, ui.screen.h - theme.MARGIN - toolbar.HEIGHT
        speed_tools = [toolbar.pause_tool(presenter.paused), *self._speed_tools()]
        left = toolbar.tool_groups(ui, self.window.settings, self._commands, speed_tools) + 10
        length = presenter.replay.recording.ticks
        replay_bar(
            ui,
            Box(left, top, ui.screen.w - theme.MARGIN - side_panel.WIDTH - 10 - left, toolbar.HEIGHT),
            ReplayBarData(length, self._rounds, (), self._timeline.marks),
            presenter.session.tick,
            _("Round {round}", round=presenter.shown.round),
            presenter.seek,
            lambda: self.window.resume(Save(recovered(presenter.session))),
            self.window.show_title,
        )
        return top - 10
