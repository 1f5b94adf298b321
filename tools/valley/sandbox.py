"""The sandbox: a river from the mountains to the sea, with woods, lakes and fuel to find."""

import numpy as np

from tools.valley.drawing import SIDE, TerrainArray, X, Y, distance_to, hills, terrain_table

HEADING = '''\
# Made by `python -m tools.valley`.
format = 1
name = "Wide Valley"
description = """
A whole valley, from the mountains to the sea, and no goal but your own. Coal lies under the sand at \\
the foot of the rocks, and gas under the dunes of the plain. Cities give clean jobs, and unlock \\
larger plants."""
seed = 5
ruleset = "valley"

[start]
money = 12000
'''

LAKES = (30, 70), (52, 50), (95, 35), (66, 92), (22, 105), (104, 66), (72, 22)
CRAGS = (46, 76), (88, 52), (112, 16), (10, 84)
DEPOSITS = {
    "Coal": ((24, 26), (40, 14), (13, 44), (51, 72), (84, 57), (108, 21), (15, 88)),
    "Gas": ((62, 66), (38, 94), (112, 48), (84, 100), (86, 14)),
}


def level_text() -> str:
    deposits = (
        f'[[paint]]\nmap = "{fuel}"\nfrom = [{x - 2}, {y - 2}]\nto = [{x + 2}, {y + 2}]\nvalue = 50\n'
        for fuel, sites in DEPOSITS.items()
        for x, y in sites
    )
    return "\n".join([HEADING, terrain_table(_terrain()), *deposits])


def _terrain() -> TerrainArray:
    terrain, rough = np.full((SIDE, SIDE), "."), hills(1, 6)
    downhill = X + Y + 12 * hills(3, 18)
    river = abs(X - Y - 8 - 11 * np.sin((X + Y) / 19) - 3 * hills(5, 14)) - (X + Y) / 110
    shore = np.minimum(distance_to(*LAKES) + 2.5 * rough - 4, (208 - downhill) / 2)
    crags = distance_to(*CRAGS) + 2 * rough

    terrain[(hills(7, 12) > 0.45) | (downhill < 58) | (crags < 6)] = "T"
    terrain[(downhill < 42) | (crags < 3.2)] = "^"
    terrain[(shore < 1.6) & (hills(9, 9) > -0.2) | (downhill > 202)] = ":"
    terrain[(shore < 0) | (river < 1.2) & (downhill > 30)] = "~"
    terrain[distance_to(*DEPOSITS["Coal"], *DEPOSITS["Gas"]) + rough < 3.4] = ":"
    return terrain
