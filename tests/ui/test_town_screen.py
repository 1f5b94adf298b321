"""A town on the live grid, played through its own screen."""

from itertools import combinations

import arcade
import numpy as np
import pytest

from mmv_arcade.content import window_names
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.content.town_sandbox import TownSandbox
from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.profile import progress
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import pack_replay, read_replay
from mmv_arcade.sim.buildings.components import building_at
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.rule_context import Globals, global_amount
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.grid.causes import OutageCause, Shortage
from mmv_arcade.sim.grid.loans import Loan
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.treasury import money
from mmv_arcade.ui.common.wording import first_sentence
from mmv_arcade.ui.grid.wording import cause
from mmv_arcade.ui.town.alerts import alerts
from mmv_arcade.ui.town.badges import thinned
from mmv_arcade.ui.town.remedies import remedy_for
from mmv_arcade.ui.town.roads import RoadUse
from mmv_arcade.ui.town.screen import TownReplayScreen
from tests.making import level, road, unit
from tests.ui.test_layout import check

LAND = " ".join(["." * 18] * 3 + ["~" + "." * 17] * 2 + ["." * 15 + "TT."] + ["." * 18] * 2)
HOUSES = [unit("House", x, 3) for x in range(3, 7)]
STREET = (road((1, 4), (16, 4)), *HOUSES)
POWER = (
    '[[plant]]\nkind = "gas"\nat = [14, 2]\nfuel = { gas = 5 }',
    '[[unit]]\nkind = "substation"\nat = [6, 2]',
    '[[line]]\nkind = "pole"\nfrom = [14, 2]\nto = [6, 2]',
)


@pytest.fixture
def town(player):
    """Start a town, paused and past its briefing."""

    def town(*parts, **keys):
        player.window.play(level(LAND, *parts, ruleset="town", **keys))
        player.screen.show(None)
        player.screen.game.paused = True
        return player.screen

    return town


def run(player, ticks):
    game = player.screen.game
    end, game.speed, game.paused = game.session.tick + ticks, 16, False
    while game.session.tick < end and not player.screen.modal:
        player.screen.on_update(0.25)
    game.paused = True


def alert_ids(player):
    player.read()
    return [hit.id[6:] for hit in player.screen.draw_list.hit_regions if hit.id.startswith("alert.")]


def test_the_alerts_alone_lead_from_an_empty_valley_to_a_village(player, town):
    screen = town()
    player.click("alert.first_step")
    player.stroke((1, 4), (16, 4))
    player.click("alert.first_step", "pick_up.gas", (14, 2), "alert.first_step", (7, 2))
    player.click("alert.first_step", (1, 3), "alert.first_step")
    player.stroke((2, 3), (9, 5))
    assert alert_ids(player)[:2] == ["zoneindustry", "zoneshops"], "Housing was just painted"
    player.click("alert.zoneshops")
    player.stroke((10, 3), (11, 5))
    player.click("alert.zoneindustry")
    player.stroke((12, 3), (13, 5))
    while screen.state.rank == 1:
        assert screen.game.session.tick < 6 * TICKS_PER_DAY
        run(player, 20)
    assert player.sees("Village! You can now build: Farmland, Landfill.")
    assert player.sees(f"{global_amount(screen.game.world, 'population')} Village")


def test_a_preview_warns_before_the_money_goes_and_gives_the_true_price(player, town):
    screen = town(*STREET, "[start]\nmoney = 3200")
    player.click("group.services", "pick_up.pump")
    player.point_at((9, 6))
    assert player.sees("There is no water here to pump") and player.sees("No road comes to the door")
    player.click("group.power", "pick_up.substation")
    player.point_at((6, 2))
    assert player.sees("It would have no power")
    player.click((6, 2), "pick_up.gas")
    player.point_at((14, 2))
    assert player.sees("$3,160 With its line") and player.sees("$1,000 Loan")
    player.click((14, 2))
    world = screen.game.world
    assert (money(world), world.resource(Loan).owed) == (3200 - 400 - 3160 + 1000, 1000)
    player.click("undo")
    assert (money(screen.game.world), screen.game.world.resource(Loan).owed) == (2800, 0)


def test_a_locked_tool_shows_the_people_that_it_needs(player, town):
    screen = town()
    people = screen.game.level.rules.milestones[
        screen.game.level.rules.script.networks["avenue"].rank - 1
    ].people
    assert player.sees(f"Avenue At {people:,}")
    player.click("network.avenue")
    assert player.sees(f"Avenue is locked until {people:,} people live here.") and not screen.state.brush


def test_a_scripts_own_unit_gets_a_card_in_its_group(player, town):
    screen = town(script="unit Statue like Landmark\n    cost 5\n    constant Greenery 1\nend")
    player.click("group.landmarks", "pick_up.statue", (8, 6))
    assert building_at(screen.game.world, Tile(8, 6)).kind.id == "statue" and player.sees("Statue Built")


def test_complaints_of_one_kind_are_one_alert_that_leads_to_the_place_and_the_remedy(player, town):
    screen = town(*STREET, *POWER, unit("House", 17, 0), unit("House", 16, 0), unit("House", 3, 7))
    ids = alert_ids(player)
    assert ids.count("noroad") == 1 and ids.index("noroad") < ids.index("nosubstation")
    player.click("alert.nosubstation")
    assert screen.state.selected in {(17, 0), (16, 0)}
    assert player.sees("House Designer No power comes this far.")
    assert not player.sees("Dark hours")
    player.click("inspect")
    assert player.sees("Dark hours")
    player.click("inspect", "remedy")
    assert screen.state.placing.kind == "substation"


def test_a_blackout_from_a_full_line_leads_to_that_line_and_not_to_more_plants(player, town):
    towers = (unit("Tower", x, 5) for x in range(3, 9))
    screen = town(*STREET, *POWER, *towers, "[rules]\nline.pole.capacity = 1")
    run(player, 40)
    shortage = next(alert for alert in alerts(screen.state) if alert.id == "shortage")
    assert shortage.words.endswith("is full. Replace it with a stronger line.")
    player.click("alert.blackouts", "remedy")
    assert {*screen.state.selected_line} == {(14, 2), (6, 2)} and player.sees("Carrying")


def test_a_service_that_cannot_reach_a_home_is_told_from_one_that_is_lacking(player, town):
    dry = unit("House", 9, 3, Water=0)
    town(*STREET, *POWER, dry)
    player.click("alert.nowater")
    assert player.sees("Our taps are dry. Build a pump") and not player.sees("There is enough")
    town(*STREET, *POWER, dry, unit("Pump", 1, 3), unit("Waterworks", 1, 5), unit("Park", 2, 5))
    player.click("alert.nowater")
    assert player.sees("There is enough for 11,500 people.")


@pytest.mark.parametrize(
    ("remedy", "people", "cash", "kind"),
    [
        ("Park", 100, 9000, "park"),
        ("Clinic", 11_000, 99_000, "clinic"),
        ("Clinic", 30_000, 99_000, "hospital"),
        ("Clinic", 30_000, 4000, "clinic"),
    ],
)
def test_a_complaint_in_any_words_offers_the_size_of_its_remedy_that_suits(
    player, town, remedy, people, cash, kind
):
    script = f'globalRule ask\n    say "Build a pump in the budget."\n    remedy {remedy}\nend'
    screen = town(*STREET, *POWER, unit("Pump", 1, 3), script=script)
    world = screen.game.world
    world.resource(Rank).best = 8
    world.resource(BinTable).set_units(world.resource(Globals).named["population"], people)
    screen.state.can_pay = lambda price: price <= cash
    (asked,) = (one.complaint for one in world.resource(Script).complaints if one.name == "ask")
    remedy_for(screen.state, asked.remedy).action()
    assert screen.state.placing.kind == kind


@pytest.mark.parametrize(
    ("problem", "gap", "advice"),
    [
        ("Fire! Only an engine can save us.", " ", "Keep one near. Keep its road clear."),
        ("It lost $1.5M on the last day.", "", ""),
        ("着火了\uff01只有消防车能救我们。", "", "请在附近建消防站。"),
        ("我们找不到工作。", "", "请划出商业区。"),
    ],
)
def test_a_complaint_splits_into_its_problem_and_its_advice(problem, gap, advice):
    assert first_sentence(problem + gap + advice) == (problem, advice)


def test_what_can_grow_is_announced_and_listed_with_its_milestone(player, town):
    screen = town()
    screen._announce_rank(5)
    assert player.sees("These can now grow: Flats, Store.")
    player.click("milestones")
    assert player.sees("Can grow: Foundry") and player.sees("Can grow: Tower, Office")


def test_badges_keep_their_distance_across_complaints():
    kept, luck = np.zeros(0, dtype=complex), np.random.default_rng(1)
    for _ in range(3):
        kept = np.concatenate([kept, thinned(luck.uniform(-500, 500, (400, 2)) @ (1, 1j), 170, kept)])
    assert len(kept) >= 20 and min(abs(one - other) for one, other in combinations(kept, 2)) >= 170


def test_the_bulldozer_takes_buildings_and_trees_and_clear_takes_roads(player, town):
    screen = town(*STREET)
    player.click("group.remove", "bulldozer")
    player.stroke((5, 2), (16, 5))
    world = screen.game.world
    assert [bool(building_at(world, Tile(x, 3))) for x in range(3, 7)] == [True, True, False, False]
    land = world.resource(Layers)
    assert not land.maps["trees"].any() and land.networks["road"].laid.sum() == 16
    player.click("clear")
    player.stroke((10, 4), (16, 4))
    assert screen.game.world.resource(Layers).networks["road"].laid.sum() == 9


def test_a_broken_projects_card_leads_to_its_repair_even_if_it_is_not_sold(player, town):
    screen = town(*STREET, unit("BrokenToilets", 9, 5), "[rules]\nunit.toilets.buildable = false")
    player.click("group.projects", "pick_up.toilets", "repair")
    assert player.sees("Toilets Built")
    assert building_at(screen.game.world, Tile(9, 5)).kind.id == "toilets"


def test_the_budget_sets_taxes_and_borrows(player, town):
    screen = town()
    player.click("money", "adjust.housingtax.up", "adjust.waterfunding.down", "borrow.all", "repay.some")
    world = screen.game.world
    assert [global_amount(world, name) for name in ("housingtax", "waterfunding")] == [10, 90]
    assert world.resource(Loan).owed == screen.game.level.rules.milestones[0].credit - 1000


def test_the_minimap_moves_the_camera_and_shows_what_is_built(player):
    player.window.play(TownSandbox.of("1", "chicago", "small").level)
    player.window.settings.less_motion = True
    x, y = player.find("minimap")
    player.click_point((x, y + 29))  # halfway to the nearest corner
    player.wait(0.05)
    camera = player.screen.world_view.camera
    assert camera.tile_under(camera.screen.centre) == pytest.approx((36, 36), abs=1)
    corner = round(x - 30), round(y - 15), round(x + 30), round(y + 15)
    before = player.look().crop(corner)
    player.click("maps", "map.landvalue")
    assert player.look().crop(corner) != before


def test_a_tutorial_points_at_the_towns_buttons(player, town):
    screen = town(
        '[[step]]\ntext = "Take a zone."\nbuttons = ["group.zones", "zone.housing"]\nuntil.open = "brush"',
        '[[step]]\ntext = "See the budget."\nbuttons = ["Budget"]\nuntil.open = "budget"',
    )
    for name in ("group.zones", "zone.housing", "budget"):
        at = player.find(name)
        assert screen.tutorial.highlighted_button(screen.draw_list).centre == at
        player.click(name)
        player.wait(0.05)
    assert screen.tutorial.step is None


def test_debt_starts_a_countdown_and_the_loss_names_the_largest_cost(player, town):
    script = "globalRule waste\n    rate 10\n    ledger Follies\n    Money -= 9000\nend"
    town("[rules]\ncountdown_hours = 24", script=script)
    run(player, 60)
    assert player.sees("You owe more than the bank's limit")
    run(player, 300)
    assert player.sees("The bank has called in your debt") and player.sees("The largest cost was Follies")


def test_a_town_that_empties_is_lost_after_its_countdown(player, town):
    town("[rules]\ncountdown_hours = 3", script="globalRule remember\n    MostPeople = 900\nend")
    run(player, 20)
    assert player.sees("The town is emptying.")
    run(player, 40)
    assert player.sees("The town has emptied")


def test_a_win_is_kept_and_its_replay_can_be_watched(player, town, monkeypatch, tmp_path):
    screen = town(*STREET, *POWER, "[goal]\nglobals = { Population = 1 }")
    first = progress.ListedLevel("first", progress.TOWN, shipped_levels("valley")[0].path)
    monkeypatch.setattr(progress, "listed_level", lambda level: first)
    run(player, 20)
    assert player.sees("with 64 people") and progress.has_won(first)
    player.click("keep_playing")
    run(player, 40)
    (path := tmp_path / "town.replay").write_bytes(pack_replay(screen.game.session))
    player.window.watch(read_replay(Archive(path)))
    assert isinstance(player.screen, TownReplayScreen)
    player.wait(1)
    player.click((3, 3))
    assert player.sees("16 of 16") and not player.sees("Bulldoze")
    check(player)


def test_every_panel_fits_and_every_button_is_known_to_the_level_checker(player, town):
    player.resize(1024, 640)
    goal = "[goal]\nglobals = { Population = 5000, Happiness = 70 }\ndeadline_days = 30"
    screen, seen = town(*STREET, *POWER, unit("BrokenToilets", 9, 5), unit("Pump", 1, 3), goal), set()
    run(player, 2 * TICKS_PER_DAY + 10)
    groups = [f"group.{name}" for name in ("zones", "power", "services", "projects", "landmarks", "remove")]
    steps = [*groups, "bulldozer", "budget", "graphs", "graphs.power", "milestones", "maps", "power_map"]
    steps += ["group.power", "pick_up.gas", "line.pole", "cancel"]
    steps += [Tile(14, 2), Tile(6, 2), Tile(9, 5), Tile(8, 4), Tile(8, 7), Tile(1, 3), Tile(3, 3)]
    for step in [*steps, "inspect", "inspector.rules", "inspector.land"]:
        screen.state.select(step) if isinstance(step, Tile) else player.click(step)
        check(player, whole_words=step != "inspector.rules")
        seen |= {hit.id for hit in screen.draw_list.hit_regions if hit.action}
    assert seen <= {button.id for button in window_names.buttons(screen.game.level.rules)}


def test_the_title_leads_to_the_sandbox_and_to_the_living_valley(player, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    climate = TownSandbox.of("1").climate
    player.click("Town", "tab.sandbox", "size.small")
    player.type("my town")
    check(player)
    player.press(arcade.key.ENTER)
    assert player.screen.game.level.text == TownSandbox.of("my town", climate, "small").text
    assert player.screen.game.ticks_per_second == 5
    player.window.show_towns()
    player.click("tab.valley", "Willow Bend")
    assert not player.screen.game.level.rules.is_town


def test_the_command_exports_a_sandbox_that_runs(cli):
    assert cli("town", "export", "7", "--size", "small", "--out", "seven.toml").exit_code == 0
    assert '"milestone": "Hamlet"' in cli("run", "seven.toml", "--ticks", 1, "--json").stdout


def test_a_queue_is_followed_to_its_front_even_round_a_loop():
    flows, waits = np.array([3, 5, 19, 20, 9]), np.array([60.0, 60, 60, 0, 60])
    for ahead in ([1, 2, 3, 4, 4], [1, 2, 0, 4, 4]):
        use = RoadUse(flows, np.full(5, 20), waits, np.array(ahead))
        assert [use.front_of_queue(cell) for cell in range(5)] == [2, 2, 2, 3, 4]


def test_a_towns_shortage_speaks_of_the_town(town):
    world, at = town(*STREET, *POWER).game.world, Tile(6, 2)
    words = cause(world, OutageCause(Shortage.TOO_LITTLE, at, at, at))
    assert words == "The town wants more than all the plants can make."


def test_a_road_laid_while_paused_shows_its_traffic_at_once(player, town):
    screen = town(*STREET, *POWER)
    player.click("network.road")
    player.stroke((8, 5), (8, 7))
    player.click("maps", "traffic")
    screen.state.select(Tile(8, 7))
    assert player.sees("Vehicles an hour")
