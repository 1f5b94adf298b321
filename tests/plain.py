"""The rules written as plainly and slowly as possible. The fast versions are held equal to these."""

from collections import deque

from mmv_arcade.engine.tiles import Tile


def steps_from(passable, start):
    steps, queue = {start: 0}, deque([start])
    while queue:
        tile = queue.popleft()
        for beside in tile.beside():
            if beside in passable and beside not in steps:
                steps[beside] = steps[tile] + 1
                queue.append(beside)
    return steps


def tiles_of(mask):
    return {Tile(x, y) for y, row in enumerate(mask) for x, is_set in enumerate(row) if is_set}


def route(passable, sources, sinks, direct_steps):
    """Returns the direct links, and what each city receives in all."""
    steps = [steps_from(passable, source.at) for source in sources]
    left, short = [source.output for source in sources], [sink.need for sink in sinks]
    pairs = sorted(
        (steps[p][sink.at], p, c)
        for p in range(len(sources))
        for c, sink in enumerate(sinks)
        if sink.at in steps[p]
    )

    links = []
    for distance, p, c in pairs:
        if sources[p].lossless and distance > direct_steps:
            continue
        loss = 0 if sources[p].lossless else (distance - 1) * 1000
        given = min(short[c], left[p] - loss)
        if given > 0:
            left[p] -= given + loss
            short[c] -= given
            links.append((sources[p].at, sinks[c].at, given, loss))

    spare = [p for p, source in enumerate(sources) if source.lossless and left[p]]
    for region in {frozenset(steps[p]) for p in spare}:
        members = [p for p in spare if sources[p].at in region]
        pool = sum(left[p] for p in members)
        queue = [(min(steps[p][s.at] for p in members), c) for c, s in enumerate(sinks) if s.at in region]
        for _, c in sorted(queue):
            taken = min(pool, short[c])
            pool -= taken
            short[c] -= taken
    return links, [sink.need - missing for sink, missing in zip(sinks, short, strict=True)]


def burn(plants, prices, cash):
    """One tick of fuel. Each plant is a dict, changed in place. Returns 240ths spent and 240ths burned."""
    spent = burned = 0
    for plant in plants:
        stocks, need = plant["stocks"], plant["burn"]
        if plant["on"] and plant["auto_buy"] and sum(stocks.values()) < need:
            fuel = min(stocks, key=prices.get)
            units = max(0, min(need, (cash - spent) // 240 // prices[fuel]))
            stocks[fuel] += units * 240
            spent += units * prices[fuel] * 240
        plant["active"] = plant["on"] and sum(stocks.values()) >= need
        if plant["active"]:
            burned += need
            for fuel in stocks:
                drawn = min(need, stocks[fuel])
                stocks[fuel] -= drawn
                need -= drawn
    return spent, burned
