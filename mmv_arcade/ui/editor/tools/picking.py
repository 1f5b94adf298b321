"""The tool that is in hand while the side panel waits for a tile."""

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.i18n import N_, _
from mmv_arcade.sim.buildings.siting import NO_GROUND
from mmv_arcade.ui.editor.tools.tool import Stroke, Tool


class PickTool(Tool):
    name, icon, command, sound = N_("Pick a tile"), "pin", "", "click"
    aims_at_buildings = True

    @property
    def help_text(self) -> str:
        return (
            _("{prompt} Escape cancels.", prompt=request.prompt)
            if (request := self.document.tile_request)
            else ""
        )

    def begins_stroke(self, tile: Tile) -> bool:
        return self.on_the_map(tile)

    def finish(self, stroke: Stroke) -> bool:
        request = self.document.tile_request
        if refusal_text := self.refusal_text(stroke):
            self.document.notify(refusal_text, True)
        elif request:
            self.cancel()
            request.answer(stroke[-1])
        return not refusal_text

    def refusal_text(self, stroke: Stroke) -> str:
        return NO_GROUND.get(self.document.level.ground.at(stroke[-1]), "")

    def cancel(self) -> bool:
        request, self.document.tile_request = self.document.tile_request, None
        return request is not None
