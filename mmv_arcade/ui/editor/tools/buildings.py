"""The tools that place buildings, and the one that selects and moves them."""

from functools import partial
from typing import Any

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import KeyPath
from mmv_arcade.sim.economy.bulk_orders import STOCK_DAYS
from mmv_arcade.sim.economy.fuel import burn_of, fuels_of
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.editor.form import Spinner
from mmv_arcade.ui.editor.large.reading import kind_of
from mmv_arcade.ui.editor.tools.tool import PaletteItem, Stroke, Tool
from mmv_arcade.ui.render.building_sprites import portrait, sprite_for
from mmv_arcade.ui.render.marks import ghost, outline
from mmv_arcade.ui.render.rows import NO_ROWS, join
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE
from mmv_arcade.ui.toolkit.quads import Floats


def kind_and_tier(document: EditorDocument, entry: KeyPath) -> tuple[BuildingKind | None, int]:
    """The kind and tier of an entry, which may have any mistakes."""
    return kind_of(document.level.rules, entry[0], document.text.get(*entry))


def ghost_building(
    sprites: Sprites, document: EditorDocument, kind: BuildingKind, tier: int, at: Tile, fits: bool
) -> Floats:
    preview = ghost(sprites, sprite_for(kind, tier, at, document.level.ground), at, fits)
    return join([outline(sprites, [at], WHITE if fits else theme.RED), preview])


class SelectTool(Tool):
    name, icon = "Select", "hand"
    help_text = "Click a building to change it, or drag it to move it. Drag the land to pan."
    aims_at_buildings = True

    def begins_stroke(self, tile: Tile) -> bool:
        return self.document.text.building_at(tile) is not None

    def finish(self, stroke: Stroke) -> bool:
        document, start, end = self.document, stroke[0], stroke[-1]
        entry, moved = document.text.building_at(start), False
        if refusal_text := self.refusal_text(stroke):
            document.notify(refusal_text, True)
        elif entry:
            moved = document.edit("the move", lambda text: text.with_key((*entry, "at"), list(end)))
        document.selected = end if moved else start
        return moved

    def refusal_text(self, stroke: Stroke) -> str:
        """Why the move is refused. The check handles neighbour rules, as the building is still there."""
        if stroke[0] == stroke[-1]:
            return ""
        refusal = self.document.check_site(self.document.level.rules.city, stroke[-1])
        return refusal.message if refusal and refusal.reason in ("terrain", "occupied") else ""

    def marks(self, sprites: Sprites, stroke: Stroke) -> Floats:
        entry = self.document.text.building_at(stroke[0])
        kind, tier = kind_and_tier(self.document, entry) if entry else (None, 1)
        if kind is None or stroke[0] == stroke[-1]:
            return super().marks(sprites, stroke)
        return ghost_building(sprites, self.document, kind, tier, stroke[-1], not self.refusal_text(stroke))


class _BuildingTool(Tool):
    entries: str  # the list in the file
    help_text = "Click to build. What a level starts with is free."
    _tier = 1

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
                "Tier",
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
        what = f"the {wording.title(self.kind).lower()}"
        return self.document.edit(what, lambda text: text.with_entries(self.entries, entry))

    def refusal_text(self, stroke: Stroke) -> str:
        refusal = self.document.check_site(self.kind, stroke[-1])
        return refusal.message if refusal else ""

    def marks(self, sprites: Sprites, stroke: Stroke) -> Floats:
        if not self.on_the_map(stroke[-1]):
            return NO_ROWS
        return ghost_building(
            sprites, self.document, self.kind, self.tier, stroke[-1], not self.refusal_text(stroke)
        )

    def _label(self, kind: BuildingKind) -> str:
        return kind.name

    def _tier_key(self) -> dict[str, int]:
        return {"tier": self.tier} if self.tier > 1 else {}


class CityTool(_BuildingTool):
    name, icon, entries = "Cities", "city", "city"

    def kinds(self) -> list[BuildingKind]:
        return [self.document.level.rules.city]

    def entry(self, kind: BuildingKind, at: Tile) -> dict[str, Any]:
        return {"at": list(at), **self._tier_key()}


class PlantTool(_BuildingTool):
    name, icon, entries = "Plants", "plant", "plant"
    help_text = f"Click to build. It comes with fuel for {STOCK_DAYS} days; select it to change that."

    def kinds(self) -> list[BuildingKind]:
        return list(self.document.level.rules.plants.values())

    def entry(self, kind: BuildingKind, at: Tile) -> dict[str, Any]:
        units = min(burn_of(kind) * self.tier * STOCK_DAYS, limits.NUMBER)
        fuel = {"fuel": {fuels_of(kind)[0]: units}} if units and fuels_of(kind) else {}
        return {"kind": kind.id, "at": list(at), **self._tier_key(), **fuel}


class UnitTool(_BuildingTool):
    name, icon, entries = "Units", "home", "unit"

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
