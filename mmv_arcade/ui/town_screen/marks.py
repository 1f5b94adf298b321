"""What a town's screen draws on the map: overlays, a drag, a building's reach, and who complains."""

import numpy as np
from numpy.typing import ArrayLike

from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.kinds import SUBSTATION
from mmv_arcade.sim.town.substations import within_reach
from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.marks import mark, outline
from mmv_arcade.ui.render.rows import IN_FRONT, NO_ROWS, join
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.render.town.scene import in_view
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, fade, mix
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge
from mmv_arcade.ui.toolkit.quads import Floats
from mmv_arcade.ui.town_screen import overlays
from mmv_arcade.ui.town_screen.alerts import TownAlert, alerts
from mmv_arcade.ui.town_screen.previews import better_sites, drag_preview
from mmv_arcade.ui.town_screen.state import TownUiState

MARKED_ALERTS, MOST_BADGES = 3, 24
BADGE_SPACING = 52  # points; of the badges in a square of this side, one is drawn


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
    return join(parts)


def complaint_badges(ui: UiContext, state: TownUiState) -> None:
    """Over what is broken and those who make serious complaints, or the one that the pointer is on."""
    active, camera, width = alerts(state), state.world_view.camera, state.game.level.ground.width
    marked = [alert for alert in active if alert.id == state.marked_alert]
    if not (marked or state.layer):
        marked = [alert for alert in active if alert.symbol.tint == theme.RED and alert.cells.size][
            :MARKED_ALERTS
        ]
        broken = {state.game.world.resource(Layers).grid.of(tile) for tile in state.broken().values()}
        marked.insert(
            0, TownAlert("", "", TintedIcon("wrench", theme.PURPLE), 0, np.array([*broken], dtype=np.int64))
        )
    taken: set[tuple[int, int]] = set()
    for alert in marked:
        y, x = np.divmod(in_view(alert.cells, width, camera.view_box), width)
        points = np.array(project(x + 0.5, y + 0.5, 0.5))
        squares = (points * camera.zoom // BADGE_SPACING).astype(np.int64)
        firsts = np.unique(squares[0] * 100_003 + squares[1], return_index=True)[1]
        for index in firsts[:: -(-len(firsts) // MOST_BADGES) or 1].tolist():
            if (square := tuple(squares[:, index].tolist())) not in taken:
                taken.add(square)
                at = camera.to_screen(points[:, index].tolist())
                ui.disc(round(at[0]), round(at[1]), 11, WHITE)
                badge(ui, (round(at[0]), round(at[1])), *alert.symbol, radius=9.5)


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
    y, x = np.divmod(cells, state.game.level.ground.width)
    return mark(sprites, "tile", np.stack([x, y], axis=1), tint, IN_FRONT)
