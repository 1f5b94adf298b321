"""An hour's rules in plain Python, building by building. The compiled kernels are held equal to these."""

from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.sim.grid.demand import PROFILES, demand_factors
from mmv_arcade.sim.grid.hour import OutputLimit
from mmv_arcade.sim.grid.store_prices import MARGIN, RESERVE_BID, RESERVE_OFFER, SHORTAGE


def rows(table):
    return [dict(zip(table.dtype.names, row, strict=True)) for row in table.tolist()]


def tier(building, hour):
    return building["tier_after" if hour >= building["ready_hour"] else "tier_before"]


def hours_out(seed, stream, hour, place, chance):
    key = (RandomStream(seed, stream).below(2**64) + (hour << 40) + place) % 2**64
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        key = (key ^ key >> shift) * factor % 2**64
    length, luck = divmod(key >> 1, 10**6)
    return 4 + length % 9 if luck < chance else 0


def failures(state, percent, seed, hour, storm):
    """The hour until which each plant is out, and each line."""

    def until(stream, thing, old, chance):
        hours = hours_out(seed, stream, hour, thing["place"], chance) if hour >= max(old, 24) else 0
        return hour + hours if hours else old

    def fault(plant):
        chance = 10_000 * percent * plant["outage"] // (8 * max(100 - plant["outage"], 1))
        return until("faults", plant, plant["out_until"], chance if tier(plant, hour) else 0)

    def fall(line):
        return until("storms", line, line["down_until"], line["exposure"] * 10 * percent * storm)

    return [*map(fault, rows(state.plants))], [*map(fall, rows(state.lines))]


def power(plant, hour):
    return plant["tier_power"] * tier(plant, hour) if plant["on"] and plant["out_until"] <= hour else 0


def limits(plant, weather):
    """Its floor, what it has available, and what limits that."""
    hour, share = weather.first, [1000, int(weather.sun[0]), int(weather.wind[0])][plant["follows"]]
    rated, most = plant["tier_power"] * tier(plant, hour), power(plant, hour)
    ramp, caps = rated * plant["ramp"] // 100, {OutputLimit.NONE: rated}
    if plant["burn"] and not plant["auto_buy"]:
        caps[OutputLimit.FUEL] = plant["fuel"] * plant["tier_power"] // (10 * plant["burn"])
    caps[OutputLimit.WEATHER] = min(most * share // 1000 * plant["site"] // 100, most)
    if plant["ran"] >= 0:
        caps[OutputLimit.RAMP] = plant["ran"] + ramp
    stopped = {
        OutputLimit.UNFINISHED: not rated and plant["ready_hour"] > hour,
        OutputLimit.OFF: not plant["on"],
        OutputLimit.FAULT: plant["out_until"] > hour,
    }
    available = min(caps.values())
    floor = min(max(plant["ran"] - ramp, rated * plant["keep_warm"] // 100), available)
    return floor, available, next((why for why in stopped if stopped[why]), min(caps, key=caps.get))


def store_prices(model, state, weather):
    """Each store's bid and offer."""
    stores, hour, island = rows(state.stores), weather.first, model.islands.tolist()
    groups = {}
    for store in stores:
        store["bid"], store["offer"] = store["set_bid"], store["set_offer"]
        if store["bid"] < 0:
            groups.setdefault((island[store["node"]], store["kind"]), []).append(store)
    for (own, _), group in groups.items():
        plants = [plant for plant in rows(state.plants) if island[plant["node"]] == own]
        cities = [
            c.load
            for c, node in zip(model.cities.rows, model.cities.node, strict=True)
            if island[node] == own
        ]
        means = [sum(city.mean for city in cities if city.profile is one) // 1000 for one in PROFILES]
        loads = means @ demand_factors(weather, model.shifting)
        for follows, shares in ((1, weather.sun), (2, weather.wind)):
            rated = sum(p["site"] * power(p, hour) for p in plants if p["follows"] == follows)
            loads = loads - rated // 100_000 * shares
        merit = sorted((p["offer"], power(p, hour)) for p in plants if not p["follows"])
        _price_group(group, merit, loads.tolist(), hour)

    planning = [s for s in stores if s["set_bid"] < 0 and not s["inflow"] and s["reserve_until"] <= hour]
    if len(groups) > 1 and (offers := [store["offer"] for store in planning if store["stored"]]):
        for store in planning:
            store["bid"] = min(store["bid"], min(offers) - 1)
    return [(store["bid"], store["offer"]) for store in stores]


def _price(merit, load):
    for offer, size in [(0, 0), *merit]:
        if (load := load - size) <= 0:
            return min(offer, SHORTAGE)
    return SHORTAGE


def _price_group(group, merit, loads, hour):
    usual = min(sum(_price(merit, load) for load in loads) // len(loads), RESERVE_BID)
    bid, offer = (0, 0) if group[0]["inflow"] else _plan(group, merit, loads, hour)
    for store in group:
        store["bid"], store["offer"] = bid, offer
        if store["inflow"]:
            fill = store["stored"] // max(store["tier_capacity"] * tier(store, hour) * store["on"] // 100, 1)
            store["offer"] = SHORTAGE if fill < 20 else usual * (160 - fill) // 100 * (fill < 95) + MARGIN
        elif store["reserve_until"] > hour:
            store["bid"], store["offer"] = max(bid, RESERVE_BID), RESERVE_OFFER


def _plan(group, merit, loads, hour):
    tiers, kept = sum(tier(store, hour) * store["on"] for store in group), group[0]["efficiency"]
    rated, capacity = group[0]["tier_power"] * tiers, group[0]["tier_capacity"] * tiers
    step = max(rated // 4, capacity // 48, 1)
    steps, releases = capacity // step, max(rated // step, 1)
    if not steps:
        return 0, SHORTAGE
    charges = max((rated * kept + 50 * step) // (100 * step), 1)

    def saved(load):
        halves = [_price(merit, load - half * step // 2) for half in range(2 * releases)]
        return [(top + middle) // 2 for top, middle in zip(halves[::2], halves[1::2], strict=True)]

    def paid(load):
        return [_price(merit, load + (2 * n + 1) * step * 50 // kept) * 100 // kept for n in range(charges)]

    horizon = loads[1 : 21 + 2 * steps // releases]
    worth = [min(min(saved(load)) for load in horizon)] * steps
    for load in reversed(horizon):
        worth = sorted(worth + saved(load) + paid(load), reverse=True)[charges : charges + steps]
    held = min(sum(store["stored"] for store in group) // step, steps)
    releasing, charging = (
        worth[max(held - releases, 0) : max(held, 1)],
        worth[min(held, steps - 1) :][:charges],
    )
    offer = min(sum(releasing) // len(releasing), SHORTAGE - 2 * MARGIN) + MARGIN
    return max(min(sum(charging) // len(charging) * kept // 100, offer - 1), 0), offer


def totals(model, hour):
    """Some fields of the hour's summary."""
    plants, stores, cities, lines = (
        [*zip(*(column.tolist() for column in columns), strict=True)]
        for columns in (
            (hour.plants.kind, hour.plants.output, hour.plants.floor),
            (hour.stores.kind, hour.stores.release, hour.stores.charge),
            (hour.cities.demand, hour.cities.served, model.connected, model.cities.price),
            (hour.lines.flow, hour.lines.toll),
        )
    )
    return {
        "demand": sum(demand for demand, _, connected, _ in cities if connected),
        "waiting": sum(demand for demand, _, connected, _ in cities if not connected),
        "served": sum(served for _, served, _, _ in cities),
        "charged": sum(charge for _, _, charge in stores),
        "made": tuple(
            sum(made for own, made, _ in plants + stores if own == kind)
            for kind in range(model.costs.shape[1])
        ),
        "income": sum(served * price * 24 for _, served, _, price in cities),
        "tolls": sum(abs(flow) * toll * 24 for flow, toll in lines),
        "grams": sum(max(made, floor) * int(model.costs[3, kind]) for kind, made, floor in plants),
    }
