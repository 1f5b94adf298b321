"""The power game's set-up, its schedule, and what its hash covers."""

from collections.abc import Iterator

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import TICKS_PER_DAY, AdvanceClock, Clock
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.session import Mode, Session
from mmv_arcade.engine.tiles import Ground
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import Dam, Plots, cities, plants
from mmv_arcade.sim.buildings.construction import build
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.economy.fuel import BurnFuel
from mmv_arcade.sim.economy.market import Market, SetPrices
from mmv_arcade.sim.economy.research import Technology
from mmv_arcade.sim.glassbox.layers import Diffuse
from mmv_arcade.sim.glassbox.scheduler import RunRules
from mmv_arcade.sim.glassbox.travel import MoveAgents
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.rank import Rank, UpdateRank
from mmv_arcade.sim.report import power_report
from mmv_arcade.sim.routing.settlement import Accounts, CountCashFlow, SettleAccounts
from mmv_arcade.sim.routing.supply import RoutePower, Supply
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.scenario.goal import CheckGoal, Outcome
from mmv_arcade.sim.scenario.incidents import LevelEvents, RunLevelEvents
from mmv_arcade.sim.town import feature
from mmv_arcade.sim.town.host import PowerHost
from mmv_arcade.sim.treasury import MONEY, Treasury

GRID = (AdvanceClock(), BurnFuel(), RoutePower(), SettleAccounts())
ENGINE = (RunRules(PowerHost()), Diffuse(), MoveAgents())  # only where a level has scripts
RECKONING = (SetPrices(), UpdateRank(), CheckGoal(), RunLevelEvents())


def start(level: Level) -> Session:
    return Session(POWER, level)


def _lay_out(level: Level) -> World:
    world = bare_world(level)
    for building in level.buildings:
        build(world, level.rules.kind(building.kind), building.tier, building.at, building.stocks)
    for stroke in level.paints:
        feature.paint(world, stroke)
    return world


def misplaced_buildings(level: Level) -> Iterator[tuple[int, Refusal]]:
    """Which of a level's own buildings break the siting rules, by their place in the build order."""
    world = bare_world(level)
    for index, building in enumerate(level.buildings):
        kind = level.rules.kind(building.kind)
        if refusal := check_site(world, kind, building.at):
            yield index, refusal
        else:
            build(world, kind, building.tier, building.at)


def bare_world(level: Level) -> World:
    # Where scripts give fuel, its cost cannot be told from the market's prices, so it is measured.
    grid = (CountCashFlow(*GRID),) if level.rules.scripts_give_fuel else GRID
    world, table = World((*grid, *(ENGINE if level.rules.script else ()), *RECKONING)), BinTable()
    world.spawn(level.rules, level.ground, table, Clock(), Plots(), Market(), Supply())
    world.spawn(
        Treasury(money=table.open(MONEY, level.money), donated=table.open(MONEY)),
        Technology(dict.fromkeys(level.rules.techs, 0)),
        Accounts(),
        Rank(),
        Outcome(level.goal),
        LevelEvents(level.incidents),
    )
    world.resource(Plots).promised = frozenset(
        tile for incident in level.incidents for tile in incident.cities
    )
    if level.rules.script:
        feature.add_engine(world, level)
    return world


def _facts(world: World) -> object:
    """Changing this list, or its order, changes every hash."""
    table, treasury = world.resource(BinTable), world.resource(Treasury)
    market, standing, outcome = world.resource(Market), world.resource(Rank), world.resource(Outcome)
    ground = world.resource(Ground)
    return {
        "tick": world.resource(Clock).tick,
        "terrain": [ground.width, ground.terrain.tobytes().hex()],
        "money": [table.parts(treasury.money), table.parts(treasury.donated)],
        "market": [market.demand, market.burned],
        "tech": world.resource(Technology).steps,
        "level": [standing.level, standing.best],
        "goal": [outcome.held, outcome.won_at, outcome.lost],
        "cities": [[c.at, c.tier, c.consumer.received, c.consumer.powered] for c in cities(world)],
        "plants": _plant_facts(world),
        **({"story": world.resource(LevelEvents).past} if world.resource(LevelEvents).incidents else {}),
        **({"scripts": feature.facts(world)} if world.resource(Rules).script else {}),
    }


def _plant_facts(world: World) -> object:
    parts = world.resource(BinTable).parts
    dammed = {entity: world.get(entity, Dam).body for entity in world.entities_with(Dam)}
    return [
        (
            at,
            kind.id,
            tier,
            (generator.on, generator.auto_buy, generator.active),
            {fuel: parts(stocks.named[fuel]) for fuel in kind.fuels},
            dammed.get(entity),
        )
        for entity, at, kind, tier, generator, stocks in plants(world)
    ]


POWER = Mode("power", _lay_out, _facts, power_report, checkpoint_ticks=TICKS_PER_DAY)
