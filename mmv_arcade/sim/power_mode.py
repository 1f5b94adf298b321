"""The power game as a list of features."""

from collections.abc import Iterator

from mmv_arcade.engine.clock import CLOCK, TICKS_PER_DAY
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.session import Mode, Session
from mmv_arcade.sim.buildings.construction import build
from mmv_arcade.sim.buildings.feature import BUILDINGS
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.economy.donations import DONATIONS
from mmv_arcade.sim.economy.fuel import FUEL
from mmv_arcade.sim.economy.market import MARKET
from mmv_arcade.sim.economy.research import RESEARCH
from mmv_arcade.sim.level import LEVEL, Level, packs_feature
from mmv_arcade.sim.rank import RANK
from mmv_arcade.sim.routing.feature import ROUTING
from mmv_arcade.sim.scenario.goal import GOAL
from mmv_arcade.sim.scenario.level_events import LEVEL_EVENTS
from mmv_arcade.sim.town.cash_flow import CASH_AFTER, CASH_BEFORE, scripts_give_fuel
from mmv_arcade.sim.town.painting import PAINTING
from mmv_arcade.sim.treasury import TREASURY


def _features(level: Level) -> Iterator[Feature]:
    """A level's features, in the order in which their systems run and they are saved."""
    yield from (LEVEL, CLOCK, TREASURY, BUILDINGS, FUEL, RESEARCH, DONATIONS, PAINTING)
    if level.rules.is_town and level.rules.script:
        yield from _town_power()
    elif level.rules.live_grid:
        from mmv_arcade.sim.grid.feature import GRID_FEATURES  # a classic game starts without importing it

        yield from GRID_FEATURES
    else:
        yield from (CASH_BEFORE, ROUTING, CASH_AFTER) if scripts_give_fuel(level.rules) else (ROUTING,)
    yield from level.rules.features
    if level.rules.script:
        from mmv_arcade.sim.town.feature import host_for, scripts_feature

        yield scripts_feature(host_for(level.rules))
    if level.rules.script.has_traffic:
        from mmv_arcade.sim.town.traffic import TRAFFIC

        yield TRAFFIC
    if level.rules.is_town and level.rules.script:
        from mmv_arcade.sim.town.budget import BUDGET

        yield BUDGET
    yield from (MARKET, RANK, GOAL)
    if level.events:
        from mmv_arcade.sim.event_effects import EFFECTS  # nor does the title screen need this

        yield EFFECTS
    yield LEVEL_EVENTS
    if level.switched_on:
        yield packs_feature(level)


def _town_power() -> tuple[Feature, ...]:
    from mmv_arcade.sim.grid.feature import GRID_FEATURES
    from mmv_arcade.sim.town.grid_host import WIND
    from mmv_arcade.sim.town.orders import BULLDOZER
    from mmv_arcade.sim.town.substations import DEMAND, SUBSTATIONS

    return BULLDOZER, DEMAND, *GRID_FEATURES, SUBSTATIONS, WIND


POWER = Mode("power", _features, checkpoint_ticks=TICKS_PER_DAY)


def start(level: Level) -> Session:
    return Session(POWER, level)


def misplaced_buildings(level: Level) -> Iterator[tuple[int, Refusal]]:
    """Which of a level's own buildings break the siting rules, by their place in the build order."""
    world = POWER.empty_world(level)
    for index, building in enumerate(level.buildings):
        kind = level.rules.kind(building.kind)
        if refusal := check_site(world, kind, building.at):
            yield index, refusal
        else:
            build(world, kind, building.tier, building.at)
