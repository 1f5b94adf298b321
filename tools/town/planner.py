"""The planner's day: it looks at the town in the morning rush and the evening peak, and gives orders."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.session import Session
from mmv_arcade.engine.tiles import Ground, Terrain, Tile
from mmv_arcade.sim.grid.loans import Loan, Repay
from mmv_arcade.sim.scenario.goal import Outcome
from tools.town.mayor import Mayor
from tools.town.power import KW_EACH, Power
from tools.town.services import Services
from tools.town.streets import Streets
from tools.town.zoning import COMMERCE, FARMLAND, HOUSING, INDUSTRY, Zoning

START, RUSH, PEAK = 1, 36, 125  # ticks into the day


@dataclass(frozen=True)
class Plan:
    centre: Tile | None = None  # a crossing of the lattice; by default, where there is the most room
    industry_from: int = 14  # tiles east of the centre
    farms_from: int = 38  # tiles from the centre
    ignored: tuple[str, ...] = ()  # services that it never builds
    eases_jams: bool = True
    clears_the_air: bool = False  # it moves what smokes downwind of the homes
    kw_each: float = KW_EACH
    opening: tuple[Order, ...] = ()  # given before all else, in the first hour
    most_people: int = 10**9  # at which it stops zoning


class Planner:
    def __init__(self, session: Session, plan: Plan = Plan()) -> None:
        self.session, self.plan, self.mayor = session, plan, Mayor(session)
        self.streets = Streets(self.mayor, plan.centre or _roomiest(session.world.resource(Ground)))
        self.zoning = Zoning(self.streets, plan.industry_from, plan.farms_from)
        self.power, self.services = Power(self.zoning, plan.kw_each), Services(self.zoning, plan.ignored)

    def play(self, days: int, until: Callable[[], bool] = lambda: False) -> None:
        """Play for so many days, or until the level ends."""
        session, outcome = self.session, self.session.world.resource(Outcome)
        for _ in range(days * TICKS_PER_DAY):
            if outcome.lost or outcome.won_at is not None or until():
                return
            if session.tick == START:
                for order in self.plan.opening:
                    self.mayor.order(order)
            if session.tick == START or session.tick % TICKS_PER_DAY == RUSH:
                self._morning()
            elif session.tick % TICKS_PER_DAY == PEAK:
                self.power.plan()
            session.step()

    def _morning(self) -> None:
        mayor, people = self.mayor, self.mayor.figure("Population")
        mayor.listen()
        if people:
            self.power.plan()
            self.services.repair()
            self.services.plan(self.session.tick // TICKS_PER_DAY)
        if self.plan.clears_the_air:
            self.power.close_upwind_plants()
            self.zoning.move_industry_downwind(most=4)
        if people < self.plan.most_people:
            self._grow(people)
        if self.plan.eases_jams:
            self.streets.ease_jams(most=2 + people // 5000)
            if len(mayor.complaining("longCommute")) * 20 > len(mayor.cells_of("Home")):
                self.services.add_bus_stop()
        if (owed := mayor.world.resource(Loan).owed) and mayor.cash > 0:
            mayor.order(Repay(min(owed, mayor.cash)))
        self.services.save_for_projects()

    def _grow(self, people: int) -> None:
        mayor = self.mayor
        self.zoning.keep_plots(HOUSING, 8 + min(people // 400, 16))
        self.zoning.keep_plots(COMMERCE, 3 + people // 4000)
        self.zoning.keep_plots(INDUSTRY, 3 + people // 4000)
        if not people:
            self.services.plan(0)
        if people > 2500 and len(mayor.cells_of("Field")) * 100 < people - 1000:
            self.zoning.keep_plots(FARMLAND, 6)
        self.power.plan()
        if mayor.figure("Newcomers") >= 16 and "parks" not in self.plan.ignored:
            self.services.grant_wishes()


def _roomiest(ground: Ground) -> Tile:
    """The tile near the middle of the map with the most open land round it, and to its east."""
    land = np.isin(ground.terrain, (Terrain.GRASS, Terrain.SAND))
    xs, ys = (range(side // 3, side * 3 // 5) for side in (ground.width, ground.height))

    def room(tile: Tile) -> int:
        near = land[max(tile.y - 6, 0) : tile.y + 7, max(tile.x - 7, 0) : tile.x + 28]
        return 4 * int(near.sum()) + int(
            land[max(tile.y - 20, 0) : tile.y + 21, max(tile.x - 20, 0) : tile.x + 21].sum()
        )

    return max((Tile(x, y) for y in ys for x in xs), key=room)
