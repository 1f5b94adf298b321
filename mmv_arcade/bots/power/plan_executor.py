"""Executing a plan in a real game, where money arrives tick by tick and fuel must be paid for."""

from mmv_arcade.bots.power.plan import Plan, PlanStep
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Order, Refusal
from mmv_arcade.engine.playback import StampedOrder
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.buildings.components import building_at
from mmv_arcade.sim.buildings.orders import Switch
from mmv_arcade.sim.economy.fuel import AutoBuy, stock
from mmv_arcade.sim.economy.market import Market
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.routing.components import Plant, plants
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.treasury import can_afford, money

LONGEST_ATTEMPT = 60 * TICKS_PER_DAY  # when no win is forecast
GRACE = 3 * TICKS_PER_DAY


class PlanExecutor:
    def __init__(self, session: Session) -> None:
        self.session, self.world = session, session.world
        self.orders: list[StampedOrder] = []
        self._outcome = self.world.resource(Outcome)
        self._undecided = self._outcome.won_at is None
        self._last_tick = 0

    def play(self, plan: Plan) -> None:
        """Play until the win, the deadline, or the game diverges too far from the forecast."""
        opening, *steps = plan.last.chain()
        winning = plan.wins_in_time(opening.tick)
        if winning:
            self._last_tick = plan.won_at + (plan.won_at - opening.tick) + GRACE
        else:
            steps = [step for step in steps if step.tick <= opening.tick + LONGEST_ATTEMPT]
            self._last_tick = opening.tick + LONGEST_ATTEMPT + GRACE

        for building, plant in zip(plants(self.world), opening.move.model.plants, strict=True):
            if plant.running and building.burn:
                self._execute(AutoBuy(building.at, True))
        if all(map(self._make, steps)) and self._step():
            while winning and self._step():
                pass

    def _make(self, step: PlanStep) -> bool:
        while not self._ready_for(step):
            if not self._step():
                return False
        return all(map(self._execute, step.move.orders))

    def _ready_for(self, step: PlanStep) -> bool:
        assert step.before
        if not step.move.orders:
            return True
        if self.world.resource(Rank).best < step.before.top_tier or not can_afford(self.world, step.cash):
            return False
        nothing_to_wait_for = step.before.evaluation.forecast.net <= 0 or not step.cash
        return nothing_to_wait_for or money(self.world) >= step.cash + self._fuel_money(step)

    def _fuel_money(self, step: PlanStep) -> int:
        """The money to hold back from a move, so that no plant runs dry before income can pay for fuel."""
        model, forecast = step.move.model, step.evaluation.forecast
        if money(self.world) - step.cash >= forecast.fuel:
            return 0
        bills = []
        for plant in model.plants:
            if plant.running and (burn := plant.kind.burn * plant.tier):
                building = building_at(self.world, plant.at, Plant)
                lasts = stock(self.world, building) // burn if building else 0
                price = model.analysis.fuel_prices[plant.kind.id] + self.world.resource(Market).demand
                bills.append((lasts, burn * price))
        income = min(forecast.day.income, forecast.night.income) - forecast.penalty
        due = kept = 0
        for lasts, bill in sorted(bills):
            if lasts < TICKS_PER_DAY:
                due += bill
                kept = max(kept, due - income * lasts // TICKS_PER_DAY)
        return kept

    def _execute(self, order: Order) -> bool:
        if self._is_redundant(order):
            return True
        if isinstance(self.session.execute(order), Refusal):
            return False
        self.orders.append(StampedOrder(self.session.tick, order))
        return True

    def _is_redundant(self, order: Order) -> bool:
        if isinstance(order, Switch | AutoBuy) and (plant := building_at(self.world, order.at, Plant)):
            return order.on == (plant.switch.on if isinstance(order, Switch) else plant.burner.auto_buy)
        return False

    def _step(self) -> bool:
        """Run a tick, and return whether to continue."""
        self.session.step()
        return not self.is_decided() and self.session.tick < self._last_tick

    def is_decided(self) -> bool:
        return self._undecided and (self._outcome.won_at is not None or self._outcome.lost)
