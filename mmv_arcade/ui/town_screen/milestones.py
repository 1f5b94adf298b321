"""The window that lists a town's milestones, and what each unlocks."""

from mmv_arcade.ui.game.layout import middle_of
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import icon_button
from mmv_arcade.ui.town_screen.state import TownUiState
from mmv_arcade.ui.town_screen.tools import unlocked_at

ROWS = 12


def milestones(ui: UiContext, state: TownUiState) -> None:
    every = list(enumerate(state.game.level.rules.milestones, 1))
    shown = every[max(min(state.rank - 2, len(every) - ROWS), 0) :][:ROWS]
    with ui.panel(*middle_of(ui.screen, 860, 76 + 31 * len(shown))) as column:
        row = column.row(32, 8)
        ui.text("Milestones", row.x + 4, row.centre[1], theme.LARGE)
        icon_button(ui, (row.right - 12, row.centre[1]), "close", "Close", "close", state.dismiss)
        for rank, milestone in shown:
            row, is_reached = column.row(29, 2), rank <= state.rank
            y, ink = row.centre[1], theme.INK if rank <= state.rank + 1 else theme.FAINT
            ui.box(row, theme.MEADOW if rank == state.rank else theme.WELL, 9)
            ui.icon(
                "check" if is_reached else "lock",
                row.x + 18,
                y,
                15,
                theme.GOOD if is_reached else theme.FAINT,
            )
            ui.text(milestone.name, row.x + 36, y, 15, ink, max_width=120)
            ui.text(f"{milestone.people:,} people", row.x + 270, y, theme.BODY, theme.FAINT, "right")
            if unlocked := unlocked_at(state.tools, rank):
                ui.text(
                    ", ".join(unlocked) if rank > 1 else "The first tools",
                    row.x + 290,
                    y,
                    theme.BODY,
                    ink,
                    max_width=row.w - 300,
                )
