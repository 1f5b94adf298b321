"""What the live grid draws over the map: the cursor, the ghost and its line, tags, and stores' charge."""

from collections.abc import Mapping
from functools import partial

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import _, pgettext
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.grid.components import RatedBuilding
from mmv_arcade.sim.grid.hour import OutputLimit
from mmv_arcade.sim.grid.lines import plan_span
from mmv_arcade.sim.grid.model import grid_model
from mmv_arcade.sim.grid.orders import Connect
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.grid.towns import TownArrivals
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, current_hour
from mmv_arcade.ui.common import stats, wording
from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.grid import wording as grid_wording
from mmv_arcade.ui.grid.overlays import overlay_labels, overlay_tiles
from mmv_arcade.ui.grid.state import GridUiState
from mmv_arcade.ui.grid.supply_chart import KIND_TINTS
from mmv_arcade.ui.grid.symbols import BUILDING, CONTRACT, FAULT, FULL, OVERDUE, STORM, WAITING
from mmv_arcade.ui.power.marks import pointers
from mmv_arcade.ui.power.tags import MapTags, pointer_tags
from mmv_arcade.ui.render.building_sprites import BuildingState, BuildingView, sprite_for
from mmv_arcade.ui.render.effects.cables import planned
from mmv_arcade.ui.render.effects.machinery import Machinery
from mmv_arcade.ui.render.grid_lines import DrawnLine, draw_route
from mmv_arcade.ui.render.marks import ghost, outline
from mmv_arcade.ui.render.rows import join
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.draw_cache import cached_drawing, draw_cached
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.quads import Floats

BuildingTag = tuple[Tile, str, TintedIcon]
LineTag = tuple[int, str, TintedIcon]  # with the line's entity


def under(sprites: Sprites, state: GridUiState, pointed_at: Tile | None) -> Floats:
    refused = bool(state.placing or state.line_start) and isinstance(state.verdict(), Refusal)
    start = outline(sprites, [state.line_start] if state.line_start else [], theme.BLUE)
    return join([overlay_tiles(sprites, state), start, pointers(sprites, state, pointed_at, refused)])


def over(sprites: Sprites, state: GridUiState, pointed_at: DrawnLine | None) -> Floats:
    view, parts, allowed = state.world_view, [], not isinstance(state.verdict(), Refusal)
    views = view.building_views
    for order in state.plan:
        if isinstance(order, Build):
            kind = state.game.level.rules.kind(order.kind)
            sprite = sprite_for(kind, order.tier, order.at, state.game.level.ground)
            own = BuildingView(order.at, sprite, order.tier, BuildingState.OFF)
            parts += [ghost(sprites, sprite, order.at, allowed), Machinery([own]).rows(sprites, 0)]
            views = {**views, order.at: own}
        elif isinstance(order, Connect) and (
            line := state.cached("route", partial(_route, order=order, views=views), state.plan)
        ):
            parts += [
                ghost(sprites, "substation-1-0", at, allowed)
                for at in (order.start, order.end)
                if at not in views
            ]
            parts.append(planned(sprites, line.spans, view.camera.zoom, theme.BLUE if allowed else theme.RED))
    selected = {*(state.selected_line or ())}
    for line in view.drawn_lines.values() if selected or pointed_at else ():
        if line is pointed_at or {line.route.start, line.route.end} == selected:
            parts.append(planned(sprites, line.spans, view.camera.zoom, theme.INK))
    return join(parts)


def _route(world: World, order: Connect, views: Mapping[Tile, BuildingView]) -> DrawnLine | None:
    span = plan_span(world, order.kind, order.start, order.end)
    return None if isinstance(span, Refusal) else draw_route(world, span, views)


def labels(ui: UiContext, state: GridUiState) -> None:
    view, tags = state.world_view, MapTags(ui, state.world_view)
    tags.ghost = state.pending_order.at if state.placing and state.pending_order else None
    if tags.ghost or (state.line_start and state.pending_line):
        verdict, at = state.verdict(), tags.ghost or (state.pending_line and state.pending_line.end)
        if at and not isinstance(verdict, Refusal) and state.loan():
            tags.add(
                at,
                _("{amount}, with a loan", amount=wording.dollars(verdict)),
                TintedIcon("bank", theme.ORANGE),
            )
        elif at and not isinstance(verdict, Refusal):
            tags.add(at, wording.dollars(verdict), TintedIcon("cart", theme.GREEN))
    pointer_tags(ui, state, tags)
    if offer := state.game.world.resource(TownArrivals).offer:
        tags.add(offer.at, _("Contract"), CONTRACT)
    overlay_labels(ui, state, tags)
    building_tags, line_tags, charges = state.hourly("tags", _tags)
    scene = view.content_key, view.camera.view_box, ui.screen, state.overlay
    draw = partial(_draw_tags, ui, state, tags, building_tags, line_tags, charges)
    state.tags = draw_cached(ui, (scene, tags.key, *building_tags, *line_tags, *charges), draw)


def _draw_tags(
    ui: UiContext,
    state: GridUiState,
    tags: MapTags,
    building_tags: list[BuildingTag],
    line_tags: list[LineTag],
    charges: list[tuple[Tile, float]],
) -> list[tuple[Box, Tile]]:
    """Returns every tag that stands for a building."""
    view = state.world_view
    for at, share in charges:
        if at in view.building_views and ui.screen.contains(
            top := view.camera.to_screen(view.building_views[at].top)
        ):
            _gauge(ui, Box.around(round(top[0]), round(top[1]) - 2, 30, 11), share)
    if not state.overlay:
        for at, text, symbol in building_tags:
            if at in view.building_views:
                tags.add(at, text, symbol)
        for entity, text, symbol in line_tags:
            if line := view.drawn_lines.get(entity):
                tags.total(line.middle, text, symbol)
    return [(box, tile) for box, tile in tags.targets if tile in view.building_views]


def _tags(world: World) -> tuple[list[BuildingTag], list[LineTag], list[tuple[Tile, float]]]:
    """The tags of buildings and of lines, and how full each store is."""
    model, hour, now = grid_model(world), world.resource(GridLog).latest, current_hour(world)
    found = {}
    for town in (model.cities.rows[index] for index in (~model.connected).nonzero()[0]):
        left = town.load.line_by - now
        text = (
            _("Needs a line within {time}", time=grid_wording.duration(left))
            if left > 0
            else _("Needs a line now")
        )
        found[town.at] = text, WAITING if left > HOURS_PER_DAY else OVERDUE
    joined = {*model.lines.start.tolist(), *model.lines.end.tolist()}
    for plant in world.query(RatedBuilding):
        if model.nodes.entity.searchsorted(plant.entity) not in joined:
            found[plant.at] = _("Needs a line"), WAITING
        elif not plant.switch.on:
            found[plant.at] = _("Off"), stats.OFF
        elif plant.rating.ready_hour > now + 1:
            found[plant.at] = grid_wording.duration(plant.rating.ready_hour - now), BUILDING
    if not hour:
        return [(at, *tag) for at, tag in found.items()], [], []
    cities, plants, lines, stores = hour.cities, hour.plants, hour.lines, hour.stores
    for city in (cities.served < cities.demand).nonzero()[0]:
        text = (
            _("{power} short", power=grid_wording.mw(cities.demand[city] - cities.served[city]))
            if cities.served[city]
            else _("No power")
        )
        found.setdefault(hour.tile(cities.node[city]), (text, stats.DARKENS))
    for limit, tag in (
        (OutputLimit.FAULT, (_("Broken"), FAULT)),
        (OutputLimit.FUEL, (_("No fuel"), stats.DRY)),
    ):
        found |= dict.fromkeys(map(hour.tile, plants.node[plants.limit == limit]), tag)
    line_tags = [
        (entity, pgettext("power line", "Down"), STORM) for entity in lines.entity[lines.down > 0].tolist()
    ]
    line_tags += [
        (entity, _("Line full"), FULL)
        for entity in lines.entity[(abs(lines.flow) == lines.capacity) & (lines.flow != 0)].tolist()
    ]
    charges = [
        (hour.tile(node), held / room)
        for node, held, room in zip(
            stores.node, stores.stored.tolist(), stores.capacity.tolist(), strict=True
        )
        if room
    ]
    return [(at, *tag) for at, tag in found.items()], line_tags, charges


@cached_drawing
def _gauge(ui: UiContext, box: Box, share: float) -> None:
    ui.box(box, WHITE, 4)
    ui.box(inner := box.inset(1.5), theme.INK, 3)
    if share > 0:
        ui.box(inner.inset(1)._replace(w=max((inner.w - 2) * min(share, 1), 2)), KIND_TINTS["battery"], 2)
