"""Tags, panels, banners and cables leave the map to be seen and clicked."""

import random
from itertools import product

import pytest
from arcade import key

from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import find_level
from mmv_arcade.engine.tiles import OPEN_LAND, Terrain, Tile
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.buildings.topology import power_graph
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.ui.game.layout import HUD_BOTTOM, POPUP
from mmv_arcade.ui.render.bundles import DISTRICT, bundle
from mmv_arcade.ui.render.camera import above
from mmv_arcade.ui.render.projects import project_sites
from tests.making import city, game, plant
from tests.ui.seeing import MEADOW, patch
from tests.ui.test_layout import check

RICH = "[start]\nmoney = 100000"


def covered(player, tiles):
    player.read()
    page, camera = player.screen.draw_list, player.screen.world_view.camera
    points = {tile: camera.to_screen(above(Tile(*tile))) for tile in tiles}
    return [tile for tile, at in points.items() if page.hit_test(at) or not camera.screen.contains(at)]


def every_tile(player):
    camera = player.screen.world_view.camera
    return list(product(range(camera.columns), range(camera.rows)))


def crowd(side, seed=1):
    """A city or a wind plant on every tile of a square."""
    luck = random.Random(seed)
    tiles = product(range(side), repeat=2)
    return [plant("wind", x, y, tier=3) if luck.random() < 0.25 else city(x, y) for x, y in tiles]


def test_a_tag_leaves_the_click_to_the_building_under_it(player, play):
    screen = play(" ".join(["." * 20] * 20), plant("wind", 6, 6), plant("coal", 8, 8))
    player.read()
    ((tag, owner),) = screen.state.tags
    point = tag.centre[0], tag.y + 1
    assert owner == (8, 8) and screen.world_view.camera.tile_under(point) == (6, 6)
    player.click_point(point)
    assert screen.state.selected == (6, 6)
    player.click_point(point)
    assert screen.state.selected == (8, 8)


@pytest.mark.parametrize("size", [(1280, 720), (1024, 640)])
@pytest.mark.parametrize("name", ["four-lakes", "river-valley", "willow-bend", "hello", "board"])
def test_no_panel_covers_a_tile_of_the_whole_map(player, monkeypatch, size, name):
    monkeypatch.setattr("mmv_arcade.challenge.pars.Pars.of", lambda *_: None)
    player.resize(*size)
    if name == "hello":
        player.window.race(Challenge(name))
    elif name == "board":
        player.click("Board game", "Start")
    else:
        player.window.play(load_level(find_level(name)))
        if player.screen.modal:
            player.click("Start")
        player.click("Pipe" if name == "willow-bend" else "Pick up Wind plant")
    assert not covered(player, every_tile(player))
    player.scroll(player.where((8, 8)), 4)
    assert covered(player, every_tile(player))
    player.press(key.HOME)
    assert not covered(player, every_tile(player))


def test_the_whole_map_stands_beside_an_open_popup(player, play):
    play(MEADOW, plant("coal", 4, 4))
    player.click((4, 4))
    player.press(key.HOME)
    assert not covered(player, every_tile(player))


@pytest.mark.parametrize("shop_first", [True, False])
def test_a_new_level_is_not_announced_over_the_shop(player, play, shop_first):
    screen = play(MEADOW, RICH, city(3, 4), city(5, 4))
    screen.state.order([Build("wind", Tile(4, 4)), Build("wind", Tile(4, 5))], "building")
    if shop_first:
        player.click("Shop")
    player.wait(0.2)
    assert player.sees("Rank 2!")
    if not shop_first:
        player.click("Shop")
    check(player)


def test_a_new_level_is_announced_under_a_towns_figures(player):
    player.window.play(load_level(find_level("willow-bend")))
    player.click("Start")
    player.screen._announce_rank(2)
    assert player.sees("Rank 2!")
    check(player)


def test_crowded_cables_are_bundled_until_a_building_is_selected(player, play):
    screen = play(" ".join(["." * 15] * 15), *crowd(15))
    player.wait(1)
    player.read()
    links = screen.game.world.resource(Supply).links
    assert len(links) > 140 and 9 <= len(screen.world_view.lines) <= 20
    for tile in (links[-1].plant, links[-1].city):
        screen.state.select(tile)
        player.read()
        assert {line.link for line in screen.world_view.lines} == {link for link in links if tile in link[:2]}
    player.click("Close")
    player.read()
    assert len(screen.world_view.lines) >= 9


def test_a_quiet_map_keeps_every_cable(player, play):
    screen = play(MEADOW, *crowd(6))
    player.wait(1)
    player.read()
    assert [line.link for line in screen.world_view.lines] == list(screen.game.world.resource(Supply).links)


@pytest.mark.parametrize("seed", range(3))
def test_trunks_join_the_districts_that_trade_power_and_never_cross_a_wall(seed):
    buildings = [part for part in crowd(15, seed) if "at = [7," not in part]
    world = game(" ".join(["." * 7 + "^" + "." * 7] * 15), *buildings).world
    links = world.resource(Supply).links
    single, trunks = bundle(links, power_graph(world))

    def district(tile):
        return tile.x // DISTRICT, tile.y // DISTRICT, tile.x < 7

    joined = {district(tile): {district(tile)} for link in links for tile in link[:2]}
    for link in (*single, *trunks):
        assert (link.plant.x < 7) == (link.city.x < 7)
        group = joined[district(link.plant)] | joined[district(link.city)]
        joined |= dict.fromkeys(group, group)
    assert trunks and all(district(link.city) in joined[district(link.plant)] for link in links)


def test_the_supply_of_a_crowded_map_is_added_up_by_district(player, play):
    screen = play(" ".join(["." * 15] * 15), *crowd(15))
    player.wait(5)
    player.click("Supply")
    assert player.sees("Supply, by district")
    tags = [w.text.split("/") for w in screen.draw_list.texts if w.panel < 0 and "/" in w.text]
    supply = screen.game.world.resource(Supply)
    assert len(tags) <= 30
    assert [1000 * sum(map(int, part)) for part in zip(*tags, strict=True)] == [supply.delivered, supply.need]
    for _ in range(3):
        player.scroll((640, 360), 4)
    assert not player.sees("by district") and player.sees("1/1")


def test_a_funded_project_stands_in_the_woods(player, play):
    screen = play("TTTTT TTTTT ..... ..... .....", RICH)
    player.click("Pause")
    before = {tile: patch(player, tile) for tile in product(range(5), [1])}
    screen.state.order([Donate(2500)], "donating")
    player.wait(3)
    player.read()
    assert [project.cost for project in screen.world_view.projects.values()] == [1000, 1000]
    first = next(iter(screen.world_view.projects))
    assert abs(patch(player, first) - before[first]).mean() > 20
    player.point_at(first)
    assert player.sees("Funded: Clear the garbage dump.")
    player.click("Shop", "Donate", "See it on the map", "Undo")
    player.read()
    assert not screen.world_view.projects


def test_projects_take_open_land_last_and_give_way_to_buildings():
    session = game("T.^.^^ ....^^ ...... ...... ......", RICH)
    session.execute(Donate(3500))
    ground = session.setup.ground
    *unbuildable, last = project_sites(session.world)
    assert {ground.at(tile) for tile in unbuildable} == {Terrain.FOREST, Terrain.ROCK}
    assert Tile(2, 0) in unbuildable and ground.at(last) in OPEN_LAND
    session.execute(Build("wind", last))
    assert len(sites := project_sites(session.world)) == 3 and last not in sites


def test_the_rank_that_a_level_starts_with_is_not_announced_after_an_early_order(player, play):
    screen = play(MEADOW, RICH, city(3, 4), city(5, 4), plant("wind", 4, 4), plant("wind", 4, 5))
    screen.state.order([Build("wind", Tile(4, 3))], "building")
    player.wait(0.2)
    assert player.sees("Rank 2") and not player.sees("Rank 2!")


def test_enter_closes_a_briefing_but_makes_no_choice(player):
    player.click("Start here")
    player.press(key.ENTER)
    assert not player.screen.modal
    player.click("Menu")
    menu = player.screen.modal
    player.press(key.ENTER)
    assert player.screen.modal is menu


def test_a_towns_tutorial_and_loan_keep_off_the_map_and_the_popup(player):
    player.window.play(load_level(find_level("mill-meadow")))
    player.click("Start", "Budget", "Borrow $1,000", "Close", "group.power", "pick_up.gas")
    assert player.find("leave_tutorial")[0] < POPUP.right
    (loan,) = (text for text in player.screen.draw_list.texts if text.text == "Loan $1,000")
    assert loan.box.bottom <= HUD_BOTTOM
    check(player)


def test_steps_of_the_wheel_add_up_once_a_zoom_has_been_slow(player, play):
    screen, middle = play(MEADOW), (640, 360)
    player.read()
    camera = screen.world_view.camera
    player.scroll(middle, 1)
    before = camera.zoom
    screen.move_camera(0.6)
    for __ in range(3):
        player.scroll(middle, 0.5)
        player.wait(0.1)
    assert camera.zoom == before
    player.wait(0.3)
    assert camera.zoom == pytest.approx(before * 1.2**1.5)
    player.wait(0.1)  # that one was quick
    player.scroll(middle, -1.5)
    assert camera.zoom == pytest.approx(before)
