"""The live grid's overlays: prices, the sun and the wind by site, and what a line's failure would do."""

from functools import partial

import numpy as np

from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Ints, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import _
from mmv_arcade.sim.grid.components import VALUE_CENTS, Dispatchable, GridPlant, Priority
from mmv_arcade.sim.grid.sites import site_percents
from mmv_arcade.ui.common import stats, wording
from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.grid import wording as grid_wording
from mmv_arcade.ui.grid.state import GridUiState
from mmv_arcade.ui.power.tags import MapTags
from mmv_arcade.ui.render.camera import above, project
from mmv_arcade.ui.render.marks import mark
from mmv_arcade.ui.render.rows import NO_ROWS
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.render.view_culler import inside
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour, fade
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.quads import Floats

AROUND = np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x) + abs(y) <= 2])
MAX_NUMBERS = 260
WORTH_A_LINE = 15_00  # cents: a line whose ends differ by this much is tagged


def shown_site(state: GridUiState) -> str:
    """Whether the sun's sites show or the wind's: by the overlay, or for the plant that is in hand."""
    unit = state.game.level.rules.kind(state.placing.kind).get(Dispatchable) if state.placing else None
    return (
        unit.follows if unit and unit.follows else state.overlay if state.overlay in ("sun", "wind") else ""
    )


def overlay_tiles(sprites: Sprites, state: GridUiState) -> Floats:
    if follows := shown_site(state):
        tiles, percents = _sites(state, follows)
        tints = np.where((percents > 100)[:, None], theme.YELLOW, theme.SLATE)
        return mark(sprites, "tile", tiles, tints * np.minimum(0.25 + abs(percents - 100) / 40, 0.7)[:, None])
    if state.overlay == "prices":
        tiles, tints = state.hourly("price tiles", partial(_price_tiles, state=state))
        return mark(sprites, "tile", tiles, tints)
    return NO_ROWS


def overlay_labels(ui: UiContext, state: GridUiState, tags: MapTags) -> None:
    view = state.world_view
    if (follows := shown_site(state)) and view.camera.zoom >= 0.3:
        tiles, percents = _sites(state, follows)
        for tile, share in (
            zip(tiles.tolist(), percents.tolist(), strict=True) if len(tiles) <= MAX_NUMBERS else ()
        ):
            if Tile(*tile) not in view.building_views:
                text = f"{share - 100:+}".replace("-", "−")
                ui.text(
                    text,
                    *view.camera.to_screen(above(Tile(*tile))),
                    min(8 + 8 * view.camera.zoom, 18),
                    theme.INK if share > 100 else theme.PANEL,
                    "centre",
                )
    elif state.overlay == "prices":
        prices = state.hourly("prices", lambda _: _mean_prices(state))
        for at in (building.at for building in view.visible_buildings if building.at in prices):
            tags.add(
                at, wording.dollars(prices[at] // 100), TintedIcon("price", _price_tint(state, prices[at]))
            )
        for line in view.drawn_lines.values():
            gap = abs(prices.get(line.route.start, 0) - prices.get(line.route.end, 0))
            if gap >= WORTH_A_LINE and line.route.start in prices and line.route.end in prices:
                tags.total(line.middle, f"+{wording.dollars(gap // 100)}", TintedIcon("pylon", theme.PURPLE))
    elif state.overlay == "failures":
        for entity, lost in sorted(state.forecasts.failures.items(), key=lambda pair: -pair[1]):
            if drawn := view.drawn_lines.get(entity):
                tags.total(
                    drawn.middle,
                    *((f"−{grid_wording.mw(lost)}", stats.DARKENS) if lost else (_("Safe"), stats.MET)),
                )


def _sites(state: GridUiState, follows: str) -> tuple[Ints, Ints]:
    """The open tiles in view that differ from open grass, and their percents."""

    def find(world: World) -> tuple[Ints, Ints]:
        ground, turbines = (
            world.resource(Ground),
            [p.at for p in world.query(GridPlant) if p.unit.follows == "wind"],
        )
        percents = site_percents(ground, follows, turbines)
        y, x = (np.isin(ground.terrain, OPEN_LAND) & (percents != 100)).nonzero()
        return np.column_stack([x, y]), percents[y, x]

    tiles, percents = state.hourly("sites", find, follows)
    seen = inside(state.world_view.camera.view_box.inset(-64), *project(*tiles.T))
    return tiles[seen], percents[seen]


def _mean_prices(state: GridUiState) -> dict[Tile, int]:
    """In cents, over the forecast. An hour of shortage counts as a usual city's value."""
    if not (hours := [hour for hour, _ in state.forecasts.hours]):
        return {}
    means = np.minimum([hour.nodes.price for hour in hours], VALUE_CENTS[Priority.NORMAL]).mean(axis=0)
    return {hours[0].tile(node): round(cents) for node, cents in enumerate(means.tolist())}


def _price_tint(state: GridUiState, cents: int) -> Colour:
    """Red where power costs more than cities pay for it."""
    share = cents / max(state.game.level.rules.tariff * 100, 1)
    return (
        theme.GOOD
        if share < 0.45
        else theme.TEAL
        if share < 0.7
        else theme.ORANGE
        if share < 1
        else theme.BAD
    )


def _price_tiles(world: World, state: GridUiState) -> tuple[Ints, np.ndarray]:
    """The land about each building, in its price's colour."""
    prices, ground, tints = _mean_prices(state), world.resource(Ground), {}
    for dx, dy in sorted(AROUND.tolist(), key=lambda step: -abs(step[0]) - abs(step[1])):
        for at in prices.keys() & state.world_view.building_views.keys():
            if ground.at(tile := Tile(at.x + dx, at.y + dy)) in OPEN_LAND:
                tints[tile] = fade(_price_tint(state, prices[at]), 0.6)
    return np.array(list(tints), dtype=np.int64), np.array(list(tints.values()))
