"""Events that repeat, wait, change the map, and ask a question."""

import json

import pytest

from mmv_arcade import Game
from mmv_arcade.api import save_of
from mmv_arcade.content.checking import check
from mmv_arcade.sim.weather.weather import Weather
from tests.making import city, level_text, plant, unit

LAND = "........ ........ ....~..."
GRID = (
    city(0),
    plant("gas", 3),
    '[[line]]\nkind = "pole"\nfrom = [0, 0]\nto = [3, 0]',
    "[weather]\nwind = [30]\n[rules]\nincidents = false\ngrowth = 0",
)
QUESTION = """
[[event]]
message = "Which?"
choice = [
    { label = "Money", money = 100 },
    { label = "Town", id = "town", city = [{ at = [5, 0], name = "Ness" }], rules.city.income = 7 },
]
[[event]]
when.answered = "town"
money = 1
"""


@pytest.fixture
def game(tmp_path):
    def game(*parts, **keys):
        (path := tmp_path / "level.toml").write_text(level_text(LAND, *parts, **keys), encoding="utf-8")
        return Game.open(path)

    return game


def event(*keys):
    return "\n".join(["[[event]]", *keys])


def after(game, ticks):
    game.step(ticks)
    return game.report()


def reloaded(game, tmp_path):
    game.save(tmp_path / "save")
    return Game.open(tmp_path / "save")


def paydays(game, days):
    money = [after(game, ticks)["money"] for ticks in (0, 1, *[240] * (days - 1))]
    return [day for day in range(1, days + 1) if money[day] > money[day - 1]]


def test_an_event_repeats_until_its_last_day(game):
    assert paydays(game(event("day = 2", "every = 3", "last_day = 8", "money = 1")), 12) == [2, 5, 8]


def test_the_seed_picks_the_days_of_a_chance(game):
    one, same, other = (
        paydays(game(event("every = 1", "chance = 50", "money = 1"), seed=n), 12) for n in (1, 1, 2)
    )
    assert one == same != other and 0 < len(one) < 12


@pytest.mark.parametrize(
    ("when", "order"),
    [
        ("max_money = 9950", {"do": "donate", "amount": 100}),
        ('building = { at = [2, 1], kind = "wind" }', {"do": "build", "kind": "wind", "at": [2, 1]}),
        ("empty = [1, 0]", {"do": "scrap", "at": [1, 0]}),
        ("max_cities_powered = 0", {"do": "switch", "at": [1, 0], "on": False}),
    ],
)
def test_an_event_waits_for_its_condition(game, when, order):
    played = game(city(0), plant("wind", 1), event(f"when.{when}", 'outcome = "win"'))
    assert after(played, 3)["won_at"] is None
    assert played.order(order) is None and after(played, 1)["won_at"] == 4


def test_a_classic_plant_stays_broken_for_its_days_and_a_city_needs_more(game, tmp_path):
    broken = event("break = [{ at = [1, 0], days = 1 }]")
    played = game(city(0), plant("wind", 1), broken, event("day = 3", "demand = [{ percent = 250 }]"))
    assert after(played, 2)["cities_powered"] == 0
    played = reloaded(played, tmp_path)
    assert played.order({"do": "switch", "at": [1, 0], "on": True}) == "broken"
    assert [after(played, ticks)["cities_powered"] for ticks in (239, 1, 240)] == [0, 1, 0]
    played = reloaded(played, tmp_path)
    played.order({"do": "build", "kind": "nuclear", "at": [0, 2]})
    for x in (1, 2):
        played.order({"do": "build", "kind": "wind", "at": [x, 1]})
    assert after(played, 1)["cities"][0]["received"] == 2.5


def test_a_plant_is_replaced_and_one_whose_tile_is_taken_stands_beside_it(game):
    new = 'plant = [{ kind = "coal", at = [1, 0], auto_buy = true }, { kind = "wind", at = [0, 0] }]'
    plants = after(game(city(0), plant("wind", 1), event("remove = [{ at = [1, 0] }]", new)), 2)["plants"]
    assert [(one["kind"], one["at"], one["active"]) for one in plants] == [
        ("coal", [1, 0], True),
        ("wind", [0, 1], True),
    ]


def test_a_starting_plant_buys_its_own_fuel(game):
    assert after(game(city(0), plant("coal", 1), "auto_buy = true"), 1)["cities_powered"] == 1


def test_a_new_goal_outlasts_a_save(game, tmp_path):
    played = game("[goal]\ncities_powered = 9", event("goal = { donated = 5 }"))
    played.step()
    played = reloaded(played, tmp_path)
    played.order({"do": "donate", "amount": 5})
    assert after(played, 1)["won_at"] == 2
    assert after(game(event('outcome = "lose"')), 1)["lost"]


@pytest.mark.parametrize(
    ("effect", "lit"),
    [
        ("break = [{ at = [3, 0] }]", [0, 1]),
        ("break = [{ from = [3, 0], to = [0, 0] }]", [0, 1]),
        ("remove = [{ from = [3, 0], to = [0, 0] }]", [0, 0]),
        ("demand = [{ at = [0, 0], percent = 1000 }]", [0, 0]),
        (
            'remove = [{ at = [3, 0] }]\nplant = [{ kind = "coal", at = [0, 2] }]\n'
            'line = [{ kind = "pylon", from = [0, 2], to = [0, 0] }]',
            [1, 1],
        ),
    ],
)
def test_effects_on_the_live_grid(game, tmp_path, effect, lit):
    played = game(*GRID, event(effect), ruleset="grid")
    before = after(played, 1)
    assert before["cities_powered"] == 1 and before["money"] < 405_000, "a removal returns no money"
    played = reloaded(played, tmp_path)
    assert [after(played, ticks)["cities_powered"] for ticks in (10, 260)] == lit


def test_an_event_changes_what_a_towns_substation_draws(game, tmp_path):
    town = (
        plant("gas", 0),
        unit("Substation", 3),
        unit("House", 4),
        '[[line]]\nkind = "pole"\nfrom = [0, 0]\nto = [3, 0]',
    )
    usual, doubled = (
        game(*town, event(f"demand = [{{ percent = {n} }}]"), ruleset="town") for n in (100, 200)
    )
    doubled.step()
    demands = [
        after(one, 12 - one.tick)["cities"][0]["received"] for one in (usual, reloaded(doubled, tmp_path))
    ]
    assert demands[1] == pytest.approx(2 * demands[0], abs=0.002) and demands[0] > 0


def test_an_event_prices_a_unit_and_a_misspelt_one_is_a_mistake(game):
    played = game(event("rules.unit.Pump.cost = 7"), ruleset="town")
    played.step()
    assert played.check({"do": "build", "kind": "pump", "at": [3, 2]}) == 7
    answers = 'choice = [{ label = "A", rules.unit.pomp.cost = 1 }, { label = "B" }]'
    mistakes = check("f", level_text(LAND, event("rules.unit.prak.cost = 1", answers), ruleset="town"))
    assert [one.cause for one in mistakes.diagnostics] == [
        'unknown unit "prak"; did you mean "park"?',
        'unknown unit "pomp"; did you mean "pump"?',
    ]


def test_an_event_sets_the_weather_and_another_waits_for_it(game, tmp_path):
    storm = event('weather = { kind = "storm", temperature = -5 }')
    played = game(
        *GRID,
        storm,
        event('when = { weather = "storm", max_temperature = 0 }', 'outcome = "win"'),
        ruleset="grid",
    )
    played.step()
    played = reloaded(played, tmp_path)
    weather = save_of(played).session.world.resource(Weather)
    assert weather.forecast(0, 27).wind.tolist()[:25] == [300, *[1000] * 24] and weather.actual(
        25, 1
    ).wind == [300]
    assert after(played, 20)["won_at"] == 11


def test_an_answer_is_an_order_that_saves_and_replays_hold(game, tmp_path, cli):
    played = game(QUESTION)
    assert played.order({"do": "answer", "choice": 1}) == "target"
    assert after(played, 1)["question"] == {"message": "Which?", "choices": ["Money", "Town"]}
    played = reloaded(played, tmp_path)
    assert played.order({"do": "answer", "choice": 3}) == "target"
    assert played.order({"do": "answer", "choice": 2}) is None
    played = reloaded(played, tmp_path)
    played.order({"do": "build", "kind": "wind", "at": [6, 0]})
    report = after(played, 1)
    assert (report["question"], report["cities"][0]["name"], report["income"]) == (None, "Ness", 7)
    assert report["money"] == 10_000 - 500 + 1
    played.record("replay")
    assert json.loads(cli("verify", "replay", "--json").stdout)["hash"] == report["hash"]


def test_a_question_left_for_a_day_takes_its_first_answer_and_frees_the_others_tiles(game):
    played, build = game(QUESTION), {"do": "build", "kind": "wind", "at": [5, 0]}
    assert after(played, 240)["money"] == 10_000 and played.check(build) == "occupied"
    assert after(played, 1)["money"] == 10_100 and played.check(build) == 500


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ('choice = [{ label = "Only" }]', "2 or 3 answers, not 1"),
        ('when.answered = "nope"', 'unknown answer id "nope"'),
        ('when.weather = "storm"', "key of the live grid"),
        ("weather.days = 2", "key of the live grid"),
        ("goal.trust = 5", "key of the live grid"),
        ("break = [{ from = [0, 0], to = [1, 0] }]", "key of the live grid"),
        ("brake = []", 'did you mean "break"'),
        ("remove = [{}]", "give either at"),
        ("remove = [{ at = [4, 2] }]", "not grass or sand"),
        ('plant = [{ kind = "cole", at = [0, 0] }]', 'did you mean "coal"'),
        ("day = 3\nlast_day = 2", "before the event's day"),
        ('rules.plant.wind.look = "coal"', "cannot change look"),
        (f"demand = [{'{ percent = 1 },' * 101}]", "above the limit of 100"),
    ],
)
def test_a_wrong_event_is_one_mistake_in_its_place(key, cause):
    (mistake,) = check("f", level_text(LAND, event(key))).diagnostics
    assert cause in mistake.cause and mistake.line > 8
