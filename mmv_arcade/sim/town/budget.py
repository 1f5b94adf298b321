"""A town's accounts: its ledger by line, and each day's figures for the graphs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import esper

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.feature import Feature, InvalidState, Record
from mmv_arcade.engine.fields import Amount, Parts, SignedTotal, Total, Unhashed
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.ledger import Ledger
from mmv_arcade.sim.glassbox.rule_context import global_amount
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.traffic.queues import Traffic
from mmv_arcade.sim.grid.summary import DOLLAR, GridLog
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.treasury import money
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, TICKS_PER_HOUR

DAYS_KEPT = 1000

GRID_LINES = ("PowerSales", "Fuel", "PlantsAndLines", "Interest")


@dataclass(frozen=True)
class DayFigures:
    """As one day ended."""

    day: Amount
    shown: tuple[Parts, ...]  # the amounts of `shown_globals`
    queued: Amount  # the most agents that waited at once, of the counts made each hour
    income: Total
    spending: Total
    money: SignedTotal


@dataclass
class TownLog:
    days: tuple[DayFigures, ...] = ()  # oldest first


@dataclass
class WorstQueue:
    today: Unhashed[Amount] = 0


def shown_globals(script: Script) -> list[str]:
    return [name for name, spec in script.globals.items() if spec.shown]


class KeepAccounts(esper.Processor):
    def process(self, world: World) -> None:
        tick, worst = world.resource(Clock).tick, world.resource(WorstQueue)
        if tick % TICKS_PER_HOUR == 0 and world.has_resource(Traffic):
            worst.today = max(worst.today, world.resource(Traffic).queued(tick))
        if tick % TICKS_PER_DAY == 0:
            ledger, log = world.resource(Ledger), world.resource(TownLog)
            for line, parts in _grid_lines(world):
                ledger.enter(line, (parts + DOLLAR // 2) // DOLLAR)
            figures = DayFigures(
                tick // TICKS_PER_DAY,
                tuple(global_amount(world, name) for name in shown_globals(world.resource(Script))),
                worst.today,
                income=sum(dollars for dollars in ledger.today.values() if dollars > 0),
                spending=-sum(dollars for dollars in ledger.today.values() if dollars < 0),
                money=money(world),
            )
            log.days, worst.today = (*log.days[1 - DAYS_KEPT :], figures), 0
            ledger.yesterday, ledger.today = ledger.today, {}


def _grid_lines(world: World) -> Iterator[tuple[str, int]]:
    """The last day's lines that the live grid pays itself."""
    hours = world.resource(GridLog).summaries[-HOURS_PER_DAY:]
    amounts = (
        sum(hour.income for hour in hours),
        -sum(hour.fuel + hour.running + hour.carbon for hour in hours),
        -sum(hour.upkeep + hour.tolls for hour in hours),
        -sum(hour.interest for hour in hours),
    )
    return zip(GRID_LINES, amounts, strict=True)


def _load_days(world: World, records: Iterator[DayFigures]) -> None:
    days = tuple(records)[-DAYS_KEPT:]
    if any(len(day.shown) != len(shown_globals(world.resource(Script))) for day in days):
        raise InvalidState("these are not the scripts' globals")
    world.resource(TownLog).days = days


def _report(world: World) -> dict[str, Any]:
    milestones = world.resource(Rules).milestones
    reached = milestones[min(world.resource(Rank).best, len(milestones)) - 1]
    return {"ledger": dict(world.resource(Ledger).yesterday), "milestone": reached.name}


BUDGET = Feature(
    create=lambda world, _: world.set_resources(Ledger(), TownLog(), WorstQueue()),
    systems=(KeepAccounts(),),
    resources={"ledger": Ledger, "worst_queue": WorstQueue},
    records={
        "town_day": Record(DayFigures, lambda world: world.resource(TownLog).days, _load_days, (TownLog,))
    },
    hash_state=lambda _: {},  # it only keeps count of what others do
    report=_report,
)
