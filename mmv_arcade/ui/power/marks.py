"""What the game screen draws on the map itself: the pointer, the ghost, planned lines and overlays."""

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import OPEN_LAND, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import Plots, building_at
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.buildings.topology import power_graph
from mmv_arcade.sim.preview import Preview
from mmv_arcade.sim.routing.reach import reach, spare_power
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.game.state import GameUiState
from mmv_arcade.ui.power.tags import is_crowded
from mmv_arcade.ui.render.building_sprites import Figure, State, figure, sprite_for
from mmv_arcade.ui.render.camera import above, project
from mmv_arcade.ui.render.effects.cables import planned
from mmv_arcade.ui.render.effects.machinery import Works
from mmv_arcade.ui.render.lines import Line, lay_lines, worth_a_cable
from mmv_arcade.ui.render.marks import ghost, mark, outline
from mmv_arcade.ui.render.rows import faded, join
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.render.view_culler import inside
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, fade, mix
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.quads import Floats
from mmv_arcade.ui.town.marks import town_marks

MOST_NUMBERS = 250


def planned_lines(state: GameUiState) -> list[Line]:
    found, ground = state.preview(), state.game.level.ground
    if not isinstance(found, Preview):
        return []
    links = worth_a_cable(found.after, found.formed)
    ends = (building_at(found.after, tile) for link in links for tile in (link.plant, link.city))
    figures = {building.at: figure(found.after, building) for building in ends if building}
    return lay_lines(links, figures, power_graph(found.after), ground)


def under(sprites: Sprites, state: GameUiState, pointed_at: Tile | None) -> Floats:
    parts = []
    if state.overlay == "reach":
        tiles, amounts = _reach_in_sight(state)
        strength = amounts / amounts.max(initial=1)
        parts.append(
            mark(
                sprites,
                "tile",
                tiles,
                faded(
                    mix(theme.YELLOW, WHITE, 0.3),
                    0.45 + 0.2 * state.valley.scene.light.night + 0.3 * strength,
                ),
            )
        )
    elif state.overlay == "supply":
        figures, fed = (
            state.valley.figures.values(),
            {link.city for link in state.game.grid.resource(Supply).links},
        )
        lit = [f.at for f in figures if f.state is State.WORKING and f.at in fed]
        parts.append(outline(sprites, [] if is_crowded(state.valley) else lit, theme.GREEN))
        parts.append(outline(sprites, [f.at for f in figures if f.state is State.DARK], theme.BAD, "stripes"))
    if state.valley.town:
        parts.append(town_marks(sprites, state))
    if state.pointed_out:
        parts.append(outline(sprites, [state.pointed_out], theme.YELLOW))
    if state.advice and state.advice.tile:
        parts.append(outline(sprites, [state.advice.tile], theme.YELLOW, "stripes"))
    parts.append(outline(sprites, sorted(state.game.world.resource(Plots).reserved), theme.PURPLE, "stripes"))
    if state.guided_to:
        parts.append(outline(sprites, [state.guided_to], theme.YELLOW))
    if state.building:
        parts.append(outline(sprites, [state.building.at], WHITE))
    if pointed_at and state.game.level.ground.at(pointed_at) is not None:
        refused = state.placing is not None and isinstance(state.preview(), Refusal)
        parts.append(
            outline(sprites, [pointed_at], theme.RED if refused else WHITE, "stripes" if refused else "tile")
        )
    return join(parts)


def over(sprites: Sprites, state: GameUiState, lines: list[Line]) -> Floats:
    plan, ground, parts = state.considered, state.game.level.ground, []
    if isinstance(plan, Build):
        sprite, allowed = (
            sprite_for(state.game.level.rules.kind(plan.kind), plan.tier, plan.at, ground),
            not isinstance(state.preview(), Refusal),
        )
        parts.append(ghost(sprites, sprite, plan.at, allowed))
        parts.append(Works([Figure(plan.at, sprite, plan.tier, State.OFF)]).rows(sprites, 0))
    if spans := [span for line in lines for span in line.spans]:
        parts.append(planned(sprites, spans, state.valley.camera.zoom, theme.BLUE))
    return join(parts)


def reach_numbers(ui: UiContext, state: GameUiState) -> None:
    """On the free tiles, where there is room to read them."""
    tiles, amounts = _reach_in_sight(state)
    ground, camera = state.game.level.ground, state.valley.camera
    if camera.zoom < 0.33 or len(amounts) > MOST_NUMBERS:
        return
    for (x, y), amount in zip(tiles.tolist(), amounts.tolist(), strict=True):
        at = camera.to_screen(above(Tile(x, y)))
        if ground.at(Tile(x, y)) in OPEN_LAND and not state.valley.buildings_under(at):
            ui.text(
                wording.number(amount), *at, min(10 + 7 * camera.zoom, 20), fade(theme.INK, 0.85), "centre"
            )


def _reach_in_sight(state: GameUiState) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    plant, sight = state.plant_in_view(), state.valley.camera.sight.inset(-64)

    def find(world: World) -> NDArray[np.float64]:
        return reach(power_graph(world), [plant] if plant else spare_power(world))

    arriving = state.finding("reach", find, about=plant)
    y, x = np.nonzero(arriving)
    seen = inside(sight, *project(x, y))
    return np.stack([x[seen], y[seen]], axis=1), arriving[y[seen], x[seen]]
