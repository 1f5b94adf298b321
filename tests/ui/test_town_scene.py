"""The town's scene: its traffic, what it keeps between frames, and picking among tall buildings."""

import numpy as np
import pytest

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.glassbox.traffic.queues import Traffic
from mmv_arcade.sim.town.orders import Bulldoze
from mmv_arcade.sim.town.painting import Clear, LayNetwork, PaintZone
from mmv_arcade.sim.town.substations import dark_cells
from mmv_arcade.ui.game.scenes import scene_for
from mmv_arcade.ui.render.camera import above, project
from mmv_arcade.ui.render.occlusion import OcclusionCuller
from mmv_arcade.ui.render.rows import NO_ROWS, within
from mmv_arcade.ui.render.town.lanes import AVENUE_LANES, LENGTH, STREET_LANE, WIDTH
from mmv_arcade.ui.toolkit.layout import Box
from tests.making import game, plant, road, unit

SIZE = 640, 400
STREET, CROSSING = 3, 9  # the street's row, and the avenue's column
FRAMES = 12  # to a tick, at 1x
LONGEST_STEP = 0.3  # tiles; no vehicle in full view moves farther in a frame


def town(*more, ticks=1):
    """Towers and offices at the two ends of one street, which crosses an avenue and a river."""
    parts = [
        *(unit("Tower", x, y) for x in range(4) for y in (2, 4)),
        *(unit("Tower", 8, y) for y in (0, 1, 6)),
        *(unit("Office", x, y) for x in range(13, 18) for y in (2, 4)),
        unit("Office", 10, 7),
        plant("gas", 6, 6, tier=3),
        unit("Substation", 4, 5),
        '[[line]]\nkind = "pylon"\nfrom = [6, 6]\nto = [4, 5]',
        road((0, STREET), (17, STREET)),
        road((CROSSING, 0), (CROSSING, 7)).replace("Road", "Avenue"),
        "[start]\nmoney = 90000",
    ]
    return game(
        " ".join(["...........~......"] * 7 + ["TT.........~......"]),
        *parts,
        *more,
        ticks=ticks,
        ruleset="town",
    )


def view_of(window, session, at=(7, 4), zoom=0.55):
    view = scene_for(window.gpu, session.setup)
    view.camera.screen, view.camera.centre, view.camera.zoom = Box(0, 0, *SIZE), project(*at), zoom
    view.animated = False
    view.show(session.world)
    return view


def picture(view):
    return np.asarray(view.render_preview(SIZE)).astype(int)


def colour_at(view, tile, height):
    x, y = map(round, view.camera.to_screen(above(Tile(*tile), height)))
    return picture(view)[y - 6 : y + 6, x - 6 : x + 6].mean(axis=(0, 1))


@pytest.fixture(scope="module")
def rush(window):
    """Each frame's vehicles through a morning's jam, and the most that were waiting."""
    session, frames, queued = town(ticks=4), [], 0
    traffic = view_of(window, session).town.traffic["road"]
    for _ in range(22):
        session.step()
        queued = max(queued, session.world.resource(Traffic).queued(session.tick))
        box = Box(-2000, -2000, 4000, 4000)
        frames += [traffic.vehicles(session.world, box, frame / FRAMES) for frame in range(FRAMES)]
    assert queued > 30
    return frames


def test_no_two_vehicles_overlap(rush):
    for points, along_y, *_ in rush:
        apart = points[:, None] - points
        across, down = (np.where(along_y, *sides) / 2 for sides in ((WIDTH, LENGTH), (LENGTH, WIDTH)))
        touch = (abs(apart.real) < across[:, None] + across) & (abs(apart.imag) < down[:, None] + down)
        assert touch.sum() == len(points)


def test_away_from_doors_and_junctions_vehicles_keep_to_their_lanes(rush):
    points = np.concatenate([frame[0] for frame in rush])
    on_street = points[(points.real > 5) & (points.real < 8)]
    on_avenue = points[(abs(points.real - CROSSING - 0.5) < 1) & (abs(points.imag - 5.2) < 0.4)]
    assert len(on_street) > 100 and len(on_avenue) > 10
    assert np.allclose(on_street.imag, STREET + 0.5 + STREET_LANE)  # eastward, and so on the right
    assert np.isclose(abs(on_avenue.real - CROSSING - 0.5)[:, None], AVENUE_LANES).any(axis=1).all()


def test_a_vehicle_in_full_view_neither_jumps_nor_changes_colour(rush):
    for (before, _, _, were), (points, _, opacity, looks) in zip(
        rush[FRAMES:], rush[FRAMES + 1 :], strict=False
    ):
        could_be = (abs(points[:, None] - before) < LONGEST_STEP) & (looks[:, None] == were)
        assert could_be[opacity > 0.6].any(axis=1).all()


def test_a_queue_stands_still_and_nose_to_tail_in_several_colours(rush):
    (before, *_), (points, _, _, looks) = rush[-FRAMES * 4 + 9], rush[-FRAMES * 4 + 10]
    standing = np.isin(points, before) & np.isclose(points.imag, STREET + 0.5 + STREET_LANE)
    assert (np.diff(np.sort(points[standing].real)) < LENGTH + 0.02).sum() >= 8
    assert len(set(looks[standing])) >= 4


@pytest.mark.parametrize("zoom", [0.36, 0.55, 1.7])
def test_culling_hidden_vehicles_changes_no_pixel(window, zoom):
    session = town(ticks=16)
    culled, whole = (view_of(window, session, (3, 3), zoom) for _ in range(2))
    culler = culled.scene.occlusion = OcclusionCuller()
    for step in ((0, 0), (75, -31), (-190, 58)):
        for view in (culled, whole):
            view.camera.pan(*step)
        assert np.array_equal(picture(culled), picture(whole))
    vehicles = within(culled.town.rows(culled.camera, 0, 0), culled.camera.view_box)
    assert 0 < len(shown := culler.visible(vehicles)) < len(vehicles)

    session.execute(Bulldoze(Tile(0, 4), Tile(3, 4)))
    for view in (culled, whole):
        view.show(session.world, revision=1)
    assert np.array_equal(picture(culled), picture(whole))
    assert len(culler.visible(vehicles)) > len(shown)


def test_from_afar_a_jam_is_a_stripe_and_an_empty_road_is_not(window):
    session = town()
    view = view_of(window, session, zoom=0.2)
    assert not len(view.town.rows(view.camera, 0, 0))
    for _ in range(24):
        session.step()
    red, green, blue = view.town.rows(view.camera, 0, 0)[:, 12:15].T
    assert len(red) and (red > green).all() and (red > blue).all()


@pytest.mark.parametrize("night", [0, 1])
def test_what_is_redrawn_a_little_at_a_time_ends_as_a_fresh_picture(window, night):
    session = town()
    view = view_of(window, session)
    view.scene.light.night, view.scene.is_gradual = night, True
    first, target = picture(view), window.ctx.framebuffer(color_attachments=[window.ctx.texture(SIZE)])
    orders = [
        Bulldoze(Tile(1, 4), Tile(2, 4)),
        Bulldoze(Tile(0, 7), Tile(0, 7)),
        LayNetwork("road", Tile(9, 5), Tile(14, 5)),
        PaintZone("housing", Tile(4, 1), Tile(7, 2)),
        Clear(Tile(9, 0), Tile(9, 0)),
        Bulldoze(Tile(6, 6), Tile(6, 6)),
    ]
    for revision, order in enumerate(orders, 1):
        assert isinstance(session.execute(order), list)
        for _ in range(10):
            session.step()
        view.show(session.world, revision)
        with target.activate():
            view.draw(target, SIZE)
    with target.activate():
        while view.scene.is_redrawing:
            view.draw(target, SIZE)
    fresh = view_of(window, session)
    fresh.scene.light.night = night
    view.town.world = fresh.town.world = None  # vehicles come from where they last were
    assert np.mean(abs(picture(view) - first).max(axis=2) > 8) > 0.02
    assert np.mean(abs(picture(view) - picture(fresh)).max(axis=2) > 3) < 0.0005


@pytest.mark.parametrize("night", [0, 1])
@pytest.mark.parametrize("is_gradual", [False, True])
def test_a_new_season_recolours_the_town_as_a_fresh_scene_would(window, monkeypatch, night, is_gradual):
    monkeypatch.setattr(window.gpu, "software_mode", True)
    view, fresh = (view_of(window, town()) for _ in range(2))
    view.scene.light.night = fresh.scene.light.night = night
    first, target = picture(view), window.ctx.framebuffer(color_attachments=[window.ctx.texture(SIZE)])
    for scene in (view.scene, fresh.scene):
        scene.autumn, scene.snow, scene.is_gradual = 0.4, 1, is_gradual
        scene.update_scene(scene._content[0], scene._cleared, NO_ROWS, NO_ROWS)
    with target.activate():
        while view.scene.is_redrawing:
            view.draw(target, SIZE)
    assert np.mean(abs(picture(view) - first).max(axis=2) > 8) > 0.2
    assert np.mean(abs(picture(view) - picture(fresh)).max(axis=2) > 3) < 0.0005


def test_a_tower_with_no_power_is_dark_to_its_top(window):
    session = town()
    view = view_of(window, session, (3, 4), zoom=1)
    view.scene.light.night = 1
    assert not dark_cells(session.world)[4 * 18 + 3]
    lit = colour_at(view, (3, 4), 1.0)
    session.execute(Bulldoze(Tile(6, 6), Tile(6, 6)))
    for _ in range(10):
        session.step()
    view.show(session.world, 1)
    assert colour_at(view, (3, 4), 1.0).sum() < lit.sum() * 0.6


def test_a_click_picks_a_tall_building_unless_it_is_seen_through(window):
    session = town(unit("Office", 6, 1), unit("Pump", 5, 0))
    view = view_of(window, session, (6, 1), zoom=1)
    behind, foot = (view.camera.to_screen(above(Tile(*tile))) for tile in ((5, 0), (6, 1)))
    assert view.buildings_under(behind) == [Tile(6, 1), Tile(5, 0)]
    solid = colour_at(view, (6, 1), 1.6)

    view.see_through = True
    view.show(session.world)
    assert view.buildings_under(behind) == [Tile(5, 0)]
    assert view.buildings_under(foot) == [Tile(6, 1)]
    assert not view.buildings.is_seen_through(Tile(5, 0))
    assert abs(colour_at(view, (6, 1), 1.6) - solid).max() > 20


def test_a_burning_building_has_flames(window):
    views = [view_of(window, town(unit("House", 6, 1, Safety=safe)), (6, 1), zoom=1) for safe in (1, 0)]
    safe, burning = ((picture(view) @ (1, 0, -1) > 170).sum() for view in views)
    assert burning > safe + 500


def test_a_wire_passes_behind_a_tower(window):
    """Where the tower stands, the picture is the same with the line as without."""
    line = '[[line]]\nkind = "pylon"\nfrom = [4, 5]\nto = [4, 0]'
    parts = unit("Substation", 4, 0), unit("Office", 6, 4)
    wired, bare = (view_of(window, town(*parts, *more), (5, 3), zoom=1) for more in ([line], []))
    differs = abs(picture(wired) - picture(bare)).max(axis=2) > 40
    x, y = map(round, wired.camera.to_screen(above(Tile(6, 4))))
    assert differs.sum() > 100 and not differs[y - 180 : y, x - 10 : x + 10].any()
