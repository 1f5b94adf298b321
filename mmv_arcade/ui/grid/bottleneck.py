"""Whether the lines at the far end of a new plant's own line would hold it back."""

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.grid.model import grid_model

PEAK = 1.5  # of a city's mean demand, roughly


def bottleneck(world: World, end: Tile, output: int) -> int:
    """What the lines at `end` carry, if the cities could use more of this new `output`; or else 0. In kW."""
    model = grid_model(world)
    lines, cities, plants = model.lines, model.cities, model.plants
    node = ((model.nodes.x == end.x) & (model.nodes.y == end.y)).argmax()
    carried = int(lines.capacity[(lines.start == node) | (lines.end == node)].sum())
    is_there, is_joined = cities.node == node, model.islands[cities.node] == model.islands[node]
    spare = output + plants.rated[plants.node == node].sum() - cities.mean[is_there].sum()
    wanted_beyond = PEAK * cities.mean[is_joined & ~is_there].sum()
    return carried if carried < min(spare, wanted_beyond) else 0
