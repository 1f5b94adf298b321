"""Live grids of any size, for benchmarks."""

import tempfile
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial import Delaunay

from mmv_arcade.content.levels import load_level
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.level import Level

SHARES = {"city": 50, "coal": 8, "gas": 10, "peaker": 4, "solar": 10, "wind": 12, "battery": 6}
TILES_EACH = 12


def neighbours(random: np.random.Generator, places: np.ndarray, lines: int) -> Ints:
    """Pairs of places to join: a minimum spanning tree, and then other short edges."""
    corners = Delaunay(places).simplices
    ends = np.unique(np.sort(np.r_[corners[:, :2], corners[:, 1:], corners[:, ::2]]), axis=0)
    length = np.hypot(*(places[ends[:, 0]] - places[ends[:, 1]]).T)
    tree = minimum_spanning_tree(coo_array((length, tuple(ends.T)), (len(places),) * 2)).tocsr()
    rank = np.where(tree[ends[:, 0], ends[:, 1]] > 0, 0, length * random.uniform(1, 3, len(ends)))
    return ends[random.permutation(np.argsort(rank, kind="stable")[:lines])]


def grid_level(buildings: int, lines: int, weather: str = 'climate = "chicago"', seed: int = 1) -> Level:
    """Buildings at random on open grass, with faults, storms, and cities that grow."""
    random, side = np.random.default_rng(buildings), round((buildings * TILES_EACH) ** 0.5)
    places = np.column_stack(np.divmod(random.choice(side**2, buildings, replace=False), side))
    kinds = random.choice(list(SHARES), buildings, p=np.array([*SHARES.values()]) / 100)
    terrain = ("." * side + "\n") * side
    parts = [
        f'name = "Grid"\nruleset = "grid"\nseed = {seed}\nstart.money = 100000000\nrules.growth = 5',
        f'weather.{weather}\nmap.terrain = """\n{terrain}"""',
    ]
    for kind, at in zip(kinds, places.tolist(), strict=True):
        if kind == "city":
            profile = random.choice(["homes", "works", "mixed"])
            parts.append(f'[[city]]\nat = {at}\ndemand = {random.integers(3, 12)}\nprofile = "{profile}"')
        else:
            parts.append(f'[[plant]]\nkind = "{kind}"\nat = {at}\ntier = {random.integers(1, 3)}')
    for start, end in places[neighbours(random, places, lines)].tolist():
        parts.append(f'[[line]]\nkind = "{random.choice(["pole", "pylon"])}"\nfrom = {start}\nto = {end}')
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "grid.toml")).write_text("\n".join(parts), encoding="utf-8")
        return load_level(path)
