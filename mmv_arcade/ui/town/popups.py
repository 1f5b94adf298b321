"""The popups of a unit, of a bare tile and of a vehicle."""

from functools import partial

import numpy as np

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import Building, Unit, buildings
from mmv_arcade.sim.glassbox.agents import NOWHERE, Fleet
from mmv_arcade.sim.glassbox.layers import Land
from mmv_arcade.sim.glassbox.travel import errand_of
from mmv_arcade.sim.glassbox.unit_table import Roster
from mmv_arcade.sim.routing.outage_causes import causes
from mmv_arcade.ui.common import facts, wording
from mmv_arcade.ui.common.facts import Facts, Sign
from mmv_arcade.ui.power.state import Desk
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Pen
from mmv_arcade.ui.toolkit.controls import bare_button, button, rule
from mmv_arcade.ui.toolkit.layout import Column
from mmv_arcade.ui.town.inspector import inspector

LOAD, ORIGIN = Sign("gift", theme.ORANGE), Sign("home", theme.FAINT)


def unit_popup(pen: Pen, column: Column, desk: Desk, unit: Unit) -> None:
    inspector(pen, column, desk, unit.at, partial(_unit, pen, column, desk, unit))


def _unit(pen: Pen, column: Column, desk: Desk, unit: Unit) -> None:
    if unit.consumer.powered:
        pen.paragraph(column, unit.kind.about, theme.SMALL, theme.FAINT, most=3)
    else:
        cause = desk.finding("causes", lambda grid: causes(grid, unit), about=unit.at)[0]
        pen.paragraph(column, wording.cause(cause), theme.SMALL, theme.BAD, most=3)
    column.y += 6
    power, scrap = column.row(34).columns(2, 16)
    if unit.need:
        got = f"{wording.power(unit.consumer.received)} of {wording.power(unit.need)}"
        Facts(pen, Column(power.x, power.y, power.w), 32).add(facts.POWER, "", got)
    button(pen, scrap, "Scrap", partial(setattr, desk, "popup", "scrap"), theme.RED, icon="bin")
    rule(pen, column)


def tile_popup(pen: Pen, column: Column, desk: Desk, tile: Tile) -> None:
    script, land = desk.game.level.rules.script, desk.game.grid.the(Land)
    layers = {**{name: network.laid for name, network in land.networks.items()}, **land.zones}
    here = [wording.spaced(script.spelt(name)) for name, cells in layers.items() if cells[land.grid.of(tile)]]
    terrain = desk.game.level.ground.at(tile)
    _heading(pen, column, desk, ", ".join(here) or (terrain.name.capitalize() if terrain is not None else ""))
    inspector(pen, column, desk, tile)


def vehicle_popup(pen: Pen, column: Column, desk: Desk, serial: int) -> None:
    world, script = desk.game.grid, desk.game.level.rules.script
    agents = world.the(Fleet).agents
    if not (found := agents[agents["serial"] == serial]).size:
        _heading(pen, column, desk, "It has arrived")
        return
    agent, errand = found[0], errand_of(world, int(found[0]["errand"]))
    _heading(pen, column, desk, wording.spaced(script.spelt(errand.agent)))
    rows = Facts(pen, column, 25)
    rows.add(LOAD, "Carrying", f"{wording.spaced(script.spelt(errand.resource))} × {errand.load:,}")
    for sign, label, key in ((ORIGIN, "From", "home"), (facts.SITE, "To", "sink")):
        if building := _building(world, int(agent[key])):
            row = rows.add(sign, label, wording.named(building), theme.BLUE)
            if pen.spot(row, label, partial(desk.jump_to, building.at)):
                desk.pointed_out = building.at
    if agent["sink"] == NOWHERE:
        pen.paragraph(
            column, "It is waiting: no way leads to a place with room for its load.", tint=theme.BAD
        )
    else:
        rows.add(facts.TIME, "Arrives at", wording.time_of_day(Clock(int(agent["due"]))))


def way_ahead(desk: Desk) -> list[Tile]:
    """Of the vehicle that is being followed."""
    fleet, land = desk.game.grid.the(Fleet), desk.game.grid.the(Land)
    if not (found := fleet.agents[fleet.agents["serial"] == desk.vehicle]).size:
        return []
    steps = np.arange(fleet.step_of(found, desk.game.grid.the(Clock).tick)[0], found["length"][0])
    return [land.grid.tile(cell) for cell in fleet.cell_at(found, steps).tolist()]


def _building(world: World, entity: int) -> Building | None:
    roster = world.the(Roster)
    return buildings(world)[int(roster.index_of(entity))] if entity in roster else None


def _heading(pen: Pen, column: Column, desk: Desk, text: str) -> None:
    row = column.row(28, 8)
    pen.text(text, row.x, row.centre[1], 19, within=row.w - 30)
    bare_button(pen, (row.right - 8, row.y + 10), "Close", "close", desk.put_away)
