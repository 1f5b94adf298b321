"""The tools that paint rectangles: roads and pipes, zones and deposits."""

from functools import partial
from typing import Any

from mmv_arcade.content.editing.area import Area
from mmv_arcade.formats.schema import fold
from mmv_arcade.i18n import N_, _
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.editor.document import EditorDocument, edit_of
from mmv_arcade.ui.editor.form import Spinner
from mmv_arcade.ui.editor.tools.tool import PaletteItem, Stroke, Tool
from mmv_arcade.ui.game.brushes import legs, network_icon
from mmv_arcade.ui.render.marks import tint_tiles
from mmv_arcade.ui.render.rows import NO_ROWS
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.render.town.paving import is_pipe, zone_tint
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.quads import Floats

MAP = "map "  # before a map's name, which a zone may share


class _AreaTool(Tool):
    sound = "pave"

    @property
    def applies(self) -> bool:
        return self.document.level.rules.runs_scripts

    @property
    def needs_scripts(self) -> bool:
        return not self.palette_items()

    def areas(self, stroke: Stroke) -> list[Area]:
        return [area] if (area := self.clipped(stroke[0], stroke[-1])) else []

    def keys(self, item: PaletteItem) -> dict[str, Any]:
        raise NotImplementedError

    def finish(self, stroke: Stroke) -> bool:
        assert self.item
        entries = [{**self.keys(self.item), **area.corners} for area in self.areas(stroke)]
        return self.document.edit(edit_of(self.item.name), lambda text: text.with_entries("paint", *entries))

    def marks(self, sprites: Sprites, stroke: Stroke) -> Floats:
        assert self.item
        return tint_tiles(sprites, self.mask_of(self.areas(stroke)), self.item.tint)


class RoadTool(_AreaTool):
    name, icon, command = N_("Roads"), "road", "tool_roads"
    help_text = N_("Drag to lay it. It runs the longer way first, and then turns.")

    def palette_items(self) -> list[PaletteItem]:
        script, items = self.document.level.rules.script, []
        for name in sorted(script.networks, key=partial(is_pipe, script)):
            icon, tint = network_icon(script, name)
            items.append(PaletteItem(name, wording.humanize(script.display_name(name)), icon=icon, tint=tint))
        return items

    def areas(self, stroke: Stroke) -> list[Area]:
        return [area for leg in legs(stroke[0], stroke[-1]) if (area := self.clipped(*leg))]

    def keys(self, item: PaletteItem) -> dict[str, Any]:
        return {"network": self.document.level.rules.script.display_name(item.id)}


class ZoneTool(_AreaTool):
    name, icon, command = N_("Zones"), "zone", "tool_zones"
    help_text = N_("Drag a rectangle: a zone, or an amount of what lies in the ground.")

    def __init__(self, document: EditorDocument) -> None:
        super().__init__(document)
        self._amounts: dict[str, int] = {}
        self._overlay: tuple[object, Floats] = None, NO_ROWS

    def palette_items(self) -> list[PaletteItem]:
        script = self.document.level.rules.script
        zones = [
            PaletteItem(
                name,
                wording.humanize(script.display_name(name)),
                "",
                "zone",
                zone_tint(script, name),
                zone.about,
            )
            for name, zone in script.zones.items()
        ]
        # Those that start empty and stay put are deposits, which only a level can fill.
        maps = sorted(script.maps.items(), key=lambda item: any((item[1].start, item[1].on, item[1].diffuse)))
        return zones + [
            PaletteItem(
                MAP + name, wording.humanize(script.display_name(name)), icon="layers", tint=theme.PURPLE
            )
            for name, _ in maps
        ]

    def spinners(self) -> list[Spinner]:
        if not (name := self._map):
            return []
        most = self.document.level.rules.script.maps[name].capacity
        amount = min(self._amounts.get(name, most), most)
        return [
            Spinner(
                "tool.amount",
                _("Amount"),
                amount,
                lambda new: self._amounts.update({name: new}),
                0,
                most,
                max(most // 10, 1),
            )
        ]

    def keys(self, item: PaletteItem) -> dict[str, Any]:
        script = self.document.level.rules.script
        if self._map:
            return {"map": script.display_name(self._map), "value": self.spinners()[0].value}
        return {"zone": script.display_name(item.id)}

    def overlay(self, sprites: Sprites) -> Floats:
        """Tint the tiles where the chosen map has been painted, since most maps are invisible."""
        if not self._map:
            return NO_ROWS
        if self._overlay[0] != (key := (self.document.revision, self._map)):
            entries, painted = self.document.text.entries, self.mask_of([])
            default = self.document.level.rules.script.maps[self._map].start
            for paint, area in zip(
                entries.values[entries.paints], entries.areas[entries.paints], strict=True
            ):
                if "map" in paint and fold(paint["map"]) == self._map:
                    painted[Area(*area.tolist()).slices] = paint.get("value") != default
            self._overlay = key, tint_tiles(sprites, painted, theme.PURPLE)
        return self._overlay[1]

    @property
    def _map(self) -> str:
        return self.item.id.removeprefix(MAP) if self.item and self.item.id.startswith(MAP) else ""
