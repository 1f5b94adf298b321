"""The buildings that rule scripts declare."""

from dataclasses import dataclass, replace

from mmv_arcade.engine.fields import Setting
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings import construction
from mmv_arcade.sim.buildings.orders import target_of
from mmv_arcade.sim.glassbox.script import Script, UnitKind
from mmv_arcade.sim.kinds import BuildingKind, Group
from mmv_arcade.sim.routing.components import Consumer, PowerUser
from mmv_arcade.sim.rules import Rules


@dataclass(frozen=True)
class ScriptUnit:
    definition: Setting[UnitKind]


@dataclass(slots=True)
class Unit(PowerUser):
    script_unit: ScriptUnit

    @property
    def definition(self) -> UnitKind:
        return self.script_unit.definition


def units(world: World) -> list[Unit]:
    return world.query(Unit)


def with_script(rules: Rules, script: Script) -> Rules:
    """The rules with a script, and a kind of building for each of its units."""
    others = {key: kind for key, kind in rules.units.items() if not kind.get(ScriptUnit)}
    own = {
        key: _kind_of(unit, rules.is_town).with_settings(rules.unit_changes.get(key, {}))
        for key, unit in script.units.items()
    }
    return replace(rules, script=script, units=others | own)


def replace_unit(world: World, tile: Tile, kind_id: str | None) -> None:
    """Remove a unit, or make it another kind. One with the same bins keeps what they hold, and its agents."""
    unit, kind = target_of(world, tile, Unit), world.resource(Rules).units.get(kind_id or "")
    if kind and kind[ScriptUnit].definition.bins.keys() == unit.definition.bins.keys():
        construction.change_kind(world, unit, kind)
    else:
        construction.scrap(world, unit)
        if kind:
            construction.build(world, kind, 1, tile)


def _kind_of(unit: UnitKind, is_town: bool) -> BuildingKind:
    return BuildingKind(
        unit.id,
        unit.name,
        Group.UNIT,
        (ScriptUnit(unit), Consumer(unit.power, powered=is_town or not unit.power)),
        about=unit.about,
        look=unit.look,
        base_cost=unit.cost or 0,
        buildable=unit.cost is not None,
        tiered=False,
        scrappable=not unit.repair,
        rank=unit.rank,
        limit=unit.limit,
    )
