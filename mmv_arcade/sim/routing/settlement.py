"""What cities pay and what plants cost, tick by tick."""

from dataclasses import dataclass

import esper

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import cities, plants
from mmv_arcade.sim.economy.fuel import fuel_bill
from mmv_arcade.sim.economy.research import CARBON_CAPTURE, effect
from mmv_arcade.sim.glassbox.scheduler import ScriptTotals
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.sim.treasury import Treasury, money


@dataclass
class Accounts:
    """Amounts a day, at the rate of the last tick."""

    income: int = 0
    penalty: int = 0


def net_income(world: World) -> int:
    accounts = world.resource(Accounts)
    return accounts.income - accounts.penalty - fuel_bill(world)


class SettleAccounts(esper.Processor):
    def process(self, world: World) -> None:
        accounts = world.resource(Accounts)
        if world.resource(Supply).routed_at == world.resource(Clock).tick:
            _recount(world, accounts)
        # Dollars a day are 240ths a tick.
        world.resource(BinTable).transact(
            {world.resource(Treasury).money: accounts.income - accounts.penalty}
        )


class CountCashFlow(esper.Processor):
    """Runs other processors, and adds the change that they make in the money to the day's earnings."""

    def __init__(self, *counted: esper.Processor) -> None:
        self._counted = counted

    def process(self, world: World) -> None:
        before = money(world)
        for processor in self._counted:
            processor.process(world)
        world.resource(ScriptTotals).earned_today += money(world) - before


def _recount(world: World, accounts: Accounts) -> None:
    active = [plant for plant in plants(world) if plant.generator.active]
    fossil = sum(plant.penalty for plant in active if plant.kind.fossil)
    other = sum(plant.penalty for plant in active if not plant.kind.fossil)
    accounts.income = sum(city.income for city in cities(world) if city.consumer.powered)
    accounts.penalty = other + fossil * (100 - effect(world, CARBON_CAPTURE)) // 100
