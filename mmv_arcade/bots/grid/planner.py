"""What the bot would do now, most pressing first."""

from collections.abc import Callable, Iterator
from functools import partial

from mmv_arcade.bots.grid import investment, network
from mmv_arcade.bots.grid.plans import Proposal, Style, budget, financed, stays_warm
from mmv_arcade.bots.grid.siting import site_for
from mmv_arcade.bots.grid.valuation import Valuation
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.fields import LARGEST_NUMBER
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.buildings.components import building_at
from mmv_arcade.sim.buildings.orders import Switch, check_offer
from mmv_arcade.sim.economy.fuel import AutoBuy
from mmv_arcade.sim.grid.causes import Shortage
from mmv_arcade.sim.grid.components import Dispatchable, GridPlant, RatedBuilding, Rating
from mmv_arcade.sim.grid.loans import Loan, Repay
from mmv_arcade.sim.grid.model import grid_model
from mmv_arcade.sim.grid.orders import KeepWarm
from mmv_arcade.sim.grid.perks import PERKS, ChoosePerk, offered_perks
from mmv_arcade.sim.grid.projection import Projected, project, with_orders
from mmv_arcade.sim.grid.summary import DOLLAR, GridLog
from mmv_arcade.sim.grid.towns import AcceptContract, TownArrivals
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.treasury import money
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, current_hour
from mmv_arcade.sim.weather.weather import Weather

HOURS_AHEAD = 26
MAX_PURCHASES = 6  # of each sort, at one time
REVIEW_DAYS = 3  # between looks at research and scrapping
TOLERATED = 300  # thousandths of a MWh of darkness in the forecast
CONTRACT_CAPITAL = 35_000  # dollars that it wants in hand for each MW of a contract


def next_plan(world: World, style: Style = Style()) -> Proposal | None:  # noqa: B008
    """A hint."""
    return next(plans(world, style, reviews=True), None)


def plans(world: World, style: Style, reviews: bool = False) -> Iterator[Proposal]:
    """Each plan must be carried out before the next is asked for."""
    yield from _housekeeping(world, style)
    yield from network.join_islands(world, style)
    valuation = Valuation(world, style)
    kinds = list(world.resource(Rules).plants.values())
    yield from _while_any(partial(investment.best_plant, world, style, valuation, kinds))
    yield from repairs(world, style)
    if (
        world.resource(Rules).incidents
        and world.resource(Weather).forecast(current_hour(world), HOURS_PER_DAY).storm.any()
    ):
        yield from network.guard_lines(world, style, valuation)
    if reviews or world.resource(Clock).day % REVIEW_DAYS == 0:
        yield from filter(None, [investment.retirement(world, style, valuation)])
        yield from filter(None, [investment.research(world, style, valuation)])
    if amount := min(world.resource(Loan).owed, max(money(world), 0) // 10_000 * 10_000, LARGEST_NUMBER):
        yield Proposal((Repay(amount),), N_("Nothing pays better now than saving the interest."))


def repairs(world: World, style: Style) -> Iterator[Proposal]:
    """Run the game's own projection, and mend what it shows: first full lines, and then any shortage."""
    for _ in range(MAX_PURCHASES):
        hours, acted = list(project(world, HOURS_AHEAD)), False
        for plan in network.relieve_lines(world, style, [hour for hour, _ in hours]):
            acted = True
            yield plan
        if not acted:
            if not (cure := _cure_shortage(world, style, hours)):
                return
            yield cure


def _while_any(choose: Callable[[], Proposal | None]) -> Iterator[Proposal]:
    for _ in range(MAX_PURCHASES):
        if not (plan := choose()):
            return
        yield plan


def _housekeeping(world: World, style: Style) -> Iterator[Proposal]:
    while offered := offered_perks(world):
        yield Proposal((ChoosePerk(min(offered, key=list(PERKS).index)),), N_("It is the best of the three."))
    for plant in list(world.query(RatedBuilding)):
        if not plant.switch.on:
            yield Proposal((Switch(plant.at, True),), N_("It pays its upkeep either way."))
        if plant.burn and not plant.burner.auto_buy:
            yield Proposal((AutoBuy(plant.at, True),), N_("Then it cannot run dry."))
    model = grid_model(world)
    for slow, cents in zip(model.plants.rows, model.offers.tolist(), strict=True):
        if stays_warm(slow.unit, cents) and slow.unit.keep_warm < 100:
            yield Proposal((KeepWarm(slow.at, 100),), N_("Its fuel is cheap, and it is slow to come back."))
    if (offer := world.resource(TownArrivals).offer) and AcceptContract().check(world) == 0:
        hours = world.resource(GridLog).summaries[-4 * HOURS_PER_DAY :]
        cost = sum(hour.cost for hour in hours) * MILLI / DOLLAR / max(sum(hour.served for hour in hours), 1)
        if offer.price > cost * 1.25 and budget(world, style) > offer.demand * CONTRACT_CAPITAL:
            yield Proposal((AcceptContract(),), N_("It pays well above what your power costs."))


def _cure_shortage(world: World, style: Style, hours: list[Projected]) -> Proposal | None:
    """Of the remedies that work at once, the one that saves the most darkness for its price."""
    worst, dark = max((summary for _, summary in hours), key=lambda hour: hour.dark), _darkness(hours)
    if dark <= TOLERATED:
        return None
    (cause,), candidates = worst.causes, []
    if (
        cause.shortage is Shortage.SLOW_PLANT
        and (slow := building_at(world, cause.at, GridPlant))
        and slow.unit.keep_warm < 60
    ):
        candidates.append(
            (
                Proposal((KeepWarm(slow.at, slow.unit.keep_warm + 20),), N_("It cannot rise fast enough.")),
                30_000,
            )
        )
    for kind in world.resource(Rules).plants.values():
        rating, unit = kind[Rating], kind.get(Dispatchable)
        if rating.output and not rating.build_days and not (unit and unit.follows):
            wanted = min(-(-worst.dark // (rating.output * MILLI)), world.resource(Rules).max_tier)
            tiers = [t for t in range(1, wanted + 1) if not check_offer(world, kind, t)]
            site = site_for(world, kind, max(tiers), cause.city) if tiers else None
            if site and (
                plan := financed(world, style, site.orders, N_("The forecast shows a shortage."), urgent=True)
            ):
                candidates.append((plan, site.price))
    best, most = None, 0.0
    for plan, cost in candidates:
        if not isinstance(fork := with_orders(world, plan.orders), Refusal):
            saved = (dark - _darkness(list(project(fork, HOURS_AHEAD)))) / max(cost, 1)
            best, most = (plan, saved) if saved > most else (best, most)
    return best if most / MILLI * style.dark_value * style.payback_days > 1 else None


def _darkness(hours: list[Projected]) -> int:
    return sum(summary.dark for _, summary in hours)
