"""Generator 1: makes a challenge level from any text.

ITS OUTPUT IS FROZEN. Codes, records and replays name a level only by this generator and a seed, so no change
here may alter one character of what it writes. New ideas go into a generator 2. For the same reason it uses
only integers, and nothing of the game's but `RandomStream`.

Every level can be won, if slowly. There is no deadline. The starting money pays for a plant on the free plot
beside the first city, which then earns more than it costs. Wind power is never banned, and all the cities lie
in one region with enough plots to light them all by wind, at their highest tier.
"""

from mmv_arcade.challenge.generator_1.goals import set_goal
from mmv_arcade.challenge.generator_1.landscape import draw_landscape
from mmv_arcade.challenge.generator_1.level_text import level_text
from mmv_arcade.challenge.generator_1.names import place_name
from mmv_arcade.challenge.generator_1.scenarios import SCENARIOS
from mmv_arcade.challenge.generator_1.settlement import place_cities
from mmv_arcade.engine.random_stream import RandomStream

__all__ = ["generate"]


def generate(seed: str) -> str:
    """The text of a level file."""
    rng = RandomStream(seed, "generator 1")
    scenario = rng.pick(SCENARIOS)(rng)
    cities = None
    while cities is None:  # retry if the terrain has no room for the cities
        terrain = draw_landscape(rng, scenario.landscape)
        cities = place_cities(rng, terrain, scenario.settlement)
    goal = set_goal(rng, scenario, cities)
    return level_text(place_name(rng, scenario.places), rng.below(10**9), scenario, terrain, cities, goal)
