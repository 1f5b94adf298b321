"""The field in which a valley's seed is typed or drawn at random."""

from collections.abc import Callable
from typing import Any

from mmv_arcade.content.valleys import LONGEST_SEED, clean_seed, random_seed
from mmv_arcade.i18n import _
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import button
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.text_field import TextField

TYPING_PAUSE = 0.4  # seconds without a key before the level is made


class SeedField:
    """A text field and a Random button. Making a valley is slow, so it waits for a pause in typing."""

    def __init__(
        self, screen: Screen[Any], seed: str, changed: Callable[[str], None], on_enter: Action
    ) -> None:
        self._screen, self._changed = screen, changed
        self._field = TextField(seed, LONGEST_SEED, on_enter, self._typed)
        self._typed_at: float | None = None

    def update(self) -> None:
        if self._typed_at is not None and self._screen.world_view.time - self._typed_at >= TYPING_PAUSE:
            self.apply()

    def apply(self) -> None:
        """Pass the seed on now."""
        self._typed_at = None
        self._changed(clean_seed(self._field.text))

    def draw(self, ui: UiContext, row: Box) -> None:
        self._field.draw(ui, row._replace(w=row.w - 126), "seed", _("Seed"))
        button(ui, Box(row.right - 120, row.y, 120, row.h), "random", _("Random"), self._random, icon="dice")

    def _typed(self, text: str) -> None:
        self._typed_at = self._screen.world_view.time

    def _random(self) -> None:
        self._field.replace(random_seed())
        self.apply()
