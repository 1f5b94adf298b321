"""The bot's lines: joining cities, relieving full lines, and guarding against storms."""

from collections.abc import Iterator, Sequence

import numpy as np

from mmv_arcade.bots.grid.plans import Proposal, Style, financed, price
from mmv_arcade.bots.grid.siting import best_line
from mmv_arcade.bots.grid.valuation import Valuation
from mmv_arcade.engine.tiles import Mask, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.grid.causes import Shortage
from mmv_arcade.sim.grid.components import LinePath
from mmv_arcade.sim.grid.hour import Hour
from mmv_arcade.sim.grid.incidents import MEAN_HOURS
from mmv_arcade.sim.grid.lines import line_between
from mmv_arcade.sim.grid.min_cost_flow import find_islands
from mmv_arcade.sim.grid.model import GridModel, grid_model
from mmv_arcade.sim.grid.orders import Connect
from mmv_arcade.sim.grid.projection import line_failures
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY

HEADROOM = 2.4  # a new line's capacity, against the mean demand behind it
MORE_FLOW = 0.3  # of its capacity: what a full line would carry on top, if it could
TRIED = 6  # of the nearest pairs of buildings


def join_islands(world: World, style: Style) -> Iterator[Proposal]:
    """Join each group of buildings to the group that has the most power."""
    for island in np.unique(grid_model(world).islands).tolist():
        model = grid_model(world)
        power = np.zeros(len(model.islands))
        for own in (model.plants, model.stores):
            np.add.at(power, model.islands[own.node], own.output * own.tier_after)
        inside, main = model.islands == island, model.islands == power.argmax()
        demand = model.cities.mean @ inside[model.cities.node] / MILLI
        if not (power.any() and inside.any()) or (inside & main).any() or not (demand or power[island]):
            continue
        line = _cheapest_link(
            world, model, inside, main, max(demand * HEADROOM, power[island] * (not demand))
        )
        why = (
            N_("That city is waiting for a line.")
            if not power[island]
            else N_("One grid shares its spare plants.")
        )
        if line and (plan := financed(world, style, [line], why, urgent=not power[island])):
            yield plan


def relieve_lines(world: World, style: Style, hours: Sequence[Hour]) -> Iterator[Proposal]:
    """Replace the full lines whose ends differ most in price, and any that left a city dark yesterday."""
    model, rents = grid_model(world), np.zeros(len(hours[0].lines.flow))
    for hour in hours:
        lines, prices = hour.lines, np.minimum(hour.nodes.price / 100, style.dark_value)
        rents += (
            (abs(lines.flow) == lines.capacity)
            * lines.capacity
            * abs(prices[lines.start] - prices[lines.end])
        )
    daily = rents / MILLI * MORE_FLOW * HOURS_PER_DAY / len(hours)
    worth = {model.lines.rows[line].span: daily[line] * style.payback_days / 2 for line in daily.nonzero()[0]}
    for summary in world.resource(GridLog).summaries[-HOURS_PER_DAY:]:
        for cause in summary.causes:
            if cause.shortage is Shortage.FULL_LINE and (line := line_between(world, cause.at, cause.to)):
                worth[line.span] = worth.get(line.span, 0) + summary.dark / MILLI * style.dark_value * 6
    for span in sorted(worth, key=lambda span: -worth[span]):
        capacity = world.resource(Rules).lines[span.kind].capacity
        thicker = best_line(world, span.start, span.end, capacity * 2 + 1)
        if not thicker or world.resource(Rules).lines[thicker.kind].capacity <= capacity:
            thicker = _bypass(world, span, capacity)
        cost = price(world, [thicker]) if thicker else None
        if thicker and cost is not None and cost < worth[span]:
            yield from filter(
                None,
                [
                    financed(
                        world,
                        style,
                        [thicker],
                        N_("A full line is holding power back."),
                        worth[span] > 3 * cost,
                    )
                ],
            )


def guard_lines(world: World, style: Style, valuation: Valuation) -> Iterator[Proposal]:
    """Before a storm: give the lines that matter most a second way round, or bury them."""
    model, kinds = grid_model(world), world.resource(Rules).lines.values()
    lost = dict(filter(None, line_failures(world)))
    falls = model.lines.exposure / 1000 * valuation.storm_hours * style.payback_days
    at_risk = [
        (
            own * lost[line.entity] / MILLI * MEAN_HOURS * 0.7 * style.dark_value,
            lost[line.entity] / MILLI,
            line.span,
        )
        for line, own in zip(model.lines.rows, falls.tolist(), strict=True)
    ]
    for worth, megawatts, span in sorted(at_risk, key=lambda risk: -risk[0])[:3]:
        capacity = world.resource(Rules).lines[span.kind].capacity
        options = [
            Connect(k.id, span.start, span.end) for k in kinds if not k.fragility and k.capacity >= capacity
        ]
        options += filter(None, [_bypass(world, span, megawatts)])
        costs = {
            line: cost for line in options if (cost := price(world, [line])) is not None and cost < worth
        }
        if costs:
            line = min(costs, key=costs.__getitem__)
            yield from filter(
                None, [financed(world, style, [line], N_("A storm is coming, and cities hang on one line."))]
            )


def _bypass(world: World, span: LinePath, megawatts: float) -> Connect | None:
    """A second line between the two sides of one that has no other way round."""
    model = grid_model(world)
    others = np.array([line.span != span for line in model.lines.rows])
    if others.all():
        return None
    sides, place = (
        find_islands(len(model.islands), model.lines.start[others], model.lines.end[others]),
        others.argmin(),
    )
    one, other = sides[model.lines.start[place]], sides[model.lines.end[place]]
    return None if one == other else _cheapest_link(world, model, sides == one, sides == other, megawatts)


def _cheapest_link(
    world: World, model: GridModel, one: Mask, other: Mask, megawatts: float
) -> Connect | None:
    """Cities are preferred as ends, since a plant's own line is often thin."""
    x, y, starts, ends = model.nodes.x, model.nodes.y, one.nonzero()[0], other.nonzero()[0]
    detour = np.full(len(x), 2.5)
    detour[model.cities.node] = 0
    distances = (
        abs(x[starts, None] - x[ends]) + abs(y[starts, None] - y[ends]) + detour[starts, None] + detour[ends]
    )
    costs = {}
    for start, end in zip(
        *np.unravel_index(distances.argsort(axis=None, kind="stable")[:TRIED], distances.shape), strict=True
    ):
        tiles = [Tile(int(x[node]), int(y[node])) for node in (starts[start], ends[end])]
        line = None if line_between(world, *tiles) else best_line(world, tiles[0], tiles[1], megawatts)
        if line and (cost := price(world, [line])) is not None:
            costs[line] = cost + (detour[starts[start]] + detour[ends[end]]) * 4000
    return min(costs, key=costs.__getitem__, default=None)
