"""The endless game as a Gymnasium environment. Importing this registers it: see docs/gym.md."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        'mmv_arcade.gym needs Gymnasium. In the game\'s folder, run: pip install ".[gym]"', name="gymnasium"
    ) from None

from mmv_arcade.gym.columns import KINDS, Forecast, Line, Plant, Status, Town
from mmv_arcade.gym.env import GridEnv

__all__ = ["KINDS", "Forecast", "GridEnv", "Line", "Plant", "Status", "Town"]

gymnasium.register("MakersValley/Grid-v0", entry_point="mmv_arcade.gym:GridEnv")
