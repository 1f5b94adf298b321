"""A tab of the side panel that edits any key below one of a level's tables, one table at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import islice
from typing import Any

from mmv_arcade.content.editing.edits import LevelText
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import printable, quoted
from mmv_arcade.formats.schema import KeyPath, fold
from mmv_arcade.i18n import N_, _, decimal, listed
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.scenario.level_events import MAX_CHOICES
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.common.portrait import draw_portrait
from mmv_arcade.ui.editor import level_keys
from mmv_arcade.ui.editor.document import EditorDocument, TileRequest
from mmv_arcade.ui.editor.form import Form, Spinner
from mmv_arcade.ui.editor.level_keys import Widget, label_of, node_at, tip_of, usual_value, widget_of
from mmv_arcade.ui.editor.rows import (
    PanelRow,
    button_row,
    caption_row,
    id_of,
    link_row,
    spinner_row,
    switch_row,
    text_row,
)
from mmv_arcade.ui.render.building_sprites import BAKED_TIERS, portrait
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import icon_button
from mmv_arcade.ui.toolkit.layout import Box

LONGEST_LIST = 60_000  # letters: a year of hours
PROMPTS = {"at": N_("Click its tile."), "from": N_("Click one end."), "to": N_("Click the other end.")}
# For each list: the title of one of its entries, and the button that adds one.
ENTRY_NAMES = {
    "event": (N_("Event {number}"), N_("New event")),
    "choice": (N_("Answer {number}"), N_("New answer")),
    "demand": (N_("Change of demand {number}"), N_("New change of demand")),
    "city": (N_("City {number}"), N_("New city")),
    "plant": (N_("Plant {number}"), N_("New plant")),
    "line": (N_("Line {number}"), N_("New line")),
    "break": (N_("Break {number}"), ""),
    "remove": (N_("Remove {number}"), ""),
}
WEATHER_SOURCES = ("climate",), ("file",), ("sun", "wind", "temperature")  # a level takes one of these
DROP_HINTS = {
    "file": N_("Drop an .epw file on the window."),
    "look": N_("Drop a PNG on the window, or pick one."),
}


class KeyBrowser:
    def __init__(self, root: str) -> None:
        self._options: list[str] = []
        self.path: KeyPath = (root,)

    def __call__(self, document: EditorDocument, form: Form) -> Iterator[PanelRow]:
        """The rows of the table that is open. The first is its heading."""
        self._document, self._form = document, form
        while any(
            isinstance(part, int) and self._get(self.path[: n + 1]) is None
            for n, part in enumerate(self.path)
        ):
            self.path = self.path[:-1]  # an undo has taken its entry away
        yield PanelRow(34, self._heading)
        match widget_of(node_at(self.path)):
            case Widget.TABLE:
                yield from self._table()
            case Widget.ENTRIES:
                yield from self._entries()
            case Widget.NAMED:
                yield from self._named()
            case _:
                yield from self._choices()

    def open(self, path: KeyPath) -> None:
        self.path, self._document.tile_request = path, None
        if widget_of(node_at(path)) in (Widget.TEXT, Widget.WORDS):
            self._options = level_keys.options_for(self._document, path)

    def _get(self, path: KeyPath) -> Any:
        return self._document.text.get(*path)

    def _set(self, path: KeyPath, value: object) -> None:
        set_key(self._document, path, value)

    def _heading(self, ui: UiContext, box: Box) -> None:
        path, y, indent = self.path, box.y + 14, 30 * (len(self.path) > 1)
        if indent:
            icon_button(ui, (box.x + 12, y), "back", _("Back"), "back", partial(self.open, path[:-1]))
        words = [label_of(part) for part in path]
        for place, part in enumerate(path[1:]):
            if isinstance(part, int):
                words[place : place + 2] = "", _(ENTRY_NAMES[str(path[place])][0], number=part + 1)
        title = " / ".join([word for word in words if word][-2:])
        ui.text(title, box.x + indent, y, 16, max_width=box.w - indent - 30)
        if indent and self._get(path) is not None:
            icon_button(ui, (box.right - 14, y), "remove_key", _("Remove this"), "bin", self._remove)

    def _remove(self) -> None:
        path = self.path
        self.open(path[:-1])
        self._set(path, None)

    def _table(self) -> Iterator[PanelRow]:
        for key in level_keys.keys_in(self._document, self.path):
            yield self._row((*self.path, key), label_of(key))

    def _row(self, path: KeyPath, label: str) -> PanelRow:
        node, written, id, tip = node_at(path), self._get(path), id_of(path), tip_of(path)
        widget = widget_of(node)
        if widget in (Widget.TABLE, Widget.ENTRIES, Widget.NAMED):
            is_new = written is None and node.get("required")
            action = partial(self._create, path, node["required"]) if is_new else partial(self.open, path)
            return link_row(id, label, _summary(written), action, tip)
        if widget is Widget.TILE:
            return link_row(id, label, _summary(written), partial(self._pick, path), tip, "pin")
        value = usual_value(self._document, path) if written is None else written
        if widget is Widget.NUMBER:
            return spinner_row(self._form, self._spinner(path, label, value))
        if widget is Widget.SWITCH:
            return switch_row(id, label, value is True, partial(self._set, path, value is not True), tip)
        if level_keys.has_options(path):
            return link_row(id, label, _summary(value), partial(self.open, path), tip)
        if path[-1] == "message":
            return PanelRow(60, lambda ui, box: self._form.story(ui, box._replace(h=55), str(value), path))
        return self._typed_row(path, label, value)

    def _spinner(self, path: KeyPath, label: str, value: object) -> Spinner:
        node = node_at(path)
        number = value if isinstance(value, int | float) and abs(value) <= limits.NUMBER else None
        return Spinner(
            id_of(path),
            label,
            number,
            partial(self._set, path),
            int(node.get("minimum", 0)),
            int(node.get("maximum", limits.NUMBER)),
            100 if path[-1] == "money" else 10 ** max(len(str(int(abs(number or 0)))) - 2, 0),
            None if _is_required(path) else partial(self._set, path, None),
            tip_of(path),
            node["type"] == "number",
        )

    def _typed_row(self, path: KeyPath, label: str, value: object) -> PanelRow:
        node = node_at(path)
        is_list, of_numbers = widget_of(node) is Widget.WORDS, node.get("items", {}).get("type") == "number"

        def commit(typed: str) -> None:
            words = [word.strip() for word in typed.split(",") if word.strip()]
            if not typed:
                self._set(path, value if _is_required(path) else None)
            elif not of_numbers:
                self._set(path, words if is_list else typed)
            elif wrong := [word for word in words if not re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?", word)]:
                self._document.notify(
                    _(
                        "{label} takes numbers with commas between, not {typed}.",
                        label=label,
                        typed=quoted(wrong[0]),
                    ),
                    True,
                )
            else:
                self._set(path, [float(word) if "." in word else int(word) for word in words])

        text = ", ".join(map(str, value)) if isinstance(value, list) else str(value or "")
        return text_row(
            self._form, id_of(path), label, text, commit, LONGEST_LIST if is_list else limits.NAME * 2
        )

    def _choices(self) -> Iterator[PanelRow]:
        """The page of a key that is set by a click on one of its options."""
        path, written = self.path, self._get(self.path)
        if path[-1] == "look" and widget_of(node_at(path)) is Widget.WORDS:
            if kind := self._document.level.rules.kinds.get(fold(path[-2])):
                yield PanelRow(84, partial(_portraits, kind))
            yield self._typed_row(path, _("By tier"), written)
            yield caption_row(DROP_HINTS["look"])
        elif path[-1] == "file":
            yield caption_row(DROP_HINTS["file"])
        elif not self._options:
            yield caption_row(_("Give an answer an id first."))
        for option in self._options:
            is_chosen = isinstance(written, str) and fold(written) == fold(option)
            choose, icon = partial(self._choose, option), "check" if is_chosen else "next"
            yield link_row(f"option.{option}", printable(option), _("Chosen") * is_chosen, choose, icon=icon)

    def _choose(self, option: str) -> None:
        self._set(self.path, option)
        if self.path[-1] != "look":  # which stays open, to show the picture
            self.open(self.path[:-1])

    def _named(self) -> Iterator[PanelRow]:
        units = self._document.level.rules.units if self.path[-1] == "unit" else {}
        for name in level_keys.names_in(self._document, self.path):
            label = wording.title(units[name]) if name in units else wording.humanize(name)
            yield self._row((*self.path, name), printable(label))
        if self.path in (("rules", "plant"), ("rules", "fuel"), ("rules", "line")):
            yield text_row(self._form, "new_kind", _("New kind"), "", self._add_kind, limits.NAME)

    def _add_kind(self, name: str) -> None:
        name = fold(name).replace(" ", "_")
        if name and name not in level_keys.names_in(self._document, self.path):
            self._set((*self.path, name, "new"), True)
        if name:
            self.open((*self.path, name))

    def _entries(self) -> Iterator[PanelRow]:
        path, (title, add) = self.path, ENTRY_NAMES[str(self.path[-1])]
        entries = written if isinstance(written := self._get(path), list) else []
        new, node = (*path, len(entries)), node_at((*path, 0))
        if path[-1] in ("break", "remove"):
            yield button_row("add", _("A plant"), partial(self._create, new, ["at"]))
            if self._document.level.rules.live_grid:
                yield button_row("add_line", _("A line"), partial(self._create, new, ["from", "to"]))
        elif path[-1] != "choice" or len(entries) < MAX_CHOICES:
            yield button_row("add", add, partial(self._create, new, node.get("required", [])))
        for index, entry in enumerate(entries):
            label = _(title, number=index + 1)
            yield link_row(
                id_of((*path, index)), label, _entry_summary(entry), partial(self.open, (*path, index))
            )

    def _pick(self, path: KeyPath) -> None:
        prompt = PROMPTS.get(str(path[-1]), PROMPTS["at"])
        can_be_off = not _is_required(path) and path[-3:-2] not in (("break",), ("remove",))
        old = self._get(path) if can_be_off else None
        self._document.tile_request = TileRequest(
            _("{prompt} The same one again turns it off.", prompt=prompt) if old else prompt,
            lambda tile: self._set(path, None if list(tile) == old else list(tile)),
        )

    def _create(
        self, path: KeyPath, keys: Sequence[str], tiles: Mapping[str, list[int]] | None = None
    ) -> None:
        """Add a table or an entry with these keys, once the designer has clicked each tile among them."""
        document, tiles = self._document, tiles or {}
        if key := next((key for key in keys if key in PROMPTS and key not in tiles), None):
            document.tile_request = TileRequest(
                PROMPTS[key], lambda tile: self._create(path, keys, {**tiles, key: list(tile)})
            )
            return
        entry = {key: tiles.get(key) or self._first_value((*path, key)) for key in keys}

        def change(text: LevelText) -> LevelText:
            if isinstance(path[-1], str):
                return text.with_key(path, entry)
            text = text.with_entry(path[:-1], {"day": 2} if path[-2] == "event" else entry)
            return (
                text.with_entry(path[:-1], {"label": _("Answer {number}", number=2)})
                if path[-2:] == ("choice", 0)
                else text
            )

        if document.edit(N_("the addition"), change):
            self.open(path)

    def _first_value(self, path: KeyPath) -> object:
        if path[-1] == "kind":
            return next(iter(level_keys.options_for(self._document, path)))
        return 150 if path[-1] == "percent" else _("Answer {number}", number=int(path[-2]) + 1)


def set_key(document: EditorDocument, path: KeyPath, value: object) -> None:
    """Set a key, or remove it with None. One source of weather takes the place of the others."""

    def change(text: LevelText) -> LevelText:
        if value is None:
            return text.pruned(path)
        text = text.with_key(path, value)
        others = (
            key for keys in WEATHER_SOURCES if path[0] == "weather" and path[1] not in keys for key in keys
        )
        return reduce(lambda text, key: text.with_key(("weather", key), None), others, text)

    document.edit(
        N_("the removal") if value is None else N_("the change of {label}", label=label_of(path[-1]).lower()),
        change,
    )


def _portraits(kind: BuildingKind, ui: UiContext, box: Box) -> None:
    for tier, cell in enumerate(box._replace(h=78).columns(BAKED_TIERS, 6), 1):
        ui.box(cell, theme.MEADOW, 10)
        draw_portrait(ui, portrait(kind, tier), cell.inset(4))


def _is_required(path: KeyPath) -> bool:
    return path[-1] in node_at(path[:-1]).get("required", ())


def _summary(value: object) -> str:
    if isinstance(value, dict):
        return printable(listed([label_of(key).lower() for key in islice(value, 6)], ","))
    if isinstance(value, list) and any(isinstance(one, dict) for one in value):
        return decimal(len(value))
    return printable(", ".join(map(str, value[:6])) if isinstance(value, list) else str(value or "")[:100])


def _entry_summary(entry: object) -> str:
    if not isinstance(entry, dict):
        return "?"
    shown = ("label", "name", "kind", "at", "from", "to", "message")
    parts = [_("Day {day}", day=entry["day"])] if "day" in entry else []
    parts += [_("{amount}%", amount=entry["percent"])] if "percent" in entry else []
    return printable(
        " ".join(", ".join([*parts, *(str(entry[key])[:80] for key in shown if key in entry)]).split())
    )
