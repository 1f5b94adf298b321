"""The Gymnasium environment's frames. They are drawn in another process, since they need their own window."""

import subprocess
import sys
from pathlib import Path

PROGRAM = """
import warnings
import gymnasium
from gymnasium.utils.env_checker import check_env

warnings.simplefilter("error")
env = gymnasium.make("mmv_arcade.gym:MakersValley/Grid-v0", render_mode="rgb_array")
check_env(env.unwrapped)


def after(*words):
    env.reset(seed=1)
    env.render()
    env.step(env.unwrapped.action(*words))
    return env.render()


plain, built = after("wait"), after("build", 0, "wind")
assert plain.shape == (540, 960, 3) and plain.std() > 20
assert 0 < (plain != built).any(axis=2).mean() < 0.05, "only the turbine and its line are new"
for _ in range(17):
    env.step(0)
assert env.render().mean() < 0.7 * built.mean(), "midnight is darker"
"""


def test_it_passes_gymnasiums_checks_and_a_frame_shows_the_game_as_it_stands():
    root = Path(__file__).parents[2]
    result = subprocess.run([sys.executable, "-c", PROGRAM], cwd=root, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
