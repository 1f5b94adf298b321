"""The Gymnasium environment: one endless game an episode, and one hour a step."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from mmv_arcade.api import Game, save_of
from mmv_arcade.content.endless import DIFFICULTIES, Endless
from mmv_arcade.content.valleys import CLIMATES
from mmv_arcade.engine.session import Session
from mmv_arcade.gym.actions import ActionTable, action_numbers, all_actions
from mmv_arcade.gym.columns import Rows
from mmv_arcade.gym.observation import Observation, Observer, observation_space
from mmv_arcade.saves.recordings import Save
from mmv_arcade.sim.grid.hourly import GridTotals
from mmv_arcade.sim.grid.trust import score
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.rules import MILLI
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.weather.calendar import TICKS_PER_HOUR

if TYPE_CHECKING:
    from mmv_arcade.ui.app.offscreen import OffscreenView

FRAME = 960, 540
TOWNS = range(3, 257)  # a valley starts with three
OPTIONS = "climate", "difficulty", "valley"


class GridEnv(gymnasium.Env[Observation, Any]):
    """An endless game on the live grid. docs/gym.md describes its spaces."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 12}  # noqa: RUF012

    def __init__(
        self,
        climate: str | None = None,
        difficulty: str = "normal",
        max_towns: int = 64,
        render_mode: str | None = None,
    ) -> None:
        _check_game(climate, difficulty)
        _check_choice("render_mode", render_mode, (None, "rgb_array"))
        if not isinstance(max_towns, int | np.integer) or max_towns not in TOWNS:
            raise ValueError(f"max_towns must be from {TOWNS[0]} to {TOWNS[-1]}, not {max_towns!r}")
        self.render_mode, self._rows = render_mode, Rows.for_towns(int(max_towns))
        self._options: dict[str, Any] = {"climate": climate, "difficulty": difficulty}
        self.actions = all_actions(self._rows)
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = observation_space(self._rows)
        self._game: Game | None = None
        self._readers: tuple[ActionTable, Observer] | None = None
        self._view: OffscreenView | None = None

    @property
    def game(self) -> Game:
        """This episode's game, to report on, save or record."""
        if self._game is None:
            raise gymnasium.error.ResetNeeded("There is no game until reset() is called.")
        return self._game

    def action(self, *words: str | int) -> int:
        """The number of an action, such as `action("build", 0, "gas")`."""
        if (number := action_numbers(self._rows).get(words)) is None:
            raise ValueError(f"there is no action {words!r}; the environment's `actions` lists them")
        return number

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask, by the name that sb3-contrib looks for."""
        return self._read()[0].mask().view(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        for name in options or ():
            _check_choice("an option", name, OPTIONS)
        chosen = self._options | (options or {})
        _check_game(chosen["climate"], chosen["difficulty"])
        super().reset(seed=seed)
        valley = chosen.get("valley", self.np_random.integers(10**9) if seed is None else seed)
        endless = Endless.of(str(valley), chosen["climate"], chosen["difficulty"])
        self._game, self._view = Game(Save(start(endless.level))), None
        actions, observer = self._read()
        about = {"valley": endless.seed, "climate": endless.climate, "difficulty": endless.difficulty}
        return observer.observe(), _info(actions, refusal="") | about

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        is_number = isinstance(action, int | np.integer)  # the space's own check is slow
        if not (0 <= action < len(self.actions) if is_number else self.action_space.contains(action)):
            raise ValueError(f"an action is a whole number from 0 to {len(self.actions) - 1}, not {action!r}")
        actions, observer = self._read()
        world = actions.session.world
        totals, outcome = world.resource(GridTotals), world.resource(Outcome)
        if outcome.lost:
            raise gymnasium.error.ResetNeeded("This game is lost. Call reset() for another.")
        before, refusal = totals.served, actions.execute(int(action))
        self.game.step(TICKS_PER_HOUR)
        seen, reward = observer.observe(), (totals.served - before) / MILLI
        return seen, reward, outcome.lost, not observer.fits, _info(actions, refusal)

    def render(self) -> Any:
        if self.render_mode is None:
            gymnasium.logger.warn('Nothing is rendered unless the environment has render_mode="rgb_array".')
            return None
        session = self._session
        if self._view is None:
            from mmv_arcade.ui.app.offscreen import OffscreenView

            self._view = OffscreenView(FRAME)
        return np.array(self._view.picture(session))

    def close(self) -> None:
        self._view = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy has its own game, and works the rest out again."""
        return self.__dict__ | {"_readers": None, "_view": None}

    @property
    def _session(self) -> Session:
        return save_of(self.game).session

    def _read(self) -> tuple[ActionTable, Observer]:
        session = self._session
        if not self._readers or self._readers[0].session is not session:
            self._readers = ActionTable(session, self._rows), Observer(session.world, self._rows)
        return self._readers


def _info(actions: ActionTable, refusal: str) -> dict[str, Any]:
    return {"action_mask": actions.mask(), "refusal": refusal, "score": score(actions.session.world)}


def _check_game(climate: object, difficulty: object) -> None:
    _check_choice("climate", climate, (None, *CLIMATES))
    _check_choice("difficulty", difficulty, tuple(DIFFICULTIES))


def _check_choice(what: str, given: object, choices: tuple[str | None, ...]) -> None:
    if given not in choices:
        raise ValueError(f"{what} must be one of {', '.join(map(repr, choices))}, not {given!r}")
