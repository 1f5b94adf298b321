"""The bid and offer of a store that is left to itself.

It forecasts prices from the merit order of the plants that lines join it to, as if no line were ever full,
and finds by dynamic programming what each part of its charge will be worth.
"""

import numpy as np

from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.grid.model import GridModel, StoreGroup
from mmv_arcade.sim.grid.state import GridState
from mmv_arcade.sim.weather.weather import WeatherSpan

SHORTAGE = 450_00  # cents: a forecast hour with too little power. Below any city's value, so none goes dark
RESERVE_BID, RESERVE_OFFER = 200_00, 460_00  # it then charges from any plant, and releases only in a shortage
RESERVE_HOURS = 26  # after a shortage that the merit order did not foresee, such as behind a full line
MARGIN = 50  # cents, so that it does not trade for nothing
STEPS_AN_HOUR, MAX_STEPS = 4, 48  # into which its charge is divided


def store_prices(
    model: GridModel, state: GridState, weather: WeatherSpan, factors: Ints, power: Ints
) -> tuple[Ints, Ints, Ints]:
    """Each store's bid and offer, and the price that it expects now. `power` is each plant's, at most."""
    stores = model.stores
    bids, offers, expected = stores.bid.copy(), stores.offer.copy(), np.full(len(stores.bid), SHORTAGE)
    if not model.store_groups:
        return bids, offers, expected
    tiers = stores.tiers(weather.first) * stores.on
    for group in model.store_groups:
        own, (sun, wind) = group.stores, (group.sites @ power[group.plants] // 100_000).tolist()
        merit = _MeritOrder(power[group.dispatchable], model.offers[group.dispatchable])
        load = group.mean_demand // 1000 @ factors - sun * weather.sun - wind * weather.wind
        expected[own] = merit.price(load[0])
        if stores.inflow[own[0]]:
            bids[own], offers[own] = (
                0,
                _reservoir_offers(merit, load, state.stored[own], stores.tier_capacity[own] * tiers[own]),
            )
        else:
            bids[own], offers[own] = _plan(model, state, group, tiers[own], merit, load)
            if (reserved := own[state.reserve_until[own] > weather.first]).size:
                bids[reserved], offers[reserved] = np.maximum(bids[reserved], RESERVE_BID), RESERVE_OFFER

    # One store does not charge from another, which would only lose energy, unless it needs a reserve.
    planning = (stores.bid < 0) & (stores.inflow == 0) & (state.reserve_until <= weather.first)
    if len(model.store_groups) > 1 and (giving := planning & (state.stored > 0)).any():
        bids[planning] = np.minimum(bids[planning], offers[giving].min() - 1)
    return bids, offers, expected


class _MeritOrder:
    def __init__(self, capacities: Ints, offers: Ints) -> None:
        """Cheapest first."""
        self._ends, self._prices = np.zeros(len(offers) + 1, np.int64), np.zeros(len(offers) + 2, np.int64)
        capacities.cumsum(out=self._ends[1:])
        self._prices[1:-1], self._prices[-1] = np.minimum(offers, SHORTAGE), SHORTAGE

    def price(self, load: Ints) -> Ints:
        """Of the last MW of each load, which is what the sun and the wind leave."""
        prices: Ints = self._prices[self._ends.searchsorted(load)]
        return prices


def _plan(
    model: GridModel, state: GridState, group: StoreGroup, tiers: Ints, merit: _MeritOrder, load: Ints
) -> tuple[int, int]:
    """One bid and offer for the whole group, as if it were one store."""
    stores, first, tier = model.stores, group.stores[0], int(tiers.sum())
    power, capacity = int(stores.output[first]) * tier * 1000, int(stores.tier_capacity[first]) * tier
    efficiency, step = int(stores.efficiency[first]), max(power // STEPS_AN_HOUR, capacity // MAX_STEPS, 1)
    steps, releases = capacity // step, max(power // step, 1)
    if not steps:
        return 0, SHORTAGE
    charges = max((power * efficiency + 50 * step) // (100 * step), 1)
    horizon = load[1 : 21 + 2 * steps // releases, None]
    # Each step is priced at its top and its middle, so that a shortage smaller than a step still counts.
    halves = merit.price(horizon - np.array([half * step // 2 for half in range(2 * releases)]))
    saved = (halves[:, ::2] + halves[:, 1::2]) // 2
    paid = (
        merit.price(horizon + np.array([(2 * n + 1) * step * 50 // efficiency for n in range(charges)]))
        * 100
        // efficiency
    )

    # The worth of each further step of charge, highest first. Going back an hour merges in what that hour
    # could save or cost, and drops the steps that would be below empty or above full.
    worth = [int(saved.min())] * steps
    for hour in np.concatenate([saved, paid], axis=1).tolist()[::-1]:
        worth += hour
        worth.sort(reverse=True)
        worth = worth[charges : charges + steps]

    held = min(sum(state.stored[group.stores].tolist()) // step, steps)
    to_release, to_charge = (
        worth[max(held - releases, 0) : max(held, 1)],
        worth[min(held, steps - 1) :][:charges],
    )
    offer = min(sum(to_release) // len(to_release), SHORTAGE - 2 * MARGIN) + MARGIN
    bid = sum(to_charge) // len(to_charge) * efficiency // 100
    return max(min(bid, offer - 1), 0), offer


def _reservoir_offers(merit: _MeritOrder, load: Ints, stored: Ints, capacity: Ints) -> Ints:
    """The fuller it is, the cheaper its water. The last fifth is kept for a shortage."""
    usual = min(int(merit.price(load).sum()) // len(load), RESERVE_BID)
    fill = stored // np.maximum(capacity // 100, 1)
    return np.where(fill < 20, SHORTAGE, np.where(fill < 95, usual * (160 - fill) // 100, 0) + MARGIN)
