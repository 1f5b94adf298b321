import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mmv_arcade.engine.grid_graph import UNREACHED, GridGraph
from mmv_arcade.engine.tiles import label_regions
from tests import plain


def maze(seed):
    luck = np.random.default_rng(seed)
    mask = luck.random(luck.integers(1, 14, 2)) < 0.65
    mask[0, 0] = True
    return luck, mask, plain.tiles_of(mask)


@given(st.integers(0, 10**6))
def test_tiles_share_a_region_exactly_when_a_way_joins_them(seed):
    _, mask, tiles = maze(seed)
    labels = label_regions(mask)
    for tile in sorted(tiles)[::5]:
        assert plain.tiles_of(labels == labels[tile.y, tile.x]) == set(plain.steps_from(tiles, tile))


@given(st.integers(0, 10**6))
def test_steps_from_several_tiles_are_the_least_from_any(seed):
    luck, mask, tiles = maze(seed)
    starts = [tile for tile in sorted(tiles) if luck.random() < 0.1]
    searches, steps = [plain.steps_from(tiles, start) for start in starts], GridGraph(mask).steps_from(starts)
    for tile in tiles:
        assert steps[tile.y, tile.x] == min((s[tile] for s in searches if tile in s), default=UNREACHED)
