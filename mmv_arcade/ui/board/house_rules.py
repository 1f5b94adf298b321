"""The widgets for choosing the preset, the house rules and the teams."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from mmv_arcade.sim.board.rules import PRESETS, SEATS, HouseRules
from mmv_arcade.ui.board.wording import HOUSE_RULES
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import button, switch
from mmv_arcade.ui.toolkit.layout import Column

PRESET_TIPS = {
    "classic": "Mostly luck: about 3 choices each.",
    "strategist": "Skill counts: about 21 choices each.",
}


def house_rules(
    ui: UiContext,
    column: Column,
    house: HouseRules,
    names: Sequence[str],
    choose: Callable[[HouseRules], object],
) -> None:
    def change(rule: str, value: Any) -> None:
        choose(house._replace(**{rule: value}))

    for cell, (name, preset) in zip(column.row(42, 6).columns(len(PRESETS), 8), PRESETS.items(), strict=True):
        tint = theme.PURPLE if preset[:2] == house[:2] else theme.TRACK
        action = partial(choose, preset._replace(partner=house.partner))
        button(ui, cell, f"preset.{name}", name.capitalize(), action, tint, size=16, tip=PRESET_TIPS[name])
    for key, (name, tip) in HOUSE_RULES.items():
        on = bool(getattr(house, key))
        flipped = (None if on else SEATS[2]) if key == "partner" else not on
        switch(ui, column.row(34), f"house_rule.{key}", name, on, partial(change, key, flipped), tip)
    row = column.row(38)
    for cell, seat in zip(row.columns(3, 6), SEATS[1:], strict=True) if house.partner else ():
        label, tint = f"{names[0]} + {names[seat - 1]}", theme.TEAL if seat == house.partner else theme.TRACK
        pair = partial(change, "partner", seat)
        button(ui, cell, f"team_with.{seat}", f"Team with {seat}", pair, tint, label=label, size=theme.SMALL)
