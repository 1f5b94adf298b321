"""Generator 2: makes a challenge level on the live grid from any text.

ITS OUTPUT IS FROZEN. Codes, records and replays name a level only by this generator and a seed, so no change
here may alter one character of what it writes. New ideas go into a generator 3. For the same reason it uses
only integers, and nothing of the game's but `RandomStream` and generator 1's names, which are frozen too.

Every level is a race to a sum of money, with the towns' trust kept. Each scenario sells plants that are cheap
to run but cannot meet every hour, and plants or stores that can but earn little, so the quick plans mix them.
"""

from mmv_arcade.challenge.generator_1.names import place_name
from mmv_arcade.challenge.generator_2.landscape import draw_landscape
from mmv_arcade.challenge.generator_2.level_text import level_text
from mmv_arcade.challenge.generator_2.scenarios import SCENARIOS
from mmv_arcade.challenge.generator_2.settlement import settle
from mmv_arcade.challenge.generator_2.terms import draw_terms
from mmv_arcade.challenge.generator_2.weather_seeds import WEATHER_SEEDS
from mmv_arcade.engine.random_stream import RandomStream

__all__ = ["generate"]


def generate(seed: str) -> str:
    """The text of a level file."""
    rng = RandomStream(seed, "generator 2")
    scenario = rng.pick(SCENARIOS)
    climate = rng.pick(list(scenario.earnings))
    settlement = None
    while settlement is None:  # retry if the terrain has no room for the towns
        terrain = draw_landscape(rng, climate, scenario.lakes)
        settlement = settle(rng, terrain, scenario.profiles)
    terms = draw_terms(rng, scenario, climate, settlement.towns)
    name = place_name(rng, scenario.places)
    return level_text(name, rng.pick(WEATHER_SEEDS[climate]), terrain, settlement, terms)
