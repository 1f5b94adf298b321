"""The contents of the side panel: the level's properties, its goal, its bans, or one building."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from mmv_arcade.content.editing.edits import LevelText
from mmv_arcade.content.level_tables import GoalTable
from mmv_arcade.content.rulesets import load_ruleset, ruleset_names
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import KeyPath
from mmv_arcade.sim.economy.fuel import fuels_of
from mmv_arcade.sim.kinds import BuildingKind, Group
from mmv_arcade.sim.town.units import ScriptUnit
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.common.portrait import draw_portrait
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.editor.form import LINE, Form, Spinner
from mmv_arcade.ui.editor.tools.buildings import kind_and_tier
from mmv_arcade.ui.render.building_sprites import portrait
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import button, icon_button, switch
from mmv_arcade.ui.toolkit.layout import Box

# Each key of the goal, with its label, minimum and step.
GOALS = {
    "cities_powered": ("Cities lit", 1, 1),
    "level": ("Rank reached", 2, 1),
    "money": ("Money banked", 0, 1000),
    "income": ("Income a day", 0, 100),
    "donated": ("Donated", 0, 500),
    "max_penalty": ("Most penalty", 0, 10),
    "hold_days": ("Days to hold", 1, 1),
    "deadline_days": ("Deadline, days", 1, 1),
}


class PanelRow(NamedTuple):
    height: float
    draw: Callable[[UiContext, Box], object]


TabContent = Callable[[EditorDocument, Form], Iterator[PanelRow]]


def name_and_story(document: EditorDocument, form: Form) -> Iterator[PanelRow]:
    level = document.level
    rename = partial(document.set, "the name", ("name",))
    yield PanelRow(
        42,
        lambda ui, box: form.text(ui, box._replace(h=LINE), "name", "Name", level.name, rename, limits.NAME),
    )
    yield PanelRow(80, lambda ui, box: form.story(ui, box._replace(h=72), level.description))


def about(document: EditorDocument, form: Form) -> Iterator[PanelRow]:
    level = document.level
    yield from name_and_story(document, form)
    for name, path, value, least, most, step, tip in (
        ("Start money", ("start", "money"), level.money, 0, limits.NUMBER, 500, ""),
        ("Highest tier", ("rules", "max_tier"), level.rules.max_tier, 1, limits.TIER, 1, ""),
        (
            "Scenery",
            ("seed",),
            level.seed,
            -limits.NUMBER,
            limits.NUMBER,
            1,
            "Moves the trees and the sheep.",
        ),
    ):
        set_value = partial(document.set, f"the {name.lower()}", path)
        yield _spinner_row(form, Spinner(_id_of(path), name, value, set_value, least, most, step, tip=tip))
    yield PanelRow(38, partial(_rulesets, document))


def goal(document: EditorDocument, form: Form) -> Iterator[PanelRow]:
    """The rows of the goal tab. A town's own globals come first."""
    script = document.level.rules.script
    for name, holder in script.globals.items():
        spelt = script.spelt(name)
        for key, label in (
            ("globals", wording.humanize(spelt)),
            ("max_globals", f"Most {wording.humanize(spelt).lower()}"),
        ):
            if holder.shown or document.text.get("goal", key, spelt) is not None:
                yield _spinner_row(form, _goal_spinner(document, label, (key, spelt), 0)._replace(step=10))
    for key, (label, least, step) in GOALS.items():
        tip = GoalTable.model_fields[key].description or ""
        yield _spinner_row(form, _goal_spinner(document, label, (key,), least)._replace(step=step, tip=tip))


def bans(document: EditorDocument, _: Form) -> Iterator[PanelRow]:
    rules = document.level.rules
    yield PanelRow(
        26, lambda ui, box: ui.text("What the shop sells", box.x, box.y + 10, theme.SMALL, theme.FAINT)
    )
    kinds: list[BuildingKind] = [rules.city, *rules.plants.values()]
    for kind in kinds:
        yield PanelRow(40, partial(_on_sale, document, kind))


def building(document: EditorDocument, form: Form, at: Tile) -> Iterator[PanelRow]:
    entry = document.text.building_at(at)
    assert entry
    kind, tier = kind_and_tier(document, entry)

    def heading(ui: UiContext, box: Box) -> None:
        ui.box(picture := Box(box.x, box.y, 56, 56), theme.MEADOW, 10)
        if kind:
            draw_portrait(ui, portrait(kind, tier), picture.inset(4))
        ui.text(
            wording.title(kind) if kind else "Unknown kind", box.x + 68, box.y + 16, 18, max_width=box.w - 100
        )
        ui.text(f"at [{at.x}, {at.y}]", box.x + 68, box.y + 40, tint=theme.FAINT, max_width=box.w - 68)
        icon_button(
            ui,
            (box.right - 12, box.y + 14),
            "close",
            "Close",
            "close",
            partial(setattr, document, "selected", None),
        )

    yield PanelRow(66, heading)
    remove = partial(document.remove, at)
    yield PanelRow(
        48, lambda ui, box: button(ui, box._replace(h=40), "remove", "Remove", remove, theme.RED, icon="bin")
    )
    if kind and kind.tiered:
        set_value = partial(document.set, "the tier", (*entry, "tier"))
        yield _spinner_row(
            form, Spinner("building.tier", "Tier", tier, set_value, 1, document.level.rules.max_tier)
        )
    for fuel in fuels_of(kind) if kind else ():
        yield _spinner_row(
            form,
            _stock(document, f"{wording.fuel_name(fuel)} held", (*entry, "fuel", fuel), 0, limits.NUMBER),
        )
    unit = kind.get(ScriptUnit) if kind else None
    for name, holder in unit.definition.bins.items() if unit else ():
        spelt = document.level.rules.script.spelt(name)
        path = (*entry, "bins", spelt)
        yield _spinner_row(
            form, _stock(document, wording.humanize(spelt), path, holder.start, holder.capacity or 0)
        )


def _id_of(path: KeyPath) -> str:
    """The widget id of the field that edits this key."""
    return ".".join(map(str, path)).lower()


def _spinner_row(form: Form, spinner: Spinner) -> PanelRow:
    def draw(ui: UiContext, box: Box) -> None:
        ui.hit_region(
            box._replace(w=box.w - 160), f"{spinner.id}.about", f"About {spinner.name}", tip=spinner.tip
        )
        tint = theme.FAINT if spinner.value is None else theme.INK
        ui.text(spinner.name, box.x, box.y + 15, tint=tint, max_width=box.w - 162)
        form.spinner(ui, Box(box.right - 156, box.y, 156, 32), spinner)

    return PanelRow(37, draw)


def _stock(document: EditorDocument, label: str, path: KeyPath, default: int, most: int) -> Spinner:
    held = document.text.number(*path)
    return Spinner(
        _id_of(path),
        label,
        default if held is None else held,
        partial(document.set, "the stock", path),
        0,
        most,
    )


def _goal_spinner(document: EditorDocument, label: str, key: KeyPath, least: int) -> Spinner:
    def switched_off(text: LevelText) -> LevelText:
        """Remove this key, and the whole goal if it is then empty, since that would be won at once."""
        text = text.with_key(("goal", *key), None)
        emptied = isinstance(left := text.get("goal"), dict) and all(value == {} for value in left.values())
        return text.without(("goal",)) if emptied else text

    now, set_value = document.text.number("goal", *key), partial(document.set, "the goal", ("goal", *key))
    switch_off = partial(document.edit, "the goal", switched_off)
    return Spinner(_id_of(("goal", *key)), label, now, set_value, least, switch_off=switch_off)


def _rulesets(document: EditorDocument, ui: UiContext, box: Box) -> None:
    ui.text("Ruleset", box.x, box.y + 16)
    names = ruleset_names()
    for cell, name in zip(Box(box.right - 216, box.y, 216, 36).columns(len(names), 4), names, strict=True):
        tint = theme.BLUE if load_ruleset(name).text == document.level.ruleset_text else theme.TRACK
        button(
            ui,
            cell,
            f"ruleset.{name}",
            name.title(),
            partial(document.set, "the ruleset", ("ruleset",), name),
            tint,
            size=14,
        )


def _on_sale(document: EditorDocument, kind: BuildingKind, ui: UiContext, box: Box) -> None:
    path = ("rules", "city") if kind.group is Group.CITY else ("rules", "plant", kind.id)
    # Every ruleset sells all its kinds, so lifting a ban takes its key out again.
    toggle = partial(document.set, "the ban", (*path, "buildable"), False if kind.buildable else None)
    draw_portrait(ui, portrait(kind, 1), Box(box.x, box.y, 40, 35), grey=not kind.buildable)
    switch(
        ui,
        Box(box.x + 50, box.y, box.w - 50, 36),
        f"on_sale.{kind.id}",
        wording.title(kind),
        kind.buildable,
        toggle,
    )
