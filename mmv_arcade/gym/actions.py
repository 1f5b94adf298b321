"""The numbered actions: the game's orders that each stands for, and which would be obeyed."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.fields import LARGEST_NUMBER
from mmv_arcade.engine.orders import Order, Refusal
from mmv_arcade.engine.session import Session
from mmv_arcade.engine.world import World
from mmv_arcade.gym.columns import FUELS, KINDS, LINE_KINDS, PERKS, TECHS, Rows
from mmv_arcade.gym.sites import Sites, partners
from mmv_arcade.sim.buildings.components import BuildingIndex
from mmv_arcade.sim.buildings.orders import Build, Scrap, Upgrade, check_offer
from mmv_arcade.sim.economy.fuel import BuyFuel, tank_room
from mmv_arcade.sim.economy.market import fuel_price
from mmv_arcade.sim.economy.research import Research
from mmv_arcade.sim.grid.components import Priority, RatedBuilding, Rating
from mmv_arcade.sim.grid.lines import LineIndex, lines, price_of
from mmv_arcade.sim.grid.loans import Borrow, Loan, Repay, credit_left
from mmv_arcade.sim.grid.model import grid_model
from mmv_arcade.sim.grid.orders import Connect, SetPriority
from mmv_arcade.sim.grid.perks import ChoosePerk, offered_perks
from mmv_arcade.sim.grid.plans import line_kind_for, price_of_plan, with_loan
from mmv_arcade.sim.grid.towns import AcceptContract
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.treasury import money

Action = tuple[str | int, ...]  # a verb, then any row, then any choice: ("build", 0, "gas")
Plan = tuple[Order, ...]

LOAN = 100_000  # that one action borrows
NO_TARGET = "target"  # the reason given where there is nothing to order
NEVER = np.iinfo(np.int64).max  # the price of an action that no money would buy


@cache
def all_actions(rows: Rows) -> tuple[Action, ...]:
    """An action's number is its place here."""
    towns = range(rows.towns)
    return (
        *((verb,) for verb in ("wait", "borrow", "repay", "accept_contract")),
        *(("perk", perk) for perk in PERKS),
        *(("fill_tanks", fuel) for fuel in FUELS),
        *(("research", tech) for tech in TECHS),
        *(("join", town, kind) for town in towns for kind in LINE_KINDS),
        *(("build", town, kind) for town in towns for kind in KINDS),
        *(("priority", town, priority.value) for town in towns for priority in Priority),
        *((verb, plant) for verb in ("upgrade", "scrap") for plant in range(rows.plants)),
        *(("replace", line, kind) for line in range(rows.lines) for kind in LINE_KINDS),
    )


@cache
def action_numbers(rows: Rows) -> dict[Action, int]:
    return {action: number for number, action in enumerate(all_actions(rows))}


class ActionTable:
    """The actions of one game. Most prices change only with the grid, so they are kept until it does."""

    def __init__(self, session: Session, rows: Rows) -> None:
        self.session, self._world, self._rows = session, session.world, rows
        self._all, self._numbers, self._sites = all_actions(rows), action_numbers(rows), Sites(session.world)
        self._key: object = None
        self._prices = np.full(len(self._all), NEVER)
        self._tanks: list[int] | None = None  # what each held when their room was last added up
        self._room: dict[str, int] = {}

    def execute(self, number: int) -> str:
        """Give all of an action's orders, after a loan of what they lack, or none. Returns any refusal."""
        if (plan := self.plan(self._all[number])) is None:
            return NO_TARGET
        if not plan:
            return ""
        funded = with_loan(self._world, plan)
        if funded == plan and isinstance(verdict := price_of_plan(self._world, plan), Refusal):
            return verdict.reason
        for order in funded:
            outcome = self.session.execute(order)
            assert not isinstance(outcome, Refusal), "a plan is checked as a whole first"
        return ""

    def plan(self, action: Action) -> Plan | None:
        """Its orders, or None if it has nothing to act on."""
        if action == ("wait",):
            return ()
        world, rules = self._world, self._world.resource(Rules)
        self._refresh()
        model, plants = grid_model(world), world.query(RatedBuilding)
        towns, wires = model.cities.rows, model.lines.rows
        has_line_row = len(wires) < self._rows.lines
        match action:
            case ("borrow",):
                return (Borrow(min(credit_left(world), LOAN) or LOAN),)
            case ("repay",):
                amount = min(world.resource(Loan).owed, money(world), LARGEST_NUMBER)
                return (Repay(amount),) if amount > 0 else None
            case ("accept_contract",):
                return (AcceptContract(),) if len(towns) < self._rows.towns else None
            case ("perk", str(perk)):
                return (ChoosePerk(perk),)
            case ("fill_tanks", str(fuel)):
                burners = (plant for plant in plants if fuel in plant.burner.fuels)
                return tuple(BuyFuel(p.at, fuel, n) for p in burners if (n := tank_room(world, p))) or None
            case ("research", str(tech)):
                return (Research(tech),)
            case ("join", int(town), str(kind)) if town < len(towns) and has_line_row:
                partner = list(partners(model))[town]
                return (Connect(kind, towns[town].at, partner),) if partner else None
            case ("build", int(town), str(kind)) if town < len(towns) and self._has_plant_row():
                if not (span := self._sites.plant_site(rules.plants[kind], towns[town].at)):
                    return None
                return Build(kind, span.start), Connect(_line_for(rules, kind), span.start, span.end)
            case ("priority", int(town), str(priority)) if town < len(towns):
                return (SetPriority(towns[town].at, priority),)
            case ("upgrade" | "scrap" as verb, int(plant)) if plant < len(plants):
                return (Upgrade(plants[plant].at) if verb == "upgrade" else Scrap(plants[plant].at),)
            case ("replace", int(line), str(kind)) if line < len(wires):
                return (Connect(kind, wires[line].span.start, wires[line].span.end),)
        return None

    def mask(self) -> NDArray[np.int8]:
        """1 for each action that `execute` would carry out now."""
        world, numbers = self._world, self._numbers
        self._refresh()
        cash, credit = money(world), min(credit_left(world), LARGEST_NUMBER)
        budget = max(cash + credit, 0)  # what is free is obeyed even in debt
        mask = (self._prices <= budget).view(np.int8)
        mask[numbers["borrow",]] = credit > 0
        mask[numbers["repay",]] = min(world.resource(Loan).owed, cash) > 0
        if len((model := grid_model(world)).cities.rows) < self._rows.towns:
            mask[numbers["accept_contract",]] = not isinstance(AcceptContract().check(world), Refusal)
        if (tanks := world.resource(BinTable).column(model.plants.tank_bin).tolist()) != self._tanks:
            self._tanks, self._room = tanks, _room_by_fuel(world)
        for fuel, units in self._room.items():
            mask[numbers["fill_tanks", fuel]] = units > 0 and units * fuel_price(world, fuel) <= budget
        return mask

    def _refresh(self) -> None:
        world = self._world
        key = (
            world.resource(BuildingIndex).changes,
            world.resource(LineIndex).changes,
            world.resource(Rank).best,
        )
        if key != self._key:
            self._key, self._tanks = key, None
            self._sites.refresh()
            self._prices.fill(NEVER)
            for action, price in self._lasting_prices():
                if action in self._numbers:  # orders given to the game itself can outgrow the rows
                    self._prices[self._numbers[action]] = price

    def _lasting_prices(self) -> Iterator[tuple[Action, int]]:
        """Of each action that only money could stop. Lines are priced from their known spans."""
        world, rules, model = self._world, self._world.resource(Rules), grid_model(self._world)
        yield ("wait",), 0
        yield from ((("perk", perk), 0) for perk in offered_perks(world))
        yield from ((("research", tech), _price(world, Research(tech))) for tech in TECHS)
        for row, plant in enumerate(world.query(RatedBuilding)):
            yield ("upgrade", row), _price(world, Upgrade(plant.at))
            yield ("scrap", row), _price(world, Scrap(plant.at))
        for row, line in enumerate(model.lines.rows):
            for name in LINE_KINDS:
                if name != line.span.kind:
                    yield ("replace", row, name), price_of(rules.lines[name], line.span)

        on_sale = [name for name in KINDS if not check_offer(world, rules.plants[name], 1)]
        kinds = [(rules.plants[name], rules.lines[_line_for(rules, name)]) for name in on_sale]
        has_line_row = len(model.lines.rows) < self._rows.lines
        for row, (town, partner) in enumerate(zip(model.cities.rows, partners(model), strict=True)):
            yield from ((("priority", row, priority.value), 0) for priority in Priority)
            if has_line_row and partner and (span := self._sites.span(town.at, partner)):
                yield from ((("join", row, name), price_of(rules.lines[name], span)) for name in LINE_KINDS)
            for kind, line_kind in kinds if self._has_plant_row() else ():
                if span := self._sites.plant_site(kind, town.at):
                    yield ("build", row, kind.id), kind.price(1) + price_of(line_kind, span)

    def _has_plant_row(self) -> bool:
        """Whether one more plant, and its line, would fit in the observation."""
        world = self._world
        return len(world.query(RatedBuilding)) < self._rows.plants and len(lines(world)) < self._rows.lines


def _line_for(rules: Rules, kind: str) -> str:
    line = line_kind_for(rules, rules.plants[kind][Rating].output)
    assert line, "an endless game sells lines"
    return line


def _price(world: World, order: Order) -> int:
    if isinstance(verdict := order.check(world), Refusal):
        return verdict.price if verdict.reason == "money" else NEVER
    return verdict


def _room_by_fuel(world: World) -> dict[str, int]:
    room: dict[str, int] = {}
    for plant in world.query(RatedBuilding):
        for fuel in plant.burner.fuels:
            room[fuel] = room.get(fuel, 0) + (tank_room(world, plant) or 0)
    return room
