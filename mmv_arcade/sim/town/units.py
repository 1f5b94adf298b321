"""The buildings that rule scripts declare."""

from dataclasses import dataclass, replace

from mmv_arcade.engine.fields import Setting
from mmv_arcade.engine.world import World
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
    return replace(
        rules, script=script, units=others | {key: _kind_of(unit) for key, unit in script.units.items()}
    )


def _kind_of(unit: UnitKind) -> BuildingKind:
    return BuildingKind(
        unit.id,
        unit.name,
        Group.UNIT,
        (ScriptUnit(unit), Consumer(unit.power, powered=not unit.power)),
        about=unit.about,
        look=unit.look,
        base_cost=unit.cost or 0,
        buildable=unit.cost is not None,
        tiered=False,
    )
