import pickle
from dataclasses import replace

import pytest

from mmv_arcade.bots.power import hint, search, solve
from mmv_arcade.bots.power.forecast import forecast_of
from mmv_arcade.bots.power.model import model_of
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.tiles import OPEN_LAND, Tile
from mmv_arcade.sim.buildings.orders import Build, Scrap, Switch, Upgrade
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.economy.fuel import AutoBuy, BuyFuel
from mmv_arcade.sim.economy.research import Research
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.routing.components import cities, plants
from mmv_arcade.sim.routing.settlement import Accounts
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.sim.scenario.goal import Outcome
from tests.making import city, game, plant, random_game

MEADOW = "........ ........ ...~.... ........ ........"
CLASSIC_PLANTS = ("coal", "gas", "nuclear", "hydro", "solar", "wind")
FIXED = "city.buildable = false"


@pytest.fixture(autouse=True)
def few_plans(monkeypatch):
    """More plans only shorten a win, and these tests are about finding one."""
    monkeypatch.setattr(search, "MAX_PLANS", 9)


def puzzle(terrain, money, goal, *rules, buildings=()):
    parts = [*buildings, f"[start]\nmoney = {money}", "[rules]", *rules]
    if goal:
        parts += ["[goal]", *goal.split(", ")]
    return game(terrain, *parts, ticks=0)


def only(*kinds):
    return "\n".join(f"plant.{kind}.buildable = false" for kind in CLASSIC_PLANTS if kind not in kinds)


def solved(session):
    """The bot's solution, once its orders alone have been seen to lead to the same game."""
    before = session.hash()
    solution = solve(session)
    assert session.hash() == before
    again = session.fork()
    assert play_orders(again, solution.orders, solution.session.tick - session.tick) == []
    assert again.hash() == solution.session.hash()
    assert solution.won_at == again.world.resource(Outcome).won_at
    return solution


def won(session):
    solution = solved(session)
    assert solution.won_at == solution.session.tick
    return solution


def given(solution, sort):
    return [stamped.order for stamped in solution.orders if isinstance(stamped.order, sort)]


@pytest.mark.parametrize(
    "goal",
    [
        "level = 4",
        "cities_powered = 6, hold_days = 2",
        "money = 4000, hold_days = 1",
        "income = 900",
        "donated = 2500, money = 700",
        "cities_powered = 4, max_penalty = 0, hold_days = 1",
        "income = 500, max_penalty = 25, deadline_days = 20",
    ],
)
def test_it_wins_by_each_condition(goal):
    won(puzzle(MEADOW, 2000, goal))


@pytest.mark.parametrize("kind", CLASSIC_PLANTS)
def test_it_wins_with_any_one_kind_of_plant(kind):
    solution = won(puzzle(MEADOW, 2100, "cities_powered = 4", only(kind)))
    assert {order.kind for order in given(solution, Build)} == {kind, "city"}


def test_it_wins_at_once_what_money_can_buy_at_once():
    assert won(puzzle(MEADOW, 10000, "level = 5")).won_at <= 3


def test_a_goal_that_is_already_met_takes_no_order():
    solution = won(puzzle(MEADOW, 500, "money = 100, hold_days = 1"))
    assert (solution.orders, solution.won_at) == ((), TICKS_PER_DAY)


def test_a_game_that_is_already_won_is_left_alone():
    session = puzzle(MEADOW, 500, "money = 100")
    play_orders(session, [], 5)
    solution = solved(session)
    assert (solution.won_at, solution.session.tick) == (1, 5)


def test_it_lights_a_large_city_while_only_small_plants_are_unlocked():
    session = puzzle("... ... ...", 600, "cities_powered = 1", FIXED, only("gas"), buildings=[city(1, 1, 3)])
    assert len(given(won(session), Build)) == 3


def test_it_knows_that_the_older_of_two_neighbours_is_served_first():
    towns = [city(0, 0), city(4, 0, tier=3), city(5, 1)]
    session = puzzle("..^T.. TT^T..", 170, "cities_powered = 1", FIXED, buildings=towns)
    assert won(session).won_at == 1


def test_it_upgrades_cities_and_plants_where_there_is_no_more_land():
    won_by = won(puzzle("..^..", 400, "income = 400", FIXED, buildings=[city(0), city(4)]))
    assert len(given(won_by, Upgrade)) >= 4


def test_it_earns_with_a_dirty_plant_and_then_scraps_it_for_a_clean_one():
    goal = "cities_powered = 1, max_penalty = 0"
    assert given(won(puzzle("..", 200, goal, FIXED, buildings=[city(0)])), Scrap) == [Scrap(Tile(1, 0))]


def test_it_captures_carbon_where_no_plant_is_clean():
    rules = FIXED, only("gas"), "tech.carbon_capture.cost = 5"
    solution = won(puzzle("..", 500, "cities_powered = 1, max_penalty = 14", *rules, buildings=[city(0)]))
    assert len(given(solution, Research)) == 3


def test_it_researches_storage_where_nothing_else_gives_more_power():
    buildings = [city(0, tier=2), plant("wind", 1)]
    session = puzzle("..", 600, "cities_powered = 1", "tech.energy_storage.cost = 10", buildings=buildings)
    assert len(given(won(session), Research)) == 10


def test_it_does_not_trust_the_sun_through_a_night():
    rules = FIXED, only("solar", "coal"), "plant.solar = { daylight = true, base_cost = 0, cost = 10 }"
    towns = [city(0), city(4)]
    assert won(puzzle(".....", 30, "cities_powered = 2", *rules, buildings=towns)).won_at == 1
    solution = won(puzzle("..... .....", 30, "cities_powered = 2, hold_days = 1", *rules, buildings=towns))
    assert "coal" in {order.kind for order in given(solution, Build)}


def test_it_uses_plants_and_fuels_that_a_level_adds():
    rules = (
        only(),
        "tank_days = 1",
        "fuel.peat = { new = true, price = 3 }",
        'plant.kiln = { new = true, cost = 90, output = 2, burn = 4, fuels = ["peat"] }',
    )
    won(puzzle(MEADOW, 1300, "cities_powered = 5, hold_days = 3", *rules))


def test_it_fuels_and_switches_on_a_levels_own_plants():
    buildings = [city(0), plant("coal", 1), city(3), plant("coal", 4, coal=1)]
    session = puzzle("..^..", 15, "cities_powered = 2, hold_days = 3", only(), buildings=buildings)
    session.execute(Switch(Tile(4, 0), False))
    assert won(session).won_at < 4 * TICKS_PER_DAY


def test_it_saves_up_first_for_a_valley_that_will_run_at_a_loss():
    buildings = [city(0), plant("wind", 1), city(3)]
    rules = FIXED, only("gas"), "fuel.gas.price = 300", "fuel.oil.price = 300"
    won(puzzle("..^..", 0, "cities_powered = 2, hold_days = 3", *rules, buildings=buildings))


def test_it_lives_off_the_tanks_where_fuel_is_too_costly_to_buy():
    buildings = [city(0), plant("coal", 1, coal=10), city(3)]
    rules = FIXED, only("wind"), "fuel.coal.price = 900"
    won(puzzle("..^..", 0, "cities_powered = 2, hold_days = 1", *rules, buildings=buildings))


def test_it_plans_again_when_the_game_strays_from_the_forecast():
    rules = FIXED, only("wind"), "fuel.coal.price = 900", "plant.wind = { base_cost = 0, cost = 100 }"
    buildings = [city(0), plant("coal", 1, coal=2)]
    won(puzzle("...", 0, "cities_powered = 1, hold_days = 3", *rules, buildings=buildings))


def test_it_builds_no_plant_for_cities_that_need_no_power():
    solution = won(puzzle(MEADOW, 600, "cities_powered = 3", "city.demand = 0"))
    assert {order.kind for order in given(solution, Build)} == {"city"}


def test_it_packs_a_small_map():
    won(puzzle("... ... ...", 6000, "cities_powered = 7"))


def test_it_goes_on_from_the_middle_of_a_game():
    session = puzzle(MEADOW, 2000, "cities_powered = 5, donated = 1000")
    for order in (Build("city", Tile(0, 0)), Build("coal", Tile(7, 4)), Donate(400)):
        session.execute(order)
    play_orders(session, [], 300)
    assert given(won(session), Donate) == [Donate(600)]


@pytest.mark.parametrize(
    ("money", "goal"),
    [(2000, "cities_powered = 50"), (2000, "money = 1000000000"), (100, "level = 2"), (2000, "level = 99")],
)
def test_it_gives_up_on_an_impossible_goal(money, goal):
    solution = solved(puzzle("... ...", money, goal))
    assert solution.won_at is None
    assert solution.session.tick < 70 * TICKS_PER_DAY


def test_it_stops_at_a_deadline_that_it_cannot_meet():
    solution = solved(puzzle(MEADOW, 700, "cities_powered = 8, deadline_days = 2"))
    assert (solution.won_at, solution.session.tick) == (None, 2 * TICKS_PER_DAY)
    assert hint(solution.session) is None


def test_in_free_play_it_grows_the_valley():
    solution = solved(puzzle(MEADOW, 3000, None))
    assert solution.won_at is None
    assert solution.session.world.resource(Supply).cities_powered >= 5


def test_it_wins_on_a_large_map():
    won(puzzle(" ".join(["." * 128] * 128), 20000, "level = 7"))


def test_it_plays_the_same_each_time_and_reports_its_progress():
    session, reports = puzzle(MEADOW, 2000, "cities_powered = 6"), []
    assert solve(session, lambda *report: reports.append(report)).orders == solve(session).orders
    assert len(reports) > 2
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]


def test_more_plans_find_an_earlier_win(monkeypatch):
    session = puzzle(MEADOW, 2000, "cities_powered = 6, money = 6000")
    patient = won(session).won_at
    monkeypatch.setattr(search, "MAX_PLANS", 1)
    assert patient < won(session).won_at


@pytest.mark.parametrize("seed", range(24))
def test_its_forecast_agrees_with_the_game(seed):
    level, orders = random_game(seed, ticks=100)
    # Where buildings carry power over ground that blocks it, the model is only an estimate.
    session = start(replace(level, rules=replace(level.rules, blocks=level.rules.blocks - set(OPEN_LAND))))
    play_orders(session, orders, 101 + 60 * (seed % 2))
    world = session.world

    model = model_of(world)
    models = [s._replace(running=p.switch.active) for s, p in zip(model.plants, plants(world), strict=True)]
    forecast = forecast_of(model._replace(plants=tuple(models)))
    half_day = forecast.night if seed % 2 else forecast.day
    assert half_day.short == [town.need - town.consumer.received for town in cities(world)]
    assert (half_day.income, forecast.penalty) == (
        world.resource(Accounts).income,
        world.resource(Accounts).penalty,
    )


def test_following_the_hints_wins():
    session = puzzle("..... .....", 1400, "cities_powered = 3, donated = 200, hold_days = 1")
    for _ in range(20):
        order, wait = pickle.loads(pickle.dumps(hint(session)))
        play_orders(session, [], wait)
        if order is None:
            break
        assert not isinstance(session.execute(order), Refusal)
    assert session.world.resource(Outcome).won_at == session.tick


def test_a_hint_builds_a_plants_successor_before_it_stops_the_plant():
    buildings = [city(1), plant("coal", 0, coal=5)]
    session = puzzle("...", 500, "cities_powered = 1, money = 9000", FIXED, only("wind"), buildings=buildings)
    assert hint(session) == (Build("wind", Tile(2, 0)), 0)


def test_a_hint_says_how_long_to_save():
    buildings = [city(0), plant("wind", 1), city(3)]
    session = puzzle("..^..", 300, "cities_powered = 2", FIXED, only("wind"), buildings=buildings)
    assert hint(session) == (Build("wind", Tile(4, 0)), 2 * TICKS_PER_DAY)


@pytest.mark.parametrize(("coal", "order"), [(0, AutoBuy(Tile(1, 0), True)), (9, None)])
def test_a_hint_speaks_of_fuel_only_where_it_would_run_out(coal, order):
    buildings = [city(0), plant("coal", 1, coal=coal)]
    assert hint(puzzle("..", 50, "cities_powered = 1, hold_days = 2", buildings=buildings)).order == order


def test_there_are_hints_in_free_play_and_after_a_win():
    assert isinstance(hint(puzzle(MEADOW, 1000, None)).order, Build)
    assert isinstance(hint(won(puzzle(MEADOW, 2000, "cities_powered = 1")).session).order, Build | Upgrade)


def test_there_is_no_hint_at_a_dead_end():
    assert hint(puzzle(MEADOW, 100, "cities_powered = 1")) is None


def test_it_lights_a_city_that_an_event_brings():
    newcomer = "[[event]]\nday = 70\ncity = [{ at = [4, 0] }]"
    session = puzzle("..^..", 1000, "cities_powered = 2", FIXED, only("wind"), buildings=[city(0), newcomer])
    assert won(session).won_at == 69 * TICKS_PER_DAY + 1


def test_it_waits_for_money_that_an_event_brings():
    grant = "[[event]]\nday = 3\nmoney = 500"
    session = puzzle("..", 0, "cities_powered = 1", FIXED, only("wind"), buildings=[city(0), grant])
    assert hint(session) == (Build("wind", Tile(1, 0)), 2 * TICKS_PER_DAY)
    assert won(session).won_at == 2 * TICKS_PER_DAY + 1


def test_it_plans_again_after_an_event_that_it_could_not_foresee():
    ban = "[[event]]\nwhen.cities_powered = 1\nrules.plant.gas.buildable = false"
    buildings = [city(0), city(4), ban]
    session = puzzle("..^..", 190, "cities_powered = 2", FIXED, only("gas", "coal"), buildings=buildings)
    assert [plant.kind.id for plant in plants(won(session).session.world)] == ["gas", "coal"]


def test_it_builds_for_the_rules_that_are_coming():
    fines = "[[event]]\nday = 2\nrules.plant.gas.penalty = 500"
    session = puzzle("..", 300, "money = 900", FIXED, only("gas", "coal"), buildings=[city(0), fines])
    assert hint(session) == (Build("coal", Tile(1, 0)), 0)


def test_it_stocks_up_on_the_eve_of_a_price_rise():
    buildings = [city(0), plant("coal", 1), "[[event]]\nday = 3\nrules.fuel.coal.price = 900"]
    session = puzzle("..", 100, "cities_powered = 1, hold_days = 8", FIXED, only("coal"), buildings=buildings)
    solution = won(session)
    assert solution.won_at == 8 * TICKS_PER_DAY
    assert [tick for tick, order, _ in solution.orders if isinstance(order, BuyFuel)] == [
        2 * TICKS_PER_DAY - 1
    ]


def test_it_gives_up_on_an_event_that_never_comes():
    grant = "[[event]]\nwhen.money = 1\nmoney = 500"
    session = puzzle("..", 0, "cities_powered = 1", FIXED, buildings=[city(0), grant])
    assert solved(session).won_at is None and hint(session) is None
