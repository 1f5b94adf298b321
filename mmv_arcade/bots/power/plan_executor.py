"""Playing a plan in a real game, where the money comes tick by tick and fuel falls due."""

from mmv_arcade.bots.power.plan import Plan
from mmv_arcade.bots.power.stage import Stage
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Order, Refusal
from mmv_arcade.engine.playback import StampedOrder
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.buildings.components import Plant, building_at, plants
from mmv_arcade.sim.buildings.orders import AutoBuy, Switch
from mmv_arcade.sim.economy.fuel import stock
from mmv_arcade.sim.economy.market import Market
from mmv_arcade.sim.rank import Standing
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.treasury import can_afford, money

LONGEST_ATTEMPT = 60 * TICKS_PER_DAY  # where no win is in sight
GRACE = 3 * TICKS_PER_DAY


class Pilot:
    def __init__(self, session: Session) -> None:
        self.session, self.world = session, session.world
        self.orders: list[StampedOrder] = []
        self._outcome = self.world.the(Outcome)
        self._undecided = self._outcome.won_at is None
        self._last_tick = 0

    def play(self, plan: Plan) -> None:
        """Stops at the win, at the deadline, or where the game has strayed too far from the forecast."""
        opening, *stages = plan.last.chain()
        winning = plan.wins_in_time(opening.tick)
        if winning:
            self._last_tick = plan.won_at + (plan.won_at - opening.tick) + GRACE
        else:
            stages = [stage for stage in stages if stage.tick <= opening.tick + LONGEST_ATTEMPT]
            self._last_tick = opening.tick + LONGEST_ATTEMPT + GRACE

        for plant, station in zip(plants(self.world), opening.move.valley.stations, strict=True):
            if station.running and plant.burn:
                self._give(AutoBuy(plant.at, True))
        if all(map(self._make, stages)) and self._step():
            while winning and self._step():
                pass

    def _make(self, stage: Stage) -> bool:
        while not self._ready_for(stage):
            if not self._step():
                return False
        return all(map(self._give, stage.move.orders))

    def _ready_for(self, stage: Stage) -> bool:
        assert stage.before
        if not stage.move.orders:
            return True
        if self.world.the(Standing).best < stage.before.top_tier or not can_afford(self.world, stage.purse):
            return False
        nothing_to_wait_for = stage.before.outlook.books.net <= 0 or not stage.purse
        return nothing_to_wait_for or money(self.world) >= stage.purse + self._fuel_money(stage)

    def _fuel_money(self, stage: Stage) -> int:
        """What to keep back from a move, so that no plant runs dry before the takings can feed it."""
        valley, books = stage.move.valley, stage.outlook.books
        if money(self.world) - stage.purse >= books.fuel:
            return 0
        bills = []
        for station in valley.stations:
            if station.running and (burn := station.kind.burn * station.tier):
                plant = building_at(self.world, station.at)
                lasts = stock(self.world, plant) // burn if isinstance(plant, Plant) else 0
                price = valley.atlas.fuel_prices[station.kind.id] + self.world.the(Market).demand
                bills.append((lasts, burn * price))
        takings = min(books.day.income, books.night.income) - books.penalty
        due = kept = 0
        for lasts, bill in sorted(bills):
            if lasts < TICKS_PER_DAY:
                due += bill
                kept = max(kept, due - takings * lasts // TICKS_PER_DAY)
        return kept

    def _give(self, order: Order) -> bool:
        if self._is_so_already(order):
            return True
        if isinstance(self.session.obey(order), Refusal):
            return False
        self.orders.append(StampedOrder(self.session.tick, order))
        return True

    def _is_so_already(self, order: Order) -> bool:
        if isinstance(order, Switch | AutoBuy) and isinstance(
            plant := building_at(self.world, order.at), Plant
        ):
            return order.on == (plant.generator.on if isinstance(order, Switch) else plant.generator.auto_buy)
        return False

    def _step(self) -> bool:
        """Run a tick, and say whether to go on."""
        self.session.step()
        return not self.is_decided() and self.session.tick < self._last_tick

    def is_decided(self) -> bool:
        return self._undecided and (self._outcome.won_at is not None or self._outcome.lost)
