"""A town far larger than any level: stripes of homes and factories, on the Living Valley's scripts."""

import numpy as np

from mmv_arcade.content.levels import read_level
from mmv_arcade.sim.level import Level

STRIPE = 32  # tiles from one industrial stripe to the next
BINS = {"Home": "Residents = 8, Workers = 8, Mood = 10, Water = 4, ", "Factory": ""}


def metropolis(side: int) -> Level:
    """At 256 it has over 20,000 units. Every stripe is alike, so a smaller one is a fair sample."""
    y, x = np.mgrid[:side, :side]
    across, roads = x % STRIPE, (y % 4 == 0) | (x % 8 == 0)
    ponds, plots = (across == 4) & (y % 4 == 2), ~roads & (y % 2 == 1)
    kinds = np.select(
        [
            plots & (across == 4),
            plots & (across == 12) & (y % 16 == 1),
            plots & (across % 8 == 2) & (across < 20) & (y % 4 == 1),
            plots & (across < 23),
            plots & (across > 26),
        ],
        ["Pump", "FireStation", "Shop", "Home", "Factory"],
        "",
    )
    terrain = "\n".join("".join(row) for row in np.select([ponds, ~roads & (across == 23)], ["~", "T"], "."))
    parts = ['name = "Metropolis"', 'ruleset = "valley"', "rules.plant.wind.output = 2000"]
    parts.append(f'map.terrain = """\n{terrain}\n"""')
    clocks = np.random.default_rng(side).integers(0, 40, kinds.shape)  # staggered, as in a town that grew
    for row, column in np.argwhere(kinds != "").tolist():
        kind = kinds[row, column]
        bins = f"bins = {{ {BINS[kind]}Clock = {clocks[row, column]} }}" if kind in BINS else ""
        parts.append(f'[[unit]]\nkind = "{kind}"\nat = [{column}, {row}]\n{bins}')
    for row, column in np.argwhere((across == 26) & (y % 8 == 2)).tolist():
        parts.append(f'[[plant]]\nkind = "wind"\nat = [{column}, {row}]')
    streets = [(0, row, side - 1, row) for row in range(0, side, 4)]
    streets += [(column, 0, column, side - 1) for column in range(0, side, 8)]
    for network in ("Road", "Pipe"):
        parts += (
            '[[paint]]\nnetwork = "{}"\nfrom = [{}, {}]\nto = [{}, {}]'.format(network, *ends)
            for ends in streets
        )
    return read_level("\n".join(parts), "metropolis")
