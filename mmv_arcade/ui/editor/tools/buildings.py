"""The tools that put buildings up, and the one that picks them out and moves them."""

from functools import partial
from typing import Any

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import KeyPath
from mmv_arcade.sim.economy.bulk_orders import STOCK_DAYS
from mmv_arcade.sim.economy.fuel import burn_of, fuels_of
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.editor.document import Workbench
from mmv_arcade.ui.editor.form import Dial
from mmv_arcade.ui.editor.large.reading import kind_of
from mmv_arcade.ui.editor.tools.tool import Stroke, Tool, Ware
from mmv_arcade.ui.render.building_sprites import portrait, sprite_for
from mmv_arcade.ui.render.marks import ghost, outline
from mmv_arcade.ui.render.rows import NOTHING, join
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE
from mmv_arcade.ui.toolkit.quads import Floats


def kind_and_tier(bench: Workbench, entry: KeyPath) -> tuple[BuildingKind | None, int]:
    """Of an entry that may have any mistakes."""
    return kind_of(bench.level.rules, entry[0], bench.text.get(*entry))


def phantom(
    sprites: Sprites, bench: Workbench, kind: BuildingKind, tier: int, at: Tile, fits: bool
) -> Floats:
    figure = ghost(sprites, sprite_for(kind, tier, at, bench.level.ground), at, fits)
    return join([outline(sprites, [at], WHITE if fits else theme.RED), figure])


class Select(Tool):
    name, icon = "Select", "hand"
    advice = "Click a building to change it, or drag it to move it. Drag the land to pan."
    aims_at_buildings = True

    def takes(self, tile: Tile) -> bool:
        return self.bench.text.building_at(tile) is not None

    def finish(self, stroke: Stroke) -> bool:
        bench, start, end = self.bench, stroke[0], stroke[-1]
        entry, moved = bench.text.building_at(start), False
        if objection := self.objection(stroke):
            bench.say(objection, True)
        elif entry:
            moved = bench.edit("the move", lambda text: text.with_key((*entry, "at"), list(end)))
        bench.selected = end if moved else start
        return moved

    def objection(self, stroke: Stroke) -> str:
        """Rules about neighbours are left to the check, since the building is still at its old place."""
        if stroke[0] == stroke[-1]:
            return ""
        refusal = self.bench.check_site(self.bench.level.rules.city, stroke[-1])
        return refusal.message if refusal and refusal.reason in ("terrain", "occupied") else ""

    def marks(self, sprites: Sprites, stroke: Stroke) -> Floats:
        entry = self.bench.text.building_at(stroke[0])
        kind, tier = kind_and_tier(self.bench, entry) if entry else (None, 1)
        if kind is None or stroke[0] == stroke[-1]:
            return super().marks(sprites, stroke)
        return phantom(sprites, self.bench, kind, tier, stroke[-1], not self.objection(stroke))


class _Builder(Tool):
    entries: str  # the list in the file
    advice = "Click to build. What a level starts with is free."
    _tier = 1

    def kinds(self) -> list[BuildingKind]:
        raise NotImplementedError

    def entry(self, kind: BuildingKind, at: Tile) -> dict[str, Any]:
        raise NotImplementedError

    @property
    def tier(self) -> int:
        return min(self._tier, self.bench.level.rules.max_tier)

    @property
    def kind(self) -> BuildingKind:
        assert self.ware
        return self.bench.level.rules.kind(self.ware.id)

    def wares(self) -> list[Ware]:
        return [
            Ware(kind.id, self._label(kind), portrait(kind, self.tier), about=kind.about)
            for kind in self.kinds()
        ]

    def dials(self) -> list[Dial]:
        return [
            Dial(
                "tool.tier",
                "Tier",
                self.tier,
                partial(setattr, self, "_tier"),
                1,
                self.bench.level.rules.max_tier,
            )
        ]

    def finish(self, stroke: Stroke) -> bool:
        if objection := self.objection(stroke):
            self.bench.say(objection, True)
            return False
        entry = self.entry(self.kind, stroke[-1])
        what = f"the {wording.title(self.kind).lower()}"
        return self.bench.edit(what, lambda text: text.with_entries(self.entries, entry))

    def objection(self, stroke: Stroke) -> str:
        refusal = self.bench.check_site(self.kind, stroke[-1])
        return refusal.message if refusal else ""

    def marks(self, sprites: Sprites, stroke: Stroke) -> Floats:
        if not self.on_the_map(stroke[-1]):
            return NOTHING
        return phantom(sprites, self.bench, self.kind, self.tier, stroke[-1], not self.objection(stroke))

    def _label(self, kind: BuildingKind) -> str:
        return kind.name

    def _tier_key(self) -> dict[str, int]:
        return {"tier": self.tier} if self.tier > 1 else {}


class Cities(_Builder):
    name, icon, entries = "Cities", "city", "city"

    def kinds(self) -> list[BuildingKind]:
        return [self.bench.level.rules.city]

    def entry(self, kind: BuildingKind, at: Tile) -> dict[str, Any]:
        return {"at": list(at), **self._tier_key()}


class Plants(_Builder):
    name, icon, entries = "Plants", "plant", "plant"
    advice = f"Click to build. It comes with fuel for {STOCK_DAYS} days; select it to change that."

    def kinds(self) -> list[BuildingKind]:
        return list(self.bench.level.rules.plants.values())

    def entry(self, kind: BuildingKind, at: Tile) -> dict[str, Any]:
        units = min(burn_of(kind) * self.tier * STOCK_DAYS, limits.NUMBER)
        fuel = {"fuel": {fuels_of(kind)[0]: units}} if units and fuels_of(kind) else {}
        return {"kind": kind.id, "at": list(at), **self._tier_key(), **fuel}


class Units(_Builder):
    name, icon, entries = "Units", "home", "unit"

    @property
    def needs_scripts(self) -> bool:
        return not self.kinds()

    def kinds(self) -> list[BuildingKind]:
        return sorted(self.bench.level.rules.units.values(), key=lambda kind: kind.id)

    def dials(self) -> list[Dial]:
        return []

    def entry(self, kind: BuildingKind, at: Tile) -> dict[str, Any]:
        return {"kind": kind.name, "at": list(at)}

    def _label(self, kind: BuildingKind) -> str:
        return wording.title(kind)
