"""The Gymnasium environment: its episodes, its mask and what it shows."""

import copy
import pickle
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from mmv_arcade.api import save_of
from mmv_arcade.content.endless import Endless
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.gym import KINDS, Forecast, GridEnv, Line, Plant, Status, Town, columns, figures
from mmv_arcade.gym.actions import ActionTable
from mmv_arcade.sim.grid.loans import Borrow, credit_left
from mmv_arcade.sim.grid.perks import PERKS
from mmv_arcade.sim.grid.towns import CONTRACT_EVERY
from mmv_arcade.sim.grid.trust import Standing
from mmv_arcade.sim.treasury import money, pay
from mmv_arcade.sim.weather.weather import Weather

ID = "mmv_arcade.gym:MakersValley/Grid-v0"
ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "gym.md").read_text(encoding="utf-8")


def started(seed=1, **keywords):
    env = GridEnv(**keywords)
    env.reset(seed=seed)
    return env


def do(env, *words):
    seen, *_, info = env.step(env.action(*words))
    assert info["refusal"] == ""
    return seen


def session_of(env):
    return save_of(env.game).session


def run(program, folder):
    program = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{program}"
    return subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, text=True)


@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasiums_checks_with_no_warning():
    check_env(gymnasium.make(ID).unwrapped, skip_render_check=True)  # tests/ui checks rendering


def test_the_manuals_agent_beats_doing_nothing_without_arcade_and_its_replay_verifies(cli, tmp_path):
    agent = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    first = f"import gymnasium; gymnasium.make({ID!r})"  # before anything has imported the game
    result = run(f"{first}\n{agent}\nassert not {{'arcade', 'pyglet'}} & sys.modules.keys()", tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    idle, busy = (int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", result.stdout))
    assert busy > 2 * idle > 0
    assert cli("verify", "agent.replay").exit_code == 0


def test_without_gymnasium_the_error_says_what_to_install(tmp_path):
    result = run("sys.modules['gymnasium'] = None; import mmv_arcade.gym", tmp_path)
    assert result.stderr.endswith('pip install ".[gym]"\n')


def is_obeyed(session, plan):
    """By the game itself, once the bank has lent all that it will, unless the plan is about loans."""
    fork = session.fork()
    if not any(order.verb in ("borrow", "repay") for order in plan) and (left := credit_left(fork.world)):
        fork.execute(Borrow(left))
    return not any(isinstance(fork.execute(order), Refusal) for order in plan)


def test_the_mask_is_what_the_game_obeys_in_random_play():
    env = started(3, climate="sand-point", max_towns=8)
    session, random, verdicts = session_of(env), np.random.default_rng(0), set()
    pay(session.world, -1_500_000)
    do(env, "wait")  # two lit towns unlock tier 2
    contract = CONTRACT_EVERY * session.setup.rules.town_days * 24  # the hour of the first offer
    poor, in_debt = contract + 10, contract + 20
    verbs = np.array([action[0] for action in env.actions])
    for hour in range(in_debt + 5):
        session.world.resource(Standing).hours_left = None  # random play would lose before then
        if hour == poor:
            pay(session.world, money(session.world) + credit_left(session.world) - 30_000)
        if hour == in_debt:
            pay(session.world, 10**7)
        mask = env.action_masks()
        if hour in (0, 9, 100, contract, poor, in_debt):
            fresh = ActionTable(session, columns.Rows.for_towns(8))  # with nothing kept from earlier hours
            for number, action in enumerate(env.actions):
                plan = fresh.plan(action)
                assert mask[number] == (plan is not None and is_obeyed(session, plan)), (hour, action)
                verdicts.add((action[0], bool(mask[number])))
        verb = random.choice(np.unique(verbs[mask])) if hour < 12 or hour % 4 == 0 else None
        number = random.choice(np.flatnonzero(mask & (verbs == verb) if verb else ~mask))
        orders = len(session.orders)
        *_, info = env.step(number)
        assert (info["refusal"] == "") == mask[number]
        assert (len(session.orders) > orders) == (mask[number] and verb != "wait")
        assert (info["action_mask"] == env.action_masks()).all()
    assert verdicts == {(verb, obeyed) for verb in verbs for obeyed in (True, False)} - {("wait", False)}


def test_a_purchase_borrows_what_it_lacks_and_is_refused_whole():
    env = started()
    world = session_of(env).world
    pay(world, money(world))
    assert do(env, "build", 0, "peaker")["status"][Status.LOAN] > 0
    pay(world, money(world) + credit_left(world) - session_of(env).setup.rules.plants["peaker"].price(1))
    orders = len(session_of(env).orders)
    assert env.step(env.action("build", 0, "peaker"))[-1]["refusal"] == "money"  # for the line
    assert len(session_of(env).orders) == orders


def test_the_tables_agree_with_the_report():
    env = started()
    for words in (("build", 1, "battery"), ("join", 2, "cable"), ("build", 0, "solar"), ("wait",)):
        seen = do(env, *words)
    report, (towns, plants, lines) = env.game.report(), (seen[key] for key in ("towns", "plants", "lines"))
    hour = report["grid"]
    assert seen in env.observation_space
    assert seen["status"][Status.CASH] == pytest.approx(report["money"] / 1e6)
    assert [table[:, 0].sum() for table in (towns, plants, lines)] == [3, 3, 5]
    assert (towns[:3, [Town.X, Town.Y]] * 48).round().tolist() == [city["at"] for city in hour["cities"]]
    assert towns[:3, Town.DEMAND] * 100 == pytest.approx([city["demand"] for city in hour["cities"]])
    assert towns[:3, Town.PRICE] * 100 == pytest.approx([city["price"] for city in hour["cities"]])
    assert towns[:3, Town.TRUST] * 100 == pytest.approx([city["trust"] for city in report["cities"]])
    assert [KINDS[row.argmax()] for row in plants[:3, Plant.KIND :]] == ["gas", "battery", "solar"]
    assert plants[[0, 2], Plant.OUTPUT] * 100 == pytest.approx([plant["output"] for plant in hour["plants"]])
    assert plants[1, Plant.STOCK] * 40 == pytest.approx(hour["stores"][0]["stored"])
    assert lines[:5, Line.FLOW] * 100 == pytest.approx([line["flow"] for line in hour["lines"]])
    assert lines[:5, Line.CAPACITY] * 100 == pytest.approx([line["capacity"] for line in hour["lines"]])
    coming = seen["forecast"][0, Forecast.DEMAND]
    assert do(env, "wait")["towns"][:, Town.DEMAND].sum() == pytest.approx(coming, abs=1e-4)


def test_the_compiled_loops_agree_with_their_source_run_as_python(monkeypatch):
    env = started()
    for words in (("build", 1, "battery"), ("fill_tanks", "gas"), ("build", 0, "coal")):
        do(env, *words)
    twin, compiled = copy.deepcopy(env), do(env, "wait")
    for kernel in (
        figures.fill_status,
        figures.fill_forecast,
        figures.fill_towns,
        figures.fill_plants,
        figures.fill_lines,
    ):
        monkeypatch.setattr(kernel, "compiled", kernel.source)
    assert data_equivalence(do(twin, "wait"), compiled, exact=True)


def test_it_shows_the_forecast_and_not_the_weather_to_come():
    env = started()
    wind, weather = do(env, "wait")["forecast"][:, Forecast.WIND], session_of(env).world.resource(Weather)
    assert wind * 1000 == pytest.approx(weather.forecast(1).wind)
    assert abs(wind * 1000 - weather.actual(1, 48).wind).max() > 20


def test_doing_nothing_loses_and_the_rewards_add_up_to_the_score():
    env, total, lost = started(difficulty="hard"), 0, False
    while not lost:
        seen, reward, lost, truncated, info = env.step(0)
        total += reward
        assert seen in env.observation_space and not truncated
    assert env.game.report()["lost"] and seen["status"][Status.COUNTDOWN] == 1
    assert info["score"] == env.game.report()["score"] == int(round(total, 3))
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_town_with_no_row_truncates_the_episode():
    env = started(max_towns=3)
    while not (outcome := env.step(0))[3]:
        assert len(env.game.report()["cities"]) == 3
    assert outcome[0] in env.observation_space
    assert len(env.game.report()["cities"]) == 4


def test_the_seed_keywords_and_options_pick_the_valley():
    env = GridEnv(difficulty="easy")
    for seed, options, endless in (
        (7, None, Endless.of("7", None, "easy")),
        (7, {"climate": "miami", "difficulty": "hard"}, Endless("7", "miami", "hard")),
        (None, {"valley": "fjord"}, Endless.of("fjord", None, "easy")),
    ):
        _, info = env.reset(seed=seed, options=options)
        assert session_of(env).setup.text == endless.text
        assert Endless(info["valley"], info["climate"], info["difficulty"]) == endless
    assert env.reset()[1]["valley"] != env.reset()[1]["valley"]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: GridEnv(climate="mars"), "climate must be one of None, 'chicago'"),
        (lambda: GridEnv(max_towns=2), "max_towns must be from 3 to 256, not 2"),
        (lambda: GridEnv(render_mode="human"), "render_mode must be one of"),
        (lambda: GridEnv().reset(options={"difficulty": 3}), "difficulty must be one of"),
        (lambda: GridEnv().reset(options={"weather": "miami"}), "an option must be one of"),
        (lambda: GridEnv().action("build", 0, "city"), "there is no action"),
        (lambda: GridEnv().step(-1), "an action is a whole number from 0 to"),
        (lambda: GridEnv().step(0.5), "an action is a whole number from 0 to"),
    ],
)
def test_bad_input_raises_with_its_cause(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()


def test_copies_go_on_as_the_original_does():
    env = started()
    do(env, "build", 0, "wind")
    twins, number = (copy.deepcopy(env), pickle.loads(pickle.dumps(env))), env.action("build", 0, "wind")
    outcome = env.step(number)
    assert all(data_equivalence(twin.step(number), outcome, exact=True) for twin in twins)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_each_game_of_a_vector_goes_as_it_would_alone(mode):
    alone = [gymnasium.make(ID, max_episode_steps=8) for _ in range(2)]
    masks = [env.reset(seed=5 + number)[1]["action_mask"] for number, env in enumerate(alone)]
    vector = gymnasium.make_vec(ID, 2, vectorization_mode=mode, max_episode_steps=8)
    try:
        vector.reset(seed=5)
        for step in range(12):
            actions = [np.flatnonzero(mask)[-3 * step - 1] for mask in masks]
            seen, *_, info = vector.step(np.array(actions))
            for number, env in enumerate(alone):
                own, *_, own_info = env.reset() if step == 8 else env.step(actions[number])
                masks[number] = own_info["action_mask"]
                assert all((seen[key][number] == own[key]).all() for key in own)
                assert (info["action_mask"][number] == masks[number]).all()
    finally:
        vector.close()


def test_the_spaces_cover_the_ruleset_and_the_manual_names_their_parts():
    env, rules = GridEnv(), Endless.of("1").level.rules
    assert [set(names) for names in (rules.plants, rules.lines, rules.fuel_prices, rules.techs, PERKS)] == [
        set(names) for names in (KINDS, columns.LINE_KINDS, columns.FUELS, columns.TECHS, columns.PERKS)
    ]
    assert f"Discrete({env.action_space.n})" in PAGE
    assert all(f'`"{action[0]}"' in PAGE for action in env.actions)
    for table in (Status, Forecast, Town, Plant, Line):
        row = re.search(rf"\| `{table.__name__}` \|(.*)", PAGE)[1]
        assert re.findall(r"`(?!KINDS)([A-Z_]+)`", row) == list(table.__members__)
