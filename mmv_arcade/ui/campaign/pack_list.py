"""The Campaign menu's list of installed packs, from which each is played, switched on or removed."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from mmv_arcade.content.packs.clashes import refuse_clashes
from mmv_arcade.content.packs.installed import installed_packs
from mmv_arcade.content.packs.manifest import ListedLevel, Pack
from mmv_arcade.formats.diagnostics import BadFile, printable
from mmv_arcade.i18n import N_, _
from mmv_arcade.profile import packs
from mmv_arcade.profile.progress import best_win, has_won
from mmv_arcade.sim.medals import Medal
from mmv_arcade.ui.campaign import wording as campaign_wording
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.common.stats import MEDAL_TINTS
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, button, icon_button, switch
from mmv_arcade.ui.toolkit.layout import Box, Column

ROWS = 5
SWITCH_TIP = N_("Its rules apply to every new game until you quit. Those games are unranked.")


class PackList:
    def __init__(self, screen: Screen[Any], open_pack: Callable[[str], object]) -> None:
        self._screen, self._open_pack = screen, open_pack
        self._to_remove = ""  # the id that awaits confirmation
        self.refresh()

    def refresh(self) -> None:
        self.installed = installed_packs()
        self._medals = cache(_medals)  # only the packs on a page that is shown are read

    @property
    def pages(self) -> int:
        return -(-(len(self.installed.packs) + len(self.installed.damaged)) // ROWS)

    def draw(self, ui: UiContext, room: Box, page: int) -> None:
        rows = [partial(self._pack, pack) for pack in self.installed.packs]
        rows += [partial(self._damaged, *damaged) for damaged in self.installed.damaged.items()]
        for cell, draw in zip(room.grid(1, ROWS, 8), rows[page * ROWS :], strict=False):
            ui.box(cell, theme.WELL, 12)
            draw(ui, cell)
        if not rows:
            column = Column(room.x + 60, room.centre[1] - 100, room.w - 120)
            badge(ui, column.row(70, 8).centre, "gift", theme.TEAL, radius=30)
            ui.paragraph(column, _("No packs yet"), 20, centred=True)
            column.y += 6
            text = _(
                "A pack is someone's own campaign, plants or rules. Drop its ZIP or folder on this window."
            )
            ui.paragraph(column, text, 15, theme.FAINT, centred=True)

    def _pack(self, pack: Pack, ui: UiContext, cell: Box) -> None:
        keys, x, y, width = pack.keys, cell.x + 16, cell.centre[1], cell.w - 520
        ui.text(_(keys.name), x, y - 24, 19, max_width=width)
        ui.text(
            campaign_wording.credit(keys.author, keys.version),
            x,
            y,
            theme.SMALL,
            theme.FAINT,
            max_width=width,
        )
        ui.text(" ".join(_(keys.description)[:400].split()), x, y + 22, tint=theme.FAINT, max_width=width)
        if self._offer_removal(ui, cell, pack.id):
            return
        if pack.changes_rules:
            is_on = any(one.id == pack.id for one in self._screen.window.packs_on)
            toggle = partial(self._switch, pack, not is_on)
            box = Box(cell.right - 490, y - 16, 170, 32)
            switch(ui, box, f"switch.{pack.id}", _("In any level"), is_on, toggle, SWITCH_TIP)
        if keys.levels:
            wins = self._medals(tuple(pack.levels))
            ui.text(
                _("{won} of {levels} won", won=len(wins), levels=len(keys.levels)),
                cell.right - 240,
                y - 12,
                align="centre",
                max_width=130,
            )
            for place, medal in enumerate(Medal):
                left = cell.right - 292 + 42 * place
                ui.icon("medal", left, y + 14, 19, MEDAL_TINTS[medal])
                ui.text(str(wins.count(medal)), left + 12, y + 14, theme.SMALL, theme.FAINT)
            play, box = partial(self._open_pack, pack.id), Box(cell.right - 170, y - 22, 116, 44)
            button(
                ui, box, f"pack.{pack.id}", _(keys.name), play, theme.GREEN, icon="play", label=_("Levels")
            )

    def _damaged(self, folder: Path, bad: BadFile, ui: UiContext, cell: Box) -> None:
        first, (__, y) = bad.diagnostics[0], cell.centre
        ui.text(
            printable(_("{folder} cannot be read", folder=folder.name)),
            cell.x + 16,
            y - 13,
            19,
            max_width=cell.w - 340,
        )
        cause = str(first._replace(file=Path(first.file).name))
        ui.text(cause, cell.x + 16, y + 14, tint=theme.BAD, max_width=cell.w - 340)
        self._offer_removal(ui, cell, folder.name)

    def _offer_removal(self, ui: UiContext, cell: Box, pack_id: str) -> bool:
        """Returns whether it is asking for confirmation."""
        y = cell.centre[1]
        if self._to_remove != pack_id:
            ask = partial(setattr, self, "_to_remove", pack_id)
            icon_button(ui, (cell.right - 26, y), f"remove.{pack_id}", _("Remove"), "bin", ask)
            return False
        keep, remove = Box(cell.right - 296, y - 22, 280, 44).columns(2, 8)
        button(ui, keep, "keep", _("Keep it"), partial(setattr, self, "_to_remove", ""))
        button(ui, remove, "confirm_remove", _("Remove it"), partial(self._remove, pack_id), theme.RED)
        return True

    def _switch(self, pack: Pack, on: bool) -> None:
        packs_on = self._screen.window.packs_on
        wanted = [one for one in packs_on if one.id != pack.id] + [pack] * on
        try:
            refuse_clashes(wanted)
        except BadFile as bad:
            cause = bad.diagnostics[0].cause
            self._screen.notify(f"{cause[:1].upper()}{cause[1:]}.", True)
        else:
            packs_on[:] = wanted

    def _remove(self, pack_id: str) -> None:
        try:
            packs.remove(pack_id)
        except BadFile as bad:
            self._screen.notify(str(bad.diagnostics[0]), True)
        else:
            self._screen.window.packs_on[:] = [
                one for one in self._screen.window.packs_on if one.id != pack_id
            ]
        self._to_remove = ""
        self.refresh()


def _medals(levels: Sequence[ListedLevel]) -> list[Medal | None]:
    """One for each level that is won."""
    return [win.medal for win in map(best_win, filter(has_won, levels)) if win]
