"""The bid and offer of a store that is left to itself.

It forecasts prices from the merit order of the plants that lines join it to, as if no line were ever full,
and finds by dynamic programming what each part of its charge will be worth. numba compiles all of this.
"""

from mmv_arcade.engine.jit import Record, Records
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.grid.tables import MAX_STEPS, SELF_SET, STEPS_AN_HOUR, SUN, WIND, finished_tier

SHORTAGE = 450_00  # cents: a forecast hour with too little power. Below any city's value, so none goes dark
RESERVE_BID, RESERVE_OFFER = 200_00, 460_00  # it then charges from any plant, and releases only in a shortage
RESERVE_HOURS = 26  # after a shortage that the merit order did not foresee, such as behind a full line
MARGIN = 50  # cents, so that it does not trade for nothing
MAX_ENERGY_PLANNED = 2**60  # of a group, so that no sum wraps


def order_by_merit(group: Record, members: Ints, plants: Records, merit: Records) -> tuple[int, int, int]:
    """Fill `merit`. Returns its length, and the group's MW that follow the sun and the wind."""
    merit[0].end = merit[0].price = sun = wind = 0
    count = 1
    for member in range(group.first_plant, group.end_plant):
        plant = plants[members[member]]
        if plant.follows == SUN:
            sun += plant.site * plant.power
        elif plant.follows == WIND:
            wind += plant.site * plant.power
        else:
            merit[count].end = merit[count - 1].end + plant.power
            merit[count].price = min(plant.offer, SHORTAGE)
            count += 1
    return count, sun // 100_000, wind // 100_000


def price_group(own: Ints, stores: Records, merit: Records, load: Ints, worth: Ints, hour: int) -> None:
    """Set these stores' bids and offers. `load` is what the sun and the wind leave, from this hour on."""
    is_reservoir = stores[own[0]].inflow > 0
    bid = offer = total = 0
    if is_reservoir:
        for power in load:
            total += _price(merit, power)
    else:
        bid, offer = _plan(own, stores, merit, load, worth, hour)
    for index in own:
        store = stores[index]
        store.bid, store.offer, store.expected = bid, offer, _price(merit, load[0])
        if is_reservoir:
            store.offer = _reservoir_offer(store, total // len(load))
        elif store.reserve_until > hour:
            store.bid, store.offer = max(bid, RESERVE_BID), RESERVE_OFFER


def keep_apart(stores: Records, hour: int) -> None:
    """One store does not charge from another, which would only lose energy, unless it needs a reserve."""
    cheapest = RESERVE_OFFER
    for store in stores:
        if _is_planning(store, hour) and store.stored:
            cheapest = min(cheapest, store.offer)
    for store in stores:
        if _is_planning(store, hour):
            store.bid = min(store.bid, cheapest - 1)


def _is_planning(store: Record, hour: int) -> bool:
    is_planning: bool = (store.set_bid == SELF_SET) & (store.inflow == 0) & (store.reserve_until <= hour)
    return is_planning


def _price(merit: Records, load: int) -> int:
    """Of the last MW of a load."""
    low, high = 0, len(merit)
    while low < high:
        middle = (low + high) >> 1
        if merit[middle].end < load:
            low = middle + 1
        else:
            high = middle
    price: int = merit[low].price if low < len(merit) else SHORTAGE
    return price


def _plan(own: Ints, stores: Records, merit: Records, load: Ints, worth: Ints, hour: int) -> tuple[int, int]:
    """One bid and offer for the whole group, as if it were one store."""
    power = capacity = stored = 0
    for index in own:
        store = stores[index]
        tier = finished_tier(store, hour) * store.on
        power += store.tier_power * tier
        capacity = min(capacity + store.tier_capacity * tier, MAX_ENERGY_PLANNED)
        stored = min(stored + store.stored, MAX_ENERGY_PLANNED)
    efficiency, step = stores[own[0]].efficiency, max(max(power // STEPS_AN_HOUR, capacity // MAX_STEPS), 1)
    steps, releases = capacity // step, max(power // step, 1)
    if not steps:
        return 0, SHORTAGE
    charges = max((power * efficiency + 50 * step) // (100 * step), 1)
    end = min(21 + 2 * steps // releases, len(load))

    # The worth of each further step of charge, highest first. Going back an hour merges in what that hour
    # could save or cost, and drops the steps that would be below empty or above full.
    later, earlier, trades = worth[0], worth[1], worth[2]
    lowest = load[1]
    for ahead in range(2, end):
        lowest = min(lowest, load[ahead])
    least = _saving(merit, lowest, step, releases - 1)
    for place in range(steps):
        later[place] = least
    for ahead in range(end - 1, 0, -1):
        for number in range(charges):
            paid = _price(merit, load[ahead] + (2 * number + 1) * step * 50 // efficiency)
            trades[charges - 1 - number] = paid * 100 // efficiency
        for number in range(releases):
            trades[charges + number] = _saving(merit, load[ahead], step, number)
        _merge(later, steps, trades, charges + releases, charges, earlier)
        later, earlier = earlier, later

    held = min(stored // step, steps)
    offer = min(_mean(later, max(held - releases, 0), max(held, 1)), SHORTAGE - 2 * MARGIN) + MARGIN
    first = min(held, steps - 1)
    bid = _mean(later, first, min(first + charges, steps)) * efficiency // 100
    return max(min(bid, offer - 1), 0), offer


def _saving(merit: Records, load: int, step: int, number: int) -> int:
    """Of releasing this step. It is priced at its top and its middle, so that a small shortage counts."""
    top = load - number * step
    return (_price(merit, top) + _price(merit, top - step // 2)) // 2


def _merge(one: Ints, count: int, other: Ints, other_count: int, skipped: int, merged: Ints) -> None:
    """Merge two falling lists. Keep as many as the first has, after skipping the highest."""
    taken = others = 0
    for place in range(-skipped, count):
        if others == other_count or (taken < count and one[taken] >= other[others]):
            value, taken = one[taken], taken + 1
        else:
            value, others = other[others], others + 1
        merged[max(place, 0)] = value


def _mean(values: Ints, start: int, end: int) -> int:
    total = 0
    for place in range(start, end):
        total += values[place]
    return total // (end - start)


def _reservoir_offer(store: Record, mean_price: int) -> int:
    """The fuller it is, the cheaper its water. The last fifth is kept for a shortage."""
    fill: int = store.stored // max(store.capacity * store.on // 100, 1)
    if fill < 20:
        return SHORTAGE
    return (min(mean_price, RESERVE_BID) * (160 - fill) // 100 if fill < 95 else 0) + MARGIN
