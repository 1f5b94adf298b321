"""The tools that place buildings, and the one that selects and moves them."""

from functools import partial
from typing import Any

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import KeyPath
from mmv_arcade.i18n import N_, _, ngettext
from mmv_arcade.sim.economy.bulk_orders import STOCK_DAYS
from mmv_arcade.sim.economy.fuel import burn_of, fuels_of
from mmv_arcade.sim.grid.components import MAX_MW, CityLoad, Profile
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.rules import MILLI
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.editor.document import EditorDocument, edit_of
from mmv_arcade.ui.editor.entry_kinds import kind_of, sprite_of
from mmv_arcade.ui.editor.form import Spinner
from mmv_arcade.ui.editor.line_routes import straight
from mmv_arcade.ui.editor.rows import OPTION_NAMES
from mmv_arcade.ui.editor.tools.tool import PaletteItem, Stroke, Tool
from mmv_arcade.ui.grid.popups import PROFILES
from mmv_arcade.ui.render.building_sprites import grid_city_sprite, portrait
from mmv_arcade.ui.render.effects.cables import planned
from mmv_arcade.ui.render.marks import ghost, outline
from mmv_arcade.ui.render.rows import NO_ROWS, join
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE
from mmv_arcade.ui.toolkit.quads import Floats

SUBSTATION_SPRITE = "substation-1-0"


def kind_and_tier(document: EditorDocument, entry: KeyPath) -> tuple[BuildingKind | None, int]:
    """The kind and tier of an entry, which may have any mistakes."""
    return kind_of(document.level.rules, entry[-2], document.text.get(*entry))


def sprite_on(document: EditorDocument, source: Tile, at: Tile) -> str | None:
    """The sprite that what stands on `source` would have on `at`."""
    level, text = document.level, document.text
    if entry := text.building_at(source):
        return sprite_of(level.rules, entry[-2], text.get(*entry), at, level.ground)
    return SUBSTATION_SPRITE if text.lines_at(source) else None


def ghost_building(sprites: Sprites, sprite: str, at: Tile, fits: bool) -> Floats:
    return join([outline(sprites, [at], WHITE if fits else theme.RED), ghost(sprites, sprite, at, fits)])


class SelectTool(Tool):
    name, icon, command = N_("Select"), "hand", "tool_select"
    help_text = N_("Click a building to change it, or drag it to move it. Drag the land to pan.")
    aims_at_buildings = True

    def begins_stroke(self, tile: Tile) -> bool:
        return self.document.text.is_built(tile)

    def finish(self, stroke: Stroke) -> bool:
        document, start, end = self.document, stroke[0], stroke[-1]
        moved = False
        if refusal_text := self.refusal_text(stroke):
            document.notify(refusal_text, True)
        else:
            moved = document.edit(N_("the move"), lambda text: text.moved(start, end))
        document.selected = end if moved else start
        return moved

    def refusal_text(self, stroke: Stroke) -> str:
        """Why the move is refused. The check handles neighbour rules, as the building is still there."""
        if stroke[0] == stroke[-1]:
            return ""
        refusal = self.document.check_site(self.document.level.rules.city, stroke[-1])
        return refusal.message if refusal and refusal.reason in ("terrain", "occupied") else ""

    def marks(self, sprites: Sprites, stroke: Stroke) -> Floats:
        start, end = stroke[0], stroke[-1]
        if start == end or not (sprite := sprite_on(self.document, start, end)):
            return super().marks(sprites, stroke)
        fits, lines = not self.refusal_text(stroke), self.document.text.lines_at(start)
        far_ends = [at for ends in lines.values() for at in ends if at not in (start, end)]
        spans = [span for at in far_ends for span in straight(at, end)]
        dashes = planned(sprites, spans, self.zoom, theme.BLUE if fits else theme.RED) if spans else NO_ROWS
        return join([dashes, ghost_building(sprites, sprite, end, fits)])


class _BuildingTool(Tool):
    entries: str  # the list in the file
    _tier = 1

    @property
    def help_text(self) -> str:
        return _("Click to build. What a level starts with is free.")

    def kinds(self) -> list[BuildingKind]:
        raise NotImplementedError

    def entry(self, kind: BuildingKind, at: Tile) -> dict[str, Any]:
        raise NotImplementedError

    @property
    def tier(self) -> int:
        return min(self._tier, self.document.level.rules.max_tier)

    @property
    def kind(self) -> BuildingKind:
        assert self.item
        return self.document.level.rules.kind(self.item.id)

    def palette_items(self) -> list[PaletteItem]:
        return [
            PaletteItem(kind.id, self._label(kind), portrait(kind, self.tier), about=kind.about)
            for kind in self.kinds()
        ]

    def spinners(self) -> list[Spinner]:
        return [
            Spinner(
                "tool.tier",
                _("Tier"),
                self.tier,
                partial(setattr, self, "_tier"),
                1,
                self.document.level.rules.max_tier,
            )
        ]

    def finish(self, stroke: Stroke) -> bool:
        if refusal_text := self.refusal_text(stroke):
            self.document.notify(refusal_text, True)
            return False
        entry = self.entry(self.kind, stroke[-1])
        what = edit_of(wording.title(self.kind))
        return self.document.edit(what, lambda text: text.with_entries(self.entries, entry))

    def refusal_text(self, stroke: Stroke) -> str:
        refusal = self.document.check_site(self.kind, stroke[-1])
        return refusal.message if refusal else ""

    def marks(self, sprites: Sprites, stroke: Stroke) -> Floats:
        if not self.on_the_map(stroke[-1]):
            return NO_ROWS
        level, at = self.document.level, stroke[-1]
        sprite = sprite_of(level.rules, self.entries, self.entry(self.kind, at), at, level.ground)
        return ghost_building(sprites, sprite, at, not self.refusal_text(stroke)) if sprite else NO_ROWS

    def _label(self, kind: BuildingKind) -> str:
        return _(kind.name)

    def _tier_key(self) -> dict[str, int]:
        return {"tier": self.tier} if self.tier > 1 else {}


class CityTool(_BuildingTool):
    name, icon, command, entries = N_("Cities"), "city", "tool_cities", "city"

    @property
    def applies(self) -> bool:
        return not self.document.level.rules.live_grid

    def kinds(self) -> list[BuildingKind]:
        return [self.document.level.rules.city]

    def entry(self, kind: BuildingKind, at: Tile) -> dict[str, Any]:
        return {"at": list(at), **self._tier_key()}


class GridCityTool(_BuildingTool):
    """On the live grid a city has a demand and a profile, in place of a tier."""

    name, icon, command, entries = N_("Cities"), "city", "tool_cities", "city"
    _demand: float | None = None

    @property
    def applies(self) -> bool:
        rules = self.document.level.rules
        return rules.live_grid and not rules.is_town  # a town's load is its units'

    @property
    def kind(self) -> BuildingKind:
        return self.document.level.rules.city

    @property
    def demand(self) -> float:
        return self.kind[CityLoad].demand if self._demand is None else self._demand

    def palette_items(self) -> list[PaletteItem]:
        return [
            PaletteItem(
                profile.value,
                OPTION_NAMES[profile],
                grid_city_sprite(self.kind, profile, self.demand * MILLI, Tile(0, 0)),
                about=PROFILES[profile],
            )
            for profile in Profile
        ]

    def spinners(self) -> list[Spinner]:
        set_value = partial(setattr, self, "_demand")
        return [Spinner("tool.demand", _("Mean MW"), self.demand, set_value, 0, MAX_MW, fractions=True)]

    def entry(self, kind: BuildingKind, at: Tile) -> dict[str, Any]:
        assert self.item
        return {"at": list(at), "demand": self.demand, "profile": self.item.id}


class PlantTool(_BuildingTool):
    name, icon, command, entries = N_("Plants"), "plant", "tool_plants", "plant"

    @property
    def help_text(self) -> str:
        if self.document.level.rules.live_grid:
            return _("Click to build. It gives no power until a line joins it to a city.")
        return ngettext(
            "Click to build. It comes with fuel for {n} day; select it to change that.",
            "Click to build. It comes with fuel for {n} days; select it to change that.",
            STOCK_DAYS,
        )

    def kinds(self) -> list[BuildingKind]:
        return list(self.document.level.rules.plants.values())

    def entry(self, kind: BuildingKind, at: Tile) -> dict[str, Any]:
        units = min(burn_of(kind) * self.tier * STOCK_DAYS, limits.NUMBER)
        units *= not self.document.level.rules.live_grid  # where it buys its own
        fuel = {"fuel": {fuels_of(kind)[0]: units}} if units and fuels_of(kind) else {}
        return {"kind": kind.id, "at": list(at), **self._tier_key(), **fuel}


class UnitTool(_BuildingTool):
    name, icon, command, entries = N_("Units"), "home", "tool_units", "unit"

    @property
    def applies(self) -> bool:
        return self.document.level.rules.runs_scripts

    @property
    def needs_scripts(self) -> bool:
        return not self.kinds()

    def kinds(self) -> list[BuildingKind]:
        return sorted(self.document.level.rules.units.values(), key=lambda kind: kind.id)

    def spinners(self) -> list[Spinner]:
        return []

    def entry(self, kind: BuildingKind, at: Tile) -> dict[str, Any]:
        return {"kind": kind.name, "at": list(at)}

    def _label(self, kind: BuildingKind) -> str:
        return wording.title(kind)
