"""What a town's screen draws on the map: overlays, a drag, a building's reach and a vehicle's route."""

import numpy as np
from numpy.typing import ArrayLike

from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.kinds import SUBSTATION
from mmv_arcade.sim.town.substations import within_reach
from mmv_arcade.ui.render.marks import mark, outline
from mmv_arcade.ui.render.rows import IN_FRONT, NO_ROWS, Shading, join, place
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.render.view_culler import in_view
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, fade, mix
from mmv_arcade.ui.toolkit.quads import Floats
from mmv_arcade.ui.town import overlays, vehicles
from mmv_arcade.ui.town.previews import better_sites, drag_preview
from mmv_arcade.ui.town.state import TownUiState


def under(sprites: Sprites, state: TownUiState) -> Floats:
    parts = [_overlay(sprites, state), _reach(sprites, state)]
    if state.brush and (drag := drag_preview(state)):
        parts.append(_tiles(sprites, state, drag.area, fade(WHITE, 0.25)))
        parts.append(_tiles(sprites, state, drag.cells, fade(state.brush.tint, 0.7)))
        parts.append(_tiles(sprites, state, drag.gaps, fade(theme.BAD, 0.7)))
    if state.selected and not state.building:
        parts += [
            outline(sprites, [state.selected], WHITE),
            mark(sprites, "ring", [state.selected], WHITE, IN_FRONT),
        ]
    if (picked := state.picked_vehicle) and (now := vehicles.progress(state, picked)):
        parts.append(mark(sprites, "tile", now.route, fade(theme.YELLOW, 0.45)))
        if point := vehicles.point_of(state, picked):
            parts.append(place(sprites.layer("hoop"), *point, scale=0.8, tint=WHITE, shading=Shading.LIGHT))
    return join(parts)


def _overlay(sprites: Sprites, state: TownUiState) -> Floats:
    """The chosen one; or else the land that has power, or that suits the building in hand."""
    width, view_box = state.game.level.ground.width, state.world_view.camera.view_box
    if state.layer:
        cells, tints, strength = overlays.shading(state, state.layer)
        seen = np.searchsorted(cells, in_view(cells, width, view_box))
        return _tiles(sprites, state, cells[seen], tints[seen] * strength[seen, None])
    if (state.brush and state.brush.zone) or (state.placing and state.placing.kind == SUBSTATION):
        cells = state.cached("fed land", overlays.fed_land)
    else:
        cells = better_sites(state)
    return _tiles(sprites, state, in_view(cells, width, view_box), fade(mix(theme.YELLOW, WHITE, 0.25), 0.5))


def _reach(sprites: Sprites, state: TownUiState) -> Floats:
    """Of the building that is selected or about to be placed."""
    plan, building, level = state.pending_order, state.building, state.game.level
    if isinstance(plan, Build) and level.ground.at(plan.at) is not None:
        kind, tile = plan.kind, plan.at
    elif building:
        kind, tile = building.kind.id, building.at
    else:
        return NO_ROWS
    grid = state.game.world.resource(Layers).grid
    if kind == SUBSTATION:
        cells = within_reach(grid, tile, level.rules.reach)[0]
    elif radius := level.rules.script.kinds[kind].radius:
        cells = grid.around(grid.of(tile), radius)
    else:
        return NO_ROWS
    return _tiles(sprites, state, cells[cells >= 0], fade(theme.BLUE, 0.36))


def _tiles(sprites: Sprites, state: TownUiState, cells: Ints, tint: ArrayLike) -> Floats:
    if not len(cells):
        return NO_ROWS
    y, x = np.divmod(cells, state.game.level.ground.width)
    return mark(sprites, "tile", np.stack([x, y], axis=1), tint, IN_FRONT)
